// What the fetch handler and the middleware share: a gateway inside someone else's server.

import type { Tool } from '@x-cli/ir'
import { CallError, isReadOnly, routeOf } from '@x-cli/ir'
import type { CallContext, ServedSkill } from '@x-cli/runtime'
import { permitsScopes } from '@x-cli/runtime'
import { failureReply, route } from '@x-cli/runtime/gateway'
import { type Incoming, type Outgoing, refuseForeign } from '@x-cli/runtime/http'
import { memoize } from '@x-cli/util'
import type { NodeOptions } from '../platform/options.js'
import { openSkill } from '../skill-folder/skill.js'
import { checkOptions } from './check-options.js'
import type { AgenticOptions, AgenticTool } from './options.js'

interface Visit<Req> {
  /** For the hooks. */
  request: Req
  incoming: Incoming
  localAddress?: string
}

interface Embedded<Req> {
  /** Undefined where the skill describes nothing at the request's path. */
  answer(visit: Visit<Req>): Promise<Outgoing | undefined>
  close(): Promise<void>
}

export function embed<Req>(
  options: AgenticOptions<Req>,
  backendFor: (first: Req) => Promise<NodeOptions>,
): Embedded<Req> {
  checkOptions(options)
  let opening: Promise<ServedSkill> | undefined

  async function open(first: Req): Promise<ServedSkill> {
    try {
      const backend = await backendFor(first)
      return await openSkill(options.skill, { ...catalogueOptions(options), ...backend, watch: true })
    } catch (error) {
      // In dev the server may start before the first build ends, so the next request tries again.
      opening = undefined
      throw error
    }
  }

  return {
    async answer({ request, incoming, localAddress }) {
      opening ??= open(request)
      const answer = route((await opening).catalogue, incoming, options)
      if (!answer) return undefined
      const refusal = refuseForeign(
        { header: incoming.header, localAddress },
        { hosts: options.allowedHosts, origins: options.allowedOrigins },
      )
      if (refusal) return failureReply(new CallError('NOT_ALLOWED', `${refusal} See allowedHosts and allowedOrigins.`))
      return answer(await contextOf(request, options))
    },
    async close() {
      const skill = await opening?.catch(() => undefined)
      await skill?.close()
    },
  }
}

function catalogueOptions<Req>(options: AgenticOptions<Req>): NodeOptions {
  const { fetch, baseUrl, auth, readOnly, include = [], exclude = [], relates, validate, maxReplyChars } = options
  return {
    fetch,
    baseUrl,
    authFile: auth,
    downloads: false,
    readOnly,
    include: [include].flat(),
    exclude: [exclude].flat(),
    cliTools: options.allowCliTools ?? false,
    relates,
    validate,
    maxReplyChars,
  }
}

async function contextOf<Req>(request: Req, options: AgenticOptions<Req>): Promise<CallContext> {
  const credential = await options.credential?.(request)
  const inScope = options.scopes && permitsScopes(await options.scopes(request))
  const isPermitted = options.permissions && (await options.permissions(request))
  if (!options.scopes && !options.permissions) return { credential }
  // A hook that returns no test, or a test that returns a promise, permits nothing.
  const byHook = (tool: Tool): boolean => !options.permissions || isPermitted?.(hookView(tool)) === true
  return { credential, permits: (tool) => (inScope?.(tool) ?? true) && byHook(tool) }
}

const hookView = memoize(
  (tool: Tool): AgenticTool => ({
    id: tool.id,
    kind: tool.kind,
    ...routeOf(tool),
    tags: tool.kind === 'endpoint' ? [...tool.tags] : [],
    readOnly: isReadOnly(tool),
  }),
)
