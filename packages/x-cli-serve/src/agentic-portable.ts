// `x-cli-serve/agentic` on a host without Node, where there is no folder to open. Its types are those of agentic.ts.
export { runtimeGateway as createAgenticHandler } from '@x-cli/runtime/gateway'
