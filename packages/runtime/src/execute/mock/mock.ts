// A backend made from a document alone.
import { CallError, type Endpoint, findRole, type Ir } from '@x-cli/ir'
import { cached, memoize, percentDecode } from '@x-cli/util'
import { createPatternTests, preparePatterns } from '../../core/patterns.js'
import type { Platform } from '../../core/platform.js'
import { basePathOf, type Match, toolsAt } from '../../routing/router.js'
import { act } from './actions.js'
import type { World } from './collection.js'
import { Memory } from './memory.js'
import { chosenAnswer } from './prefer.js'
import { type Answer, plainRefusal, Replies } from './replies.js'
import { createRequestReader, type RequestReader } from './request.js'
import { inFormat, REDIRECT_PATH, responseOf } from './response.js'
import { createSampler } from './sampler.js'

export interface Mock {
  /** It makes no request of its own, and needs no credential. */
  fetch(request: Request): Promise<Response>
  /** The methods that the document has at a URL. */
  methodsAt(url: URL): string[]
  /** Takes a rebuilt IR, and keeps what was created. */
  update(ir: Ir): void
}

interface Served extends World {
  /** The paths that may come before an operation's own. */
  prefixes: string[]
  read: RequestReader
  ready: Promise<void>
}

/** For one API: a skill with several needs one for each of `apisOf`. Its operations are also served below `/<name>`. */
export function createMock(ir: Ir, { timeLimit }: Pick<Platform, 'timeLimit'> = {}): Mock {
  const memory = new Memory()
  let served = { ...prepareOnce(ir)(timeLimit), memory }
  return {
    async fetch(request) {
      const current = served
      await current.ready
      return responseOf(await answer(current, request), request.method, current.ir.schemas)
    },
    methodsAt: (url) => [...matchesAt(served, url).keys()],
    update(next) {
      served = { ...prepareOnce(next)(timeLimit), memory }
    },
  }
}

/** Each job of `x test` has a mock of its own, and only their memories differ. */
const prepareOnce = memoize((ir: Ir) => cached((timeLimit: Platform['timeLimit']) => prepare(ir, timeLimit)))

function prepare(source: Ir, timeLimit: Platform['timeLimit']): Omit<Served, 'memory'> {
  const endpoints = Object.values({ ...source.endpoints, ...source.workflow_only }).map(asItsBackendSeesIt)
  const servers = [source.base_url, ...endpoints.map(({ server }) => server ?? null)]
  const bases = [...new Set(['', ...servers.map((base_url) => basePathOf({ ...source, base_url }))])].map((base) =>
    base.replace(/^\.?\/?(?=.)/, '/'),
  )
  const ir = {
    ...source,
    base_url: null,
    workflows: [],
    cli_tools: [],
    // The stored model lacks the path arguments that rules fix.
    resources: endpoints.some(({ rules }) => rules?.fixed) ? undefined : source.resources,
    workflow_only: undefined,
    endpoints: Object.fromEntries(endpoints.map((each) => [each.id, each])),
  }
  const patterns = createPatternTests(timeLimit)
  const inReplies = endpoints.flatMap(({ responses }) => responses.flatMap(({ schema }) => schema ?? []))
  return {
    ir,
    replies: new Replies(createSampler(ir.schemas, patterns)),
    prefixes: [...bases, ...bases.map((base) => `/${ir.name}${base}`)].sort((one, other) => other.length - one.length),
    read: createRequestReader(ir, patterns, { platform: { timeLimit } }),
    ready: preparePatterns([...Object.values(ir.schemas), ...inReplies]),
  }
}

/** With the parameters that rules keep from agents, and at its own path. */
function asItsBackendSeesIt({ api: _, rules, ...endpoint }: Endpoint): Endpoint {
  if (!rules) return endpoint
  const params = (rules.fixed ?? []).flatMap((fixed) => ('param' in fixed ? fixed.param : []))
  return { ...endpoint, params: [...endpoint.params, ...params], rules: { ...rules, fixed: rules.fixed && [] } }
}

function matchesAt({ ir, prefixes }: Served, url: URL): Map<string, Match> {
  // A URL escapes these, and the routes hold them as written.
  const pathname = url.pathname.replace(/%(22|3C|3E|5E|60)/gi, (mark) => decodeURIComponent(mark))
  const paths = prefixes
    .filter((prefix) => `${pathname}/`.startsWith(`${prefix}/`))
    .map((prefix) => pathname.slice(prefix.length) || '/')
  const withOtherEnd = paths.map((path) => (path.endsWith('/') ? path.slice(0, -1) : `${path}/`))
  return (
    [...paths, ...withOtherEnd].map((path) => toolsAt(ir, path + url.search)).find(({ size }) => size > 0) ?? new Map()
  )
}

async function answer(served: Served, request: Request): Promise<Answer> {
  const url = new URL(request.url)
  if (url.pathname === REDIRECT_PATH) return { status: 200, declared: undefined, body: { redirected: true } }
  const matches = matchesAt(served, url)
  const method = request.method.toUpperCase()
  const match = matches.get(method) ?? (method === 'HEAD' ? matches.get('GET') : undefined)
  if (!match) return noOperation([...matches.keys()].join(', '), url)
  const endpoint = match.tool as Endpoint
  const { replies } = served
  const chosen = chosenAnswer(replies, endpoint, request)
  if (chosen.isFinal) return chosen
  try {
    const { args, faults } = await served.read(request, match)
    if (faults.length > 0) return replies.refusal(endpoint, refusalStatus(endpoint, [422, 400]), faults.join(' '))
    return chosen.status < 300
      ? inFormat(act(served, { role: findRole(served.ir, endpoint), args, url }, chosen), endpoint, request)
      : chosen
  } catch (error) {
    if (!(error instanceof CallError)) throw error
    return replies.refusal(
      endpoint,
      error.code === 'REQUEST_TOO_LARGE' ? 507 : refusalStatus(endpoint, [400, 422]),
      error.message,
    )
  }
}

function noOperation(allow: string, { pathname }: URL): Answer {
  if (!allow) return plainRefusal(404, `The document has no operation at ${percentDecode(pathname)}.`)
  const refusal = plainRefusal(405, `This path takes ${allow}.`)
  return { ...refusal, headers: { ...refusal.headers, allow } }
}

const refusalStatus = ({ responses }: Endpoint, wanted: number[]): number =>
  wanted.find((status) => responses.some((each) => each.status === status && !each.range)) ?? 400
