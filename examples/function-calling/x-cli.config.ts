export default {
  openapi: 'openapi.yaml',
  outDir: 'skills',
  // The MCP folder is here for the runtime that it carries, so that the agent needs only Node.
  formats: ['openai', 'mcp'],
  openai: { strict: true },
}
