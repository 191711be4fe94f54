import { serve } from '@hono/node-server'
import { createApp } from './app.js'

const { JWT_SECRET, PUBLIC_HOST, PORT = '3000' } = process.env
if (!JWT_SECRET) throw new Error('Set JWT_SECRET.')

serve({ fetch: createApp({ JWT_SECRET, PUBLIC_HOST }).fetch, hostname: '127.0.0.1', port: Number(PORT) }, ({ port }) =>
  console.log(`MCP is at http://127.0.0.1:${port}/mcp`),
)
