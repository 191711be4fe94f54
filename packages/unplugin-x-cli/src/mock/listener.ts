// Serves mocks to programs and pages on this machine.

import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http'
import { MOCK_HEADER } from '@x-cli/ir'
import { isLoopback, Refusal } from '@x-cli/runtime/http'
import type { Mock } from '@x-cli/runtime/mock'
import { answerCors, readBody, refuseForeign } from '@x-cli/serve'
import { messageOf } from '@x-cli/util'

const MAX_BODY_BYTES = 32 * 1024 ** 2

/** A request goes to the first mock whose document has its operation. */
export const mockListener =
  (mocks: () => Mock[]): RequestListener =>
  (req, res) => {
    res.setHeader(MOCK_HEADER, 'true')
    answer(mocks(), req, res).catch((error) => {
      const status = error instanceof Refusal ? error.status : 500
      res.writeHead(status, { 'content-type': 'application/json', connection: 'close' })
      res.end(JSON.stringify({ status, message: messageOf(error) }))
    })
  }

async function answer(mocks: Mock[], req: IncomingMessage, res: ServerResponse): Promise<void> {
  const { method = 'GET', headers } = req
  const { origin } = headers
  const localPage = origin && URL.canParse(origin) && isLoopback(new URL(origin).hostname) ? origin : undefined
  const fault = refuseForeign(req, { origins: localPage ? [localPage] : [] })
  if (fault) throw new Refusal(403, fault)
  if (localPage) res.setHeader('access-control-allow-credentials', 'true')
  if (answerCors(req, res)) return
  const address = `http://${headers.host}${req.url}`
  if (!URL.canParse(address) || method === 'TRACE') throw new Refusal(400, 'The mock cannot read this request.')
  const url = new URL(address)
  const mock =
    mocks.find((each) => each.methodsAt(url).includes(method)) ??
    mocks.find((each) => each.methodsAt(url).length > 0) ??
    (mocks[0] as Mock)
  const bytes = new Uint8Array(await readBody(req, MAX_BODY_BYTES))
  const sent = Object.entries(headers).map(([name, value]): [string, string] => [name, `${value}`])
  const reply = await mock.fetch(
    new Request(url, { method, headers: sent, body: /^(GET|HEAD)$/.test(method) ? null : bytes }),
  )
  const content = Buffer.from(await reply.arrayBuffer())
  if (localPage) res.setHeader('access-control-expose-headers', [...reply.headers.keys()].join(', '))
  res.writeHead(reply.status, Object.fromEntries(reply.headers)).end(content)
}
