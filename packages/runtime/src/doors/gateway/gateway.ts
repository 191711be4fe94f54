import { BODY_ARG, CallError, findTool, isReadOnly, llmsPages, type Tool } from '@x-cli/ir'
import { isRecord, splitOnce } from '@x-cli/util'
import type { Catalogue, ToolResult } from '../../core/catalogue.js'
import { traceInHeaders } from '../../core/trace.js'
import type { CallContext } from '../../core/types.js'
import { bodyArgument, decodeBodyText } from '../../routing/body.js'
import { joinQuery, parametersOf, parseJsonArgument } from '../../routing/parameters.js'
import { type Match, toolsAt } from '../../routing/router.js'
import type { Incoming, Outgoing } from '../http/exchange.js'
import { DEFAULT_BODY_BYTES } from '../http/refusal.js'
import { isHidden, isKnown } from '../tools/hidden.js'
import { scriptFrom } from '../tools/script-tools.js'
import { envelopeReply, failureReply, foundReply, headersFor } from './reply.js'

export const ENTRY_PATH = '/api/llms.txt'
const LLMS_PAGE = /^(?:\/api)?\/(llms\.txt|llms\/.+)$/

type Answer = (context: CallContext) => Promise<Outgoing>

/** Finds what answers a request; undefined where the skill describes nothing at its path. */
export function route(
  catalogue: Catalogue,
  request: Incoming,
  { maxBodyBytes = DEFAULT_BODY_BYTES, scripts }: { maxBodyBytes?: number; scripts?: boolean } = {},
): Answer | undefined {
  const [path, query] = splitOnce(request.target, '?')
  const matches = toolsAt(catalogue.ir, request.target)
  const match = matches.get(request.method.toUpperCase())
  const ownPage = request.method === 'GET' ? discoveryPage(catalogue, path, new URLSearchParams(query)) : undefined
  const isScript = scripts && request.method === 'POST' && path === '/_script'
  const answerTool: Answer = async (context) =>
    match && isKnown(catalogue, match.tool.id, context)
      ? envelopeReply(await call(catalogue, match, { request, maxBodyBytes }, context))
      : wrongMethod(catalogue, matches, context)
  const answer: Answer | undefined =
    ownPage ??
    (isScript ? (context) => runScript(catalogue, request, maxBodyBytes, context) : undefined) ??
    (matches.size > 0 ? answerTool : undefined)
  const own = { door: 'gateway', signal: request.watchCaller(), trace: traceInHeaders(request.header) } as const
  return answer && ((caller) => answer({ ...caller, ...own }).catch(failureReply))
}

export const notDescribed = (): Outgoing =>
  failureReply(new CallError('TOOL_NOT_FOUND', `The API describes no such request. Start at GET ${ENTRY_PATH}.`))

function discoveryPage(catalogue: Catalogue, path: string, query: URLSearchParams): Answer | undefined {
  const needed = (name: string): string => {
    const value = query.get(name)
    if (value) return value
    throw new CallError('INVALID_ARGUMENTS', `${path} needs ?${name}=`)
  }
  if (path === '/_search') {
    const limit = Math.max(Number(query.get('limit')), 0) || undefined
    const phrasings = (): string[] => [needed('query'), ...query.getAll('query').slice(1)]
    return async (context) => foundReply(await catalogue.search(phrasings(), limit, context))
  }
  if (path === '/_describe') {
    const type = query.get('type') ?? undefined
    return async (context) =>
      foundReply(await catalogue.describe(idOf(catalogue, needed('id'), context), type, context))
  }
  const page = LLMS_PAGE.exec(path)?.[1]
  return page === undefined ? undefined : async (context) => llmsPage(catalogue, page, context)
}

/** A tool may be named by a request to it, as in `GET /pets/p7`. */
function idOf(catalogue: Catalogue, name: string, context: CallContext): string {
  const { ir } = catalogue
  const [method = '', path = ''] = name.split(' ')
  const tool = findTool(ir, name) ?? toolsAt(ir, path).get(method.toUpperCase())?.tool
  return tool && isKnown(catalogue, tool.id, context) ? tool.id : name
}

