export { createAgenticHandler } from './agentic/handler.js'
export { createAgenticMiddleware } from './agentic/middleware.js'
export type { AgenticHandler, AgenticMiddleware, AgenticOptions, AgenticTool } from './agentic/options.js'
