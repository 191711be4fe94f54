import type { IncomingMessage, ServerResponse } from 'node:http'
import path from 'node:path'
import { text } from 'node:stream/consumers'
import { createAgenticMiddleware } from 'x-cli-serve/agentic'
import { type Answer, answer } from './tasks.js'

/** Serves /api/llms.txt, and the same routes without /v1, where each reply says what can be done next. */
const gateway = createAgenticMiddleware({
  skill: path.join(import.meta.dirname, '../dist/skills/mcp/tasks'),
  allowCliTools: true,
})

export function app(req: IncomingMessage, res: ServerResponse, next: (error?: unknown) => void): void {
  if (!req.url?.startsWith('/v1/')) gateway(req, res, next)
  else answerRequest(req).then((answered) => send(res, answered), next)
}

async function answerRequest(req: IncomingMessage): Promise<Answer> {
  const sent = await text(req)
  let body: Record<string, unknown>
  try {
    body = { ...JSON.parse(sent || '{}') }
  } catch {
    return { status: 400, body: { message: 'The body is not JSON.' } }
  }
  return answer(req.method ?? 'GET', new URL(req.url ?? '/', 'http://localhost'), body)
}

function send(res: ServerResponse, { status, headers, body }: Answer): void {
  res.writeHead(status, { ...headers, 'content-type': 'application/json' }).end(JSON.stringify(body))
}
