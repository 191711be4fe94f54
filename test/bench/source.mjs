// The parts of the product that the benchmark needs and no package exports. `importFromSource` loads this.
export { compile, compileDocuments, exampleArguments } from '@x-cli/compiler'
export { responseFor } from '@x-cli/ir'
export { createMock } from '@x-cli/runtime/mock'
export { search } from '../../packages/runtime/src/discovery/search.ts'
export { createRuntime } from '../../packages/x-cli-serve/src/runtime.ts'
