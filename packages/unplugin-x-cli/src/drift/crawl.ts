// Calls each read that it can. Every operation has its first turn before any has a second.
import { CallError, type Endpoint, isFile, resolve, stepsOf, successResponse } from '@x-cli/ir'
import type { Arguments, Outcome } from '@x-cli/runtime'
import { stringifyJson } from '@x-cli/wire'
import { ArgumentFinder } from './arguments.js'
import { type Client, isSurelyRead } from './client.js'

export interface Visit {
  endpoint: Endpoint
  /** Every reply, whatever its status. */
  replies: Outcome[]
  /** Why there is none. */
  reason?: string
  /** The code of the last call that got none. */
  error?: string
}

const MAX_SUCCESSES = 3
const MAX_CALLS = 6

const REASONS: Record<string, string> = {
  CONFIRMATION_REQUIRED: 'it needs consent',
  INVALID_ARGUMENTS: 'no arguments were found that the document allows',
}

export const isSuccess = ({ status, fault }: Outcome): boolean => status < 300 && !fault

export async function crawl(client: Client): Promise<Visit[]> {
  const { ir, budget } = client
  const finder = new ArgumentFinder(ir)
  const visits = Object.values({ ...ir.endpoints, ...ir.workflow_only })
    .filter(({ effect, method }) => effect === 'read' || method === 'GET')
    .map((endpoint): Visit => ({ endpoint, replies: [], reason: findObstacle(endpoint, client) }))
  const countIds = ({ endpoint }: Visit): number => stepsOf(endpoint).filter(({ isId }) => isId).length
  const open = visits.filter(({ reason }) => !reason).sort((one, other) => countIds(one) - countIds(other))
  const tried = new Map(open.map((visit) => [visit, new Set<string>()]))

  function chooseArguments(visit: Visit, keys: Set<string>): Arguments | undefined {
    if (keys.size >= MAX_CALLS || visit.replies.filter(isSuccess).length >= MAX_SUCCESSES) return undefined
    // Another id is refused as well, and many refusals may lock the account.
    if (visit.replies.some(({ status }) => status === 401) || (visit.error && visit.error !== 'INVALID_ARGUMENTS'))
      return undefined
    for (const args of finder.listCalls(visit.endpoint)) {
      const key = stringifyJson(Object.values(args).map((value) => (typeof value === 'object' ? value : String(value))))
      if (keys.size < keys.add(key).size) return args
    }
    return undefined
  }

  for (let hasCalled = true; hasCalled; ) {
    hasCalled = false
    for (const [visit, keys] of tried) {
      const args = budget.stopped ? undefined : chooseArguments(visit, keys)
      if (!args) continue
      hasCalled = true
      try {
        const reply = await client.read(visit.endpoint, args)
        visit.replies.push(reply)
        if (isSuccess(reply)) finder.learn(visit.endpoint, reply)
      } catch (error) {
        if (!(error instanceof CallError)) throw error
        if (!budget.stopped) visit.error = error.code
        const isDown = error.code === 'CONNECTION_FAILED' && open.every(({ replies }) => replies.length === 0)
        if (isDown || error.code === 'AUTH_FAILED' || error.code === 'LOGIN_REQUIRED')
          budget.stopped ??= `the run ended with ${error.code}`
      }
    }
  }
  for (const visit of open.filter(({ replies }) => replies.length === 0)) {
    const failure = visit.error && (REASONS[visit.error] ?? `the call failed with ${visit.error}`)
    visit.reason = failure ?? budget.stopped ?? `no reply held a value for "${finder.findMissing(visit.endpoint)}"`
  }
  return visits
}

function findObstacle(endpoint: Endpoint, { ir, offered }: Client): string | undefined {
  const { schema, content_type } = successResponse(endpoint) ?? {}
  if (!isSurelyRead(endpoint)) return 'it may write. If it only reads, give it the rule readOnly: true'
  if (!offered.has(endpoint)) return 'a flag or a rule leaves it out'
  if (['HEAD', 'OPTIONS', 'TRACE'].includes(endpoint.method)) return 'it gives no data'
  if (schema && isFile(resolve(schema, ir.schemas))) return 'it gives a file'
  return /event-stream/i.test(content_type ?? '') ? 'it gives a stream' : undefined
}
