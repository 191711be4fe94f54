/// <reference path="./undici-parts.d.ts" />

import { Readable } from 'node:stream'
import { CallError } from '@x-cli/ir'
import type { Incoming, Network, Outgoing, PendingRequest } from '@x-cli/runtime'
import { proxyFor } from '@x-cli/util'
import type { Dispatcher } from 'undici'
import { decompressed } from './decompress.js'
import type { TlsSettings } from './tls.js'

const PROXY_VARIABLES = ['https_proxy', 'HTTPS_PROXY', 'http_proxy', 'HTTP_PROXY']
/** Servers disagree on what `deflate` means, so it is not asked for. */
const ACCEPTED_ENCODINGS = 'gzip, br'

type NodeIncoming = Incoming & { body: Readable }

/** Keep-alive connections, opened on first use. */
export function createNetwork(tls: TlsSettings): Network {
  let own: Promise<Dispatcher> | undefined
  let anonymous: Promise<Dispatcher> | undefined
  return {
    async send(request, pending) {
      const hidesCertificate = request.foreign && tls.cert !== undefined
      if (hidesCertificate) anonymous ??= createAgent({ ca: tls.ca })
      else own ??= createAgent(tls)
      const agent = (await (hidesCertificate ? anonymous : own)) as Dispatcher
      const incoming = await dispatch(agent, request, pending)
      const encoding = incoming.headers['content-encoding']
      return encoding ? { ...incoming, body: await decompressed(incoming.body, encoding) } : incoming
    },
    async close() {
      await Promise.allSettled([own, anonymous].map(async (agent) => (await agent)?.destroy()))
    },
  }
}

async function createAgent(tls: TlsSettings): Promise<Dispatcher> {
  // The pending request keeps the time, for the whole call.
  const options = { connect: tls, headersTimeout: 0, bodyTimeout: 0 }
  const { default: Agent } = await import('undici/lib/dispatcher/agent.js')
  if (!PROXY_VARIABLES.some((name) => process.env[name])) return new Agent(options)
  const { default: Pool } = await import('undici/lib/dispatcher/pool.js')
  const { default: ProxyAgent } = await import('undici/lib/dispatcher/proxy-agent.js')
  const { default: connect } = await import('undici/lib/api/api-connect.js')
  return new Agent({
    ...options,
    factory(origin, settings) {
      const uri = proxyFor(new URL(origin), process.env)
      if (!uri) return new Pool(origin, settings)
      // The library's own error would quote the proxy's password.
      if (!URL.canParse(uri))
        throw new CallError('CONNECTION_FAILED', 'HTTPS_PROXY and HTTP_PROXY must be URLs such as http://proxy:3128.')
      // A tunnel needs the `connect` method, which only undici's index would add to its dispatchers.
      const clientFactory = (_proxy: URL, given: object): Dispatcher => Object.assign(new Agent(given), { connect })
      // Most proxies refuse a tunnel to a plain HTTP port, so only HTTPS is tunnelled.
      return new ProxyAgent({
        ...options,
        uri,
        clientFactory,
        proxyTunnel: false,
        requestTls: tls,
        proxyTls: { ca: tls.ca },
      })
    },
  })
}

function dispatch(agent: Dispatcher, request: Outgoing, pending: PendingRequest): Promise<NodeIncoming> {
  return new Promise((resolve, reject) => {
    let exchange: Dispatcher.DispatchController | undefined
    let body: Readable | undefined
    let finished = false
    const abort = (reason: Error): void => {
      if (!finished) exchange?.abort(reason)
    }
    pending.onStop((reason) => {
      abort(reason)
      reject(reason)
    })
    if (pending.reason) return
    const { origin, target: path, method } = request
    // A range of a compressed body could not be decompressed.
    const headers = { ...request.headers, 'accept-encoding': request.headers.range ? 'identity' : ACCEPTED_ENCODINGS }
    agent.dispatch(
      { origin, path, method, headers, body: request.body as Dispatcher.DispatchOptions['body'] },
      {
        onRequestStart(controller) {
          exchange = controller
          if (pending.reason) controller.abort(pending.reason)
          else pending.sent = true
        },
        onResponseStart(controller, status, received) {
          if (status < 200) return
          body = new Readable({
            read: () => controller.resume(),
            destroy(error, done) {
              if (!finished) abort(error ?? new Error('The rest of the reply is not wanted.'))
              done(error)
            },
          })
          // The reply may break before anyone reads it; the reader still gets the error.
          body.on('error', () => {})
          resolve(incomingOf(status, received, body))
        },
        onResponseData(controller, chunk) {
          if (!body?.push(chunk)) controller.pause()
        },
        onResponseEnd() {
          finished = true
          body?.push(null)
        },
        onResponseError(_controller, error) {
          finished = true
          body?.destroy(error)
          reject(error)
        },
      },
    )
  })
}

function incomingOf(status: number, received: NodeJS.Dict<string | string[]>, body: Readable): NodeIncoming {
  const headers: Record<string, string> = {}
  let cookies: string[] = []
  for (const name in received) {
    const value = received[name] ?? ''
    if (name === 'set-cookie') cookies = [value].flat()
    else if (typeof value === 'string') headers[name] = value
    else headers[name] = name === 'content-type' ? (value.at(-1) as string) : value.join(', ')
  }
  return { status, headers, cookies, body }
}
