// `x-cli-serve/runtime` under the export condition "node". Its types are those of runtime.ts.
import { createRuntimeOn } from '@x-cli/runtime'
import { nodePlatform } from './platform/platform.js'

export { createMockFetch } from '@x-cli/runtime'

export const createRuntime: typeof import('./runtime.js').createRuntime = (options) =>
  createRuntimeOn(nodePlatform(), options)
