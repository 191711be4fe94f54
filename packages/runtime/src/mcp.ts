export { createMcpHandler } from './doors/mcp/handler.js'
export { createMcpEndpoint, type McpEndpoint, mcpRefusal } from './doors/mcp/http.js'
export type { McpService } from './doors/mcp/service.js'
