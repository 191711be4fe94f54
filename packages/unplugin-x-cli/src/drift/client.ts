// The one way from a drift run to the backend: reads through the pipeline, within a rate and a count.
import {
  apisOf,
  CallError,
  type Endpoint,
  type Ir,
  isReadOnly,
  listRoles,
  routeOf,
  SELECT_ARG,
  type Tool,
  wordsOf,
} from '@x-cli/ir'
import { type Arguments, type CatalogueOptions, type Outcome, type Send, serveIr, toolsAt } from '@x-cli/runtime'
import { pause } from '@x-cli/util'
import { mayAct } from '../acting-words.js'

interface Limits {
  /** Requests in a second. */
  rate: number
  maxRequests: number
}

/** Spaces and counts every request of a run, logins, retries and redirects too. */
export class Budget {
  sent = 0
  /** Why nothing more is sent. */
  stopped: string | undefined
  readonly #limits: Limits
  readonly #onRequest: ((sent: number) => void) | undefined
  #nextAt = 0

  constructor(limits: Limits, onRequest?: (sent: number) => void) {
    this.#limits = limits
    this.#onRequest = onRequest
  }

  async spend(): Promise<void> {
    const { rate, maxRequests } = this.#limits
    if (this.sent >= maxRequests) this.stopped ??= `the limit of ${maxRequests} requests was reached (--max-requests)`
    if (this.stopped) throw new CallError('NOT_ALLOWED', this.stopped)
    this.sent++
    this.#onRequest?.(this.sent)
    await pause(Math.max(0, this.#nextAt - performance.now()))
    this.#nextAt = performance.now() + 1000 / rate
  }
}

export interface Client {
  ir: Ir
  budget: Budget
  /** The endpoints that the options and the caller's roles allow. */
  offered: ReadonlySet<unknown>
  /** The backend's reply, whatever its status. Throws a CallError where there is none. */
  read(endpoint: Endpoint, args: Arguments): Promise<Outcome>
  close(): Promise<void>
}

export async function openClient(built: Ir, options: CatalogueOptions, budget: Budget): Promise<Client> {
  const { platform } = options
  const network = platform?.network
  if (!network) throw new TypeError('A drift run needs a network.')
  const send: Send = async (request, pending) => {
    await budget.spend()
    const incoming = await network.send(request, pending)
    const { location, ...headers } = incoming.headers
    return location && !mayFollow(built, options, location, request) ? { ...incoming, headers } : incoming
  }
  const served = serveIr(built, {
    ...options,
    roles: options.roles ?? listRoles(built),
    readOnly: true,
    cliTools: false,
    relates: false,
    platform: { ...platform, saveFile: undefined, network: { send, close: () => network.close() } },
  })
  await served.check()
  const { catalogue } = served
  return {
    ir: catalogue.ir,
    budget,
    offered: new Set(catalogue.tools()),
    async read({ id }, args) {
      let outcome: Outcome | undefined
      const { envelope } = await catalogue.call(
        id,
        { ...args, [SELECT_ARG]: ['*'] },
        {
          whole: true,
          permits: isSurelyRead,
          onReply: (reply) => (outcome = { ...reply, arguments: args }),
        },
      )
      if (outcome?.status === 429) budget.stopped ??= "the backend's own rate limit was reached (--rate)"
      if (outcome) return outcome
      throw new CallError(
        (envelope.error?.code ?? 'INTERNAL_ERROR') as CallError['code'],
        envelope.error?.message ?? '',
      )
    },
    close: served.close,
  }
}

/** Narrower than a read-only server, since nobody chose these calls. The rule `readOnly` has the last word. */
export function isSurelyRead(tool: Tool): boolean {
  if (!isReadOnly(tool)) return false
  const words = wordsOf(
    routeOf(tool)
      .path.replace(/\/$/, '')
      .split('/')
      .at(-1)
      ?.replace(/\{.*\}/, '') ?? '',
  )
  const isRuled = tool.rules?.origins.some(({ rule }) => rule === 'readOnly')
  return isRuled || ![words[0], words.at(-1)].some((word = '') => mayAct(word))
}

/** A redirect may lead neither to another host, nor to an operation that writes. */
function mayFollow(ir: Ir, options: CatalogueOptions, location: string, from: Parameters<Send>[0]): boolean {
  if (!URL.canParse(location, from.origin + from.target)) return false
  const { origin, pathname, search } = new URL(location, from.origin + from.target)
  const writes = ([name, api]: [string | undefined, Ir]): boolean => {
    const base = new URL(options.baseUrls?.[name ?? ''] ?? options.baseUrl ?? origin).pathname.replace(/\/$/, '')
    const tools = toolsAt(api, (pathname.startsWith(base) ? pathname.slice(base.length) : pathname) + search)
    const match = tools.get(from.method) ?? tools.get('GET')
    return match !== undefined && !isSurelyRead(match.tool)
  }
  return origin === from.origin && ![...apisOf(ir)].some(writes)
}
