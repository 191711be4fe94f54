// An entry of its own, since it loads the SDK at once, and the HTTP endpoint only at its first request.
export { createMcpSession } from './doors/mcp/session.js'
