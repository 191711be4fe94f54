export type { AgenticTool, FetchHandler as McpHandler, McpHandlerOptions } from '@x-cli/runtime/http'
export { createMcpHandler } from '@x-cli/runtime/mcp'
