import { randomUUID } from 'node:crypto'
import type { IncomingMessage } from 'node:http'
import { isIPv6 } from 'node:net'
import { basePathOf } from '@x-cli/runtime'
import { answerMounted } from '@x-cli/runtime/gateway'
import { bodyTooLarge, type Incoming, Refusal } from '@x-cli/runtime/http'
import { stringifyJson } from '@x-cli/wire'
import { nodeIncoming, sendAnswer } from '../host/exchange.js'
import { readIr } from '../skill-folder/ir-file.js'
import { openOnDemand } from './folder.js'
import type { AgenticMiddleware, AgenticOptions } from './options.js'

/** Marks the gateway's own calls, which must pass it by to reach the backend's routes. */
const HOP_HEADER = 'x-cli-hop'

/** The gateway as Connect middleware. A path that the skill does not describe goes on to `next`. */
export function createAgenticMiddleware<Req extends IncomingMessage = IncomingMessage>(
  options: AgenticOptions<Req>,
): AgenticMiddleware<Req> {
  const hop = randomUUID()
  const folder = openOnDemand(options, async (first) => ({
    baseUrl: options.baseUrl ?? ownOrigin(first) + basePathOf(await readIr(options.skill)),
    extraHeaders: { [HOP_HEADER]: hop },
  }))

  const middleware = (...[req, res, next]: Parameters<AgenticMiddleware<Req>>): void => {
    if (req.headers[HOP_HEADER] === hop) {
      next()
      return
    }
    const incoming = withParsedBody(req, nodeIncoming(req, res))
    folder
      .catalogue(req)
      .then((catalogue) => answerMounted(catalogue, req, incoming, options))
      .then((answered) => (answered ? sendAnswer(res, answered) : next()), next)
  }

  return Object.assign(middleware, { close: folder.close })
}

function ownOrigin({ socket }: IncomingMessage): string {
  const address = socket.localAddress?.replace(/^::ffff:/, '') ?? 'localhost'
  return `${'encrypted' in socket ? 'https' : 'http'}://${isIPv6(address) ? `[${address}]` : address}:${socket.localPort ?? 80}`
}

const ROUNDED =
  'The body has an integer beyond 2^53, which a body parser before the gateway may have rounded. Send it as text.'
const TAKEN = 'A body parser before the gateway has taken the body, or its files. Mount the gateway before that parser.'

const mayBeRounded = (value: unknown): boolean =>
  typeof value === 'object'
    ? Object.values(value ?? {}).some(mayBeRounded)
    : Number.isInteger(value) && !Number.isSafeInteger(value)

/** A body parser that ran earlier has emptied the stream, and left its result in `body`. */
function withParsedBody(req: IncomingMessage & { body?: unknown }, incoming: Incoming): Incoming {
  const { body, headers } = req
  const { 'content-length': length, 'transfer-encoding': chunked } = headers
  const isEmpty = length === '0' || (body === undefined && !length && !chunked)
  if (!req.readableEnded || isEmpty) return incoming
  const isRaw = typeof body === 'string' || body instanceof Uint8Array
  return {
    ...incoming,
    header: (name) => (name === 'content-type' && !isRaw ? 'application/json' : incoming.header(name)),
    async read(maxBytes) {
      // Koa's parser keeps the body elsewhere, and multer the files.
      if (body === undefined || (!isRaw && /^multipart\//i.test(headers['content-type'] ?? '')))
        throw new Refusal(500, TAKEN)
      if (!isRaw && mayBeRounded(body)) throw new Refusal(400, ROUNDED)
      const bytes = Buffer.from(isRaw ? body : stringifyJson(body))
      if (bytes.length > maxBytes) throw bodyTooLarge(maxBytes)
      return bytes
    },
  }
}
