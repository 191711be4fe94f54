// From an operation's replies to its findings. It sends nothing, so it can judge the same replies by a fixed document.
import { type Ir, isFile, jsonTypeOf, type Response, replyFormOf, resolve, responseFor, shapeOf } from '@x-cli/ir'
import type { Outcome } from '@x-cli/runtime'
import { isRecord, memoize } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import { createChecker, describeMismatch, type Mismatch } from './check.js'
import { isSuccess, type Visit } from './crawl.js'
import { listFieldNames } from './infer.js'
import type { PagingResult } from './paging.js'
import { isSuccessStated, reportsFailure } from './success.js'

export interface Finding {
  kind: 'schema' | 'paging' | 'success' | 'reply'
  /** In the reply, as in `items[].owner`. Empty for the whole. */
  field: string
  message: string
}

export interface Judged extends Visit {
  /** `undescribed`: it answered, and the document has no schema to check that by. */
  outcome: 'ok' | 'drift' | 'undescribed' | 'untried'
  findings: Finding[]
  mismatches: Mismatch[]
  undescribed: Map<Response | undefined, unknown[]>
  /** The statuses that the document should list. */
  unlisted: Set<number>
  paging: PagingResult
}

const checkerFor = memoize((ir: Ir) => createChecker(ir.schemas))

export function judge(visit: Visit, paging: PagingResult, ir: Ir): Judged {
  const { endpoint, replies } = visit
  const judged: Judged = {
    ...visit,
    outcome: 'untried',
    findings: [],
    mismatches: [],
    undescribed: new Map(),
    unlisted: new Set(),
    paging,
  }
  const findings = new Map<string, Finding>()
  const report = (kind: Finding['kind'], message: string, field = ''): unknown =>
    findings.set(`${field} ${message}`, { kind, field, message })
  let isChecked = false
  for (const reply of replies) {
    const { status, body, fault } = reply
    const response = responseFor(endpoint, status)
    const schema = response?.schema
    const isData = typeof body === 'object' && body !== null && !reply.isFile
    if (reportsFailure(reply)) {
      if (!isSuccessStated(endpoint, ir)) report('success', `reports a failure under ${status}, and no rule says how`)
    } else if (fault || (reply.isFile && response && replyFormOf(response, ir.schemas) === 'json')) {
      report('reply', `answers ${status} with something else than the data that the document promises`)
    } else if (status >= 300) {
      if (response || !isBackendFault(reply)) continue
      report('reply', `answers ${status}, which the document does not list`)
      // A crash is for the backend to fix, and not for the document.
      if (status !== 500) judged.unlisted.add(status)
    } else if (isData && isUndescribed(response, body, ir)) {
      judged.undescribed.set(response, [...(judged.undescribed.get(response) ?? []), toPlain(body)])
    } else if (schema && status !== 204 && !reply.isFile && !isFile(resolve(schema, ir.schemas))) {
      // A schema for XML or CSV describes what the text stands for.
      if (!isData && !/json|\*/i.test(response.content_type ?? '') && !shapeOf(schema, ir.schemas).types.has('string'))
        continue
      isChecked = true
      judged.mismatches.push(...checkerFor(ir)(schema, toPlain(body)))
    }
  }
  for (const mismatch of judged.mismatches)
    report('schema', describeMismatch(mismatch, ir.schemas), nameField(mismatch, ir))
  if (paging.fault) report('paging', paging.fault)
  judged.findings = [...findings.values()]
  if (findings.size > 0) return { ...judged, outcome: 'drift' }
  if (isChecked) return { ...judged, outcome: 'ok' }
  if (judged.undescribed.size > 0)
    return { ...judged, outcome: 'undescribed', reason: 'the document has no schema for its reply' }
  return { ...judged, reason: visit.reason ?? describeReplies(replies) }
}

/** ajv knows no `bigint`. */
const toPlain = (body: unknown): unknown => JSON.parse(stringifyJson(body ?? null))

/** With arguments, a 404 or a 500 may only mean that they were badly chosen. */
const isBackendFault = ({ status, arguments: args }: Outcome): boolean =>
  status === 405 || (Object.keys(args).length === 0 && [404, 410, 500, 501].includes(status))

/** Whether the document says no more than that it is an object or a list. */
function isUndescribed(response: Response | undefined, body: unknown, ir: Ir): boolean {
  const { title, description, examples, type, items, ...rules } = resolve(response?.schema ?? {}, ir.schemas)
  return (!type || type === jsonTypeOf(body)) && Object.keys({ ...rules, ...items }).length === 0
}

function describeReplies(replies: Outcome[]): string {
  if (replies.some(isSuccess)) return 'its reply has no fields to check'
  const answers = replies.map(({ status, fault }) => (fault ? `${status} with a failure` : status))
  return `it answered ${[...new Set(answers)].join(' and ')}`
}

function nameField({ field, keyword, key, value }: Mismatch, ir: Ir): string {
  const isName = keyword === 'required' || (isRecord(value) && listFieldNames([value], ir).includes(key ?? ''))
  return [...field, ...(key === undefined ? [] : [isName ? key : '*'])].join('.').replaceAll('.[]', '[]')
}
