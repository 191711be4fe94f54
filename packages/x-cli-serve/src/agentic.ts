export type { AgenticTool, FetchHandler as AgenticHandler } from '@x-cli/runtime/http'
export { createAgenticHandler } from './agentic/handler.js'
export { createAgenticMiddleware } from './agentic/middleware.js'
export type { AgenticMiddleware, AgenticOptions, AgenticRuntimeOptions } from './agentic/options.js'
