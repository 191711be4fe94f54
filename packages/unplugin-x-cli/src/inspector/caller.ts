// The inspector's real calls. They take the agent's own route through the catalogue, with each request noted.
import type { Ir, Relate } from '@x-cli/ir'
import { findTool } from '@x-cli/ir'
import { type Preview, serveIr, type UpdatableSkill } from '@x-cli/runtime'
import { type NodeOptions, resolveOptions } from '@x-cli/serve/serving'
import { mapValues } from '@x-cli/util'
import { parseJson, stringifyJson } from '@x-cli/wire'
import type { CallOutcome, CallRequest } from './protocol.js'
import { viewOf } from './view.js'

const CLI_TOOLS_OFF =
  'It runs a command, which needs devServer.allowCliTools in the options, or x inspect --allow-cli-tools.'

export interface Caller {
  call(ir: Ir, options: NodeOptions, request: CallRequest, signal: AbortSignal): Promise<CallOutcome>
  close(): Promise<void>
}

export function createCaller(): Caller {
  /** Kept between calls, so that a login lasts. */
  let kept: { key: string; skill: UpdatableSkill } | undefined

  async function skillFor(ir: Ir, options: NodeOptions): Promise<UpdatableSkill> {
    const key = JSON.stringify([ir.name, options])
    if (kept?.key !== key) {
      const skill = serveIr(ir, await resolveOptions(options))
      await skill.check()
      void kept?.skill.close()
      kept = { key, skill }
    }
    if (kept.skill.catalogue.ir !== ir) kept.skill.update(ir)
    return kept.skill
  }

  return {
    async call(ir, configured, request, signal) {
      const options = { ...configured, baseUrl: request.baseUrl.trim() || configured.baseUrl }
      const sent: string[] = []
      const { catalogue } = await skillFor(ir, options)
      const started = performance.now()
      const onRequest = (preview: Preview): void => void sent.push(requestText(preview))
      const context = { door: 'inspector', signal, onRequest, credential: request.credential || undefined } as const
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
    close: async () => kept?.skill.close(),
  }
}

function requestText({ method, url, headers, body }: Preview): string {
  const head = [`${method} ${url}`, ...Object.entries(headers).map(([name, value]) => `${name}: ${value}`)].join('\n')
  return body == null ? head : `${head}\n\n${textOf(body)}`
}

const textOf = (value: unknown): string => (typeof value === 'string' ? value : stringifyJson(value, 2))

function linkOf({ id, method, path, desc, args = {} }: Relate): CallOutcome['relates'][number] {
  return { id, label: `${method} ${path}`, desc, arguments: mapValues(args, textOf) }
}
