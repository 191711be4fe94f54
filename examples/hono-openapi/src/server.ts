import { serve } from '@hono/node-server'
import { createMcpHandler } from 'x-cli-serve/mcp'
import { createRuntime } from 'x-cli-serve/runtime'
import skill from '#x-cli/tasks/skill'
import { app } from '@/app'

// With the app's own fetch, a tool call needs no socket.
const mcp = createMcpHandler(createRuntime({ skill, fetch: app.fetch }))
app.all('/mcp', (c) => mcp(c.req.raw))

serve({ fetch: app.fetch, hostname: '127.0.0.1', port: Number(process.env.PORT ?? 3000) })
