import type { IncomingMessage, ServerResponse } from 'node:http'

type Fields = Record<string, string | number | undefined>

const MAX_FIELD_LENGTH = 200
/** The status that nginx logs for a caller who left first. */
const CALLER_LEFT = 499
const notes = new WeakMap<ServerResponse, Fields>()

let unwritten = ''

/** The lines of one turn of the event loop go out in one write. */
export function log(level: 'info' | 'warn' | 'error', event: string, fields?: Fields): void {
  if (unwritten === '') setImmediate(flush)
  unwritten += `${JSON.stringify({ time: new Date().toISOString(), level, event, ...fields })}\n`
}

function flush(): void {
  process.stderr.write(unwritten)
  unwritten = ''
}

/** Adds to a request's log line, if it gets one. */
export function noteInLog(res: ServerResponse, name: string, value: unknown): void {
  const fields = notes.get(res)
  if (fields && typeof value === 'string') fields[name] = value.slice(0, MAX_FIELD_LENGTH)
}

/** Logs a request when it ends. Its query, headers and body may hold secrets, and stay out. */
export function logRequest({ method, socket }: IncomingMessage, res: ServerResponse, path: string): void {
  const start = performance.now()
  const fields: Fields = { method, path: path.slice(0, MAX_FIELD_LENGTH), address: socket.remoteAddress }
  notes.set(res, fields)
  res.on('close', () => {
    const status = res.headersSent ? res.statusCode : CALLER_LEFT
    fields.status = status
    fields.ms = Math.round((performance.now() - start) * 10) / 10
    log(status >= 500 ? 'error' : status >= 400 ? 'warn' : 'info', 'request', fields)
  })
}
