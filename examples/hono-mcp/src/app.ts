import { Hono } from 'hono'
import { jwt } from 'hono/jwt'
import { createAgenticHandler } from 'x-cli-serve/agentic'
import { createMcpHandler } from 'x-cli-serve/mcp'
import { createRuntime } from 'x-cli-serve/runtime'
import skill from '#x-cli/notes/skill'

export interface Settings {
  JWT_SECRET: string
  /** The host name that clients use, beyond localhost. */
  PUBLIC_HOST?: string
}

export function createApp({ JWT_SECRET, PUBLIC_HOST }: Settings) {
  const notes: { owner: string; text: string }[] = []
  const app = new Hono<{ Variables: { jwtPayload: { sub: string } } }>()
  app.use(jwt({ secret: JWT_SECRET, alg: 'HS256' }))

  app.get('/notes', (c) => c.json(notes.filter(({ owner }) => owner === c.var.jwtPayload.sub)))
  app.post('/notes', async (c) => {
    const note = { owner: c.var.jwtPayload.sub, text: String((await c.req.json()).text) }
    notes.push(note)
    return c.json(note, 201)
  })

  // A tool calls the routes above without a socket, and passes their checks as the user who is signed in.
  const runtime = createRuntime({ skill, baseUrl: 'http://localhost', fetch: app.fetch })
  const options = {
    credential: (request: Request) => request.headers.get('authorization')?.replace(/^Bearer /i, ''),
    allowedHosts: PUBLIC_HOST ? [PUBLIC_HOST] : [],
  }
  const mcp = createMcpHandler(runtime, options)
  const gateway = createAgenticHandler(runtime, { ...options, basePath: '/agent' })
  app.all('/mcp', (c) => mcp(c.req.raw))
  app.all('/agent/*', (c) => gateway(c.req.raw))
  return app
}