function llmsPage(catalogue: Catalogue, page: string, context: CallContext): Outgoing {
  const allowed = new Set(catalogue.tools(context))
  const pages = llmsPages(catalogue.ir, (tool) => allowed.has(tool))
  const text = [...pages].find(([name]) => encodeURI(name) === page)?.[1]
  return text === undefined ? notDescribed() : { status: 200, headers: headersFor('text/plain'), body: text }
}

async function call(
  catalogue: Catalogue,
  { tool, values, query }: Match,
  { request, maxBodyBytes }: { request: Incoming; maxBodyBytes: number },
  context: CallContext,
): Promise<ToolResult> {
  const { schemas } = catalogue.ir
  await request.onOperation?.({ runs: tool.id })
  if (isHidden(catalogue, tool.id, context)) return catalogue.call(tool.id, {}, context)
  const bytes = await request.read(maxBodyBytes)
  if (tool.kind !== 'endpoint' || tool.protocol) {
    refuseConditions(tool, request, [])
    return catalogue.call(tool.id, localArguments(bytes, query), context)
  }
  refuseConditions(tool, request, ['if-match', ...tool.params.map(({ name }) => name.toLowerCase())])
  const args = await parametersOf(tool, schemas, request, { values, query })
  if (bytes.length > 0)
    args.set(BODY_ARG, await bodyArgument(bytes, request.header('content-type') ?? '', tool.request_body, schemas))
  const ifMatch = isReadOnly(tool) ? undefined : request.header('if-match')
  return catalogue.call(tool.id, Object.fromEntries(args), { ...context, ifMatch })
}

const PRECONDITIONS = ['if-match', 'if-none-match', 'if-unmodified-since']

/** Without its precondition (RFC 9110, 13.1), a write would overwrite what the caller meant to keep. */
function refuseConditions(tool: Tool, request: Incoming, forwarded: string[]): void {
  const lost = PRECONDITIONS.find((header) => request.header(header) && !forwarded.includes(header))
  if (lost && !isReadOnly(tool))
    throw new CallError('INVALID_ARGUMENTS', `This operation has no header ${lost}. Nothing was sent.`)
}

/** The body is `{code, read_only, plan}` or `{apply}`, or with a type of text the script itself. */
async function runScript(
  catalogue: Catalogue,
  request: Incoming,
  maxBytes: number,
  context: CallContext,
): Promise<Outgoing> {
  await request.onOperation?.({ runs: 'run_script' })
  if (/\?./.test(request.target))
    throw new CallError('INVALID_ARGUMENTS', '/_script takes no query. Send JSON, such as {"code": "…", "plan": true}.')
  const text = decodeBodyText(await request.read(maxBytes))
  const isCode = /^text\/|(java|type)script/i.test(request.header('content-type') ?? '') && !/^\s*\{\s*"/.test(text)
  const given = isCode ? { code: text } : parseJsonArgument('The body', text)
  return envelopeReply(await scriptFrom(catalogue, given, context))
}

function localArguments(bytes: Uint8Array, query: string): unknown {
  const body = bytes.length > 0 ? parseJsonArgument('The body', decodeBodyText(bytes)) : {}
  return isRecord(body) ? joinQuery(body, query) : body
}

function wrongMethod(catalogue: Catalogue, matches: Map<string, Match>, context: CallContext): Outgoing {
  const allowed = new Set(catalogue.tools(context))
  const allow = [...matches].flatMap(([method, { tool }]) => (allowed.has(tool) ? method : [])).join(', ')
  if (!allow) return notDescribed()
  const reply = failureReply(new CallError('METHOD_NOT_FOUND', `This path takes ${allow}.`))
  return { ...reply, status: 405, headers: { ...reply.headers, allow } }
}
