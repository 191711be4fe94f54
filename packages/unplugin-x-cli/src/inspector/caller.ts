// The inspector's real calls. They take the agent's own route through the catalogue, with each request noted.
import type { Ir, Relate } from '@x-cli/ir'
import { findTool } from '@x-cli/ir'
import type { CatalogueOptions } from '@x-cli/runtime'
import { type Backend, createBackend, createCatalogue, type Sender, withSend } from '@x-cli/runtime'
import { mapValues } from '@x-cli/util'
import { parseJson, stringifyJson } from '@x-cli/wire'
import type { CallOutcome, CallRequest } from './protocol.js'
import { viewOf } from './view.js'

const CLI_TOOLS_OFF =
  'It runs a command, which needs devServer.allowCliTools in the options, or x inspect --allow-cli-tools.'

export interface Caller {
  call(ir: Ir, options: CatalogueOptions, request: CallRequest, signal: AbortSignal): Promise<CallOutcome>
  close(): Promise<void>
}

export function createCaller(): Caller {
  /** Kept between calls, so that a login lasts. */
  let kept: { key: string; backend: Backend } | undefined

  async function backendFor(ir: Ir, options: CatalogueOptions): Promise<Backend> {
    const key = JSON.stringify([ir.name, options])
    if (kept?.key !== key) {
      const backend = await createBackend(ir, options)
      void kept?.backend.close()
      kept = { key, backend }
    }
    kept.backend.update(ir)
    return kept.backend
  }

  return {
    async call(ir, configured, request, signal) {
      const options = { ...configured, baseUrl: request.baseUrl.trim() || configured.baseUrl }
      const sent: string[] = []
      const catalogue = createCatalogue(ir, options, noting(await backendFor(ir, options), sent))
      const started = performance.now()
      const context = { signal, credential: request.credential || undefined }
      const { status, envelope } = await catalogue.call(request.id, parseJson(request.arguments), context)
      const milliseconds = Math.round(performance.now() - started)
      const remedy = envelope.error?.code === 'NOT_ALLOWED' && !options.cliTools ? CLI_TOOLS_OFF : undefined
      return {
        request: sent.join('\n\n') || undefined,
        status,
        error: envelope.error,
        remedy,
        reply: await viewOf('Reply', stringifyJson(envelope), stringifyJson(envelope, 2)),
        relates: envelope.relates.filter(({ id }) => findTool(ir, id)).map(linkOf),
        milliseconds,
      }
    },
    close: async () => kept?.backend.close(),
  }
}

function noting(backend: Backend, sent: string[]): Sender {
  return withSend(backend, async (endpoint, parts, context) => {
    const { method, url, headers, body } = await backend.preview(endpoint, parts)
    const head = [`${method} ${url}`, ...Object.entries(headers).map(([name, value]) => `${name}: ${value}`)].join('\n')
    sent.push(body == null ? head : `${head}\n\n${textOf(body)}`)
    return backend.send(endpoint, parts, context)
  })
}

const textOf = (value: unknown): string => (typeof value === 'string' ? value : stringifyJson(value, 2))

function linkOf({ id, method, path, desc, args = {} }: Relate): CallOutcome['relates'][number] {
  return { id, label: `${method} ${path}`, desc, arguments: mapValues(args, textOf) }
}
