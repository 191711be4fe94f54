// A record as it is before a write: remembered from the run's own reads, or else read through the pipeline.

import { BODY_ARG, findRole, type Ir, isReadOnly, type Role, type Tool } from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import type { Fields, Run, SeenRecord, Source } from '../core/run.js'
import type { Arguments, CallContext, Outcome } from '../core/types.js'
import { withoutValue } from '../discovery/paging/arguments.js'
import { readPage } from '../discovery/paging/page.js'
import { envelopeOf } from '../reply/envelope.js'
import {
  type Address,
  buildArguments,
  findAddress,
  findSibling,
  formatAddress,
  formatScope,
  isScalar,
  listWithParents,
  readId,
} from './address.js'
import { isEmpty } from './compare.js'
import {
  findRecordIn,
  flattenRecord,
  hasSameFields,
  readField,
  readReplyType,
  readResourceType,
  unwrapReply,
} from './fields.js'

/** What a read showed. It has neither a record nor `isAbsent` where it was refused or failed. */
export interface Found {
  record?: Fields
  etag?: string
  isAbsent?: true
}

/** An undo would wipe out a change that someone made between the read and the write, so that time is kept short. */
const MAX_AGE_MS = 2000
const MAX_REMEMBERED = 50_000
const MAX_UNCUT_LENGTH = 40
/** Of one run, to find old values. */
const MAX_EXTRA_PAGES = 20
const MAX_LISTING_CHARS = 32 * 1024 ** 2

export const isAbsent = (ir: Ir, read: Role, outcome: Outcome): boolean =>
  outcome.status === 404 ||
  outcome.status === 410 ||
  // RPC-style APIs answer `{code: 0, data: null}`.
  ((outcome.body !== null || Boolean(read.endpoint.selected_by)) &&
    !envelopeOf(read.endpoint, outcome).error &&
    unwrapReply(ir, read, outcome.body) === null)

export function interpretRead(ir: Ir, read: Role, outcome: Outcome): Found {
  if (isAbsent(ir, read, outcome)) return { isAbsent: true }
  if (envelopeOf(read.endpoint, outcome).error || outcome.truncated || outcome.isFile) return {}
  return { record: findRecordIn(ir, read, outcome.body), etag: outcome.headers.etag }
}

/** Keeps the records in a successful reply. */
export function rememberReply(run: Run, role: Role, args: Arguments, outcome: Outcome): void {
  const { ir, seen } = run
  const address = findAddress(role, args)
  const isWritable = role.resource.operations.some(({ action }) => action !== 'read' && action !== 'list')
  // What only a workflow may read must not show in its plan.
  if (!address || !isWritable || role.endpoint.rules?.workflow_only || outcome.truncated) return
  if (seen.size > MAX_REMEMBERED) for (const index of [seen, run.seenBy, run.seenById]) index.clear()
  const source = { role, arguments: args, seenAt: performance.now() }
  const keys = run.seenBy.get(role) ?? new Set()
  run.seenBy.set(role, keys)
  function keep(key: string, id: unknown, shown: SeenRecord): void {
    keys.add(key)
    seen.set(key, shown)
    for (const each of listIds(role, id, shown.record))
      run.seenById.set(each, (run.seenById.get(each) ?? new Set<string>()).add(key))
  }
  if (role.action === 'read') {
    const { record, etag } = interpretRead(ir, role, outcome)
    const scope = formatScope(address, role)
    if (record) keep(formatAddress(address), address.id, { record, etag, scope, source, isWhole: true })
    return
  }
  const { list, next, doubt } = readPage(ir, role.endpoint, args, outcome)
  const read = findSibling(ir, { ...address, id: '' }, 'read')
  const [collection, scope] = [formatAddress(address), formatScope(address, read)]
  const isWhole = !read || hasSameFields(readReplyType(ir, role), readReplyType(ir, read))
  const ids = new Set<string>()
  for (const row of list?.items ?? []) {
    const id = readId(role, row)
    if (id === undefined || !isRecord(row)) continue
    ids.add(String(id))
    keep(`${collection}/${encodeURIComponent(String(id))}`, id, { record: flattenRecord(row), scope, source, isWhole })
  }
  if (list?.items.length === ids.size && !next && !doubt && isUnfiltered(role, args)) run.listed.set(collection, ids)
}

/** What tells that two addresses lead to one record. Many backends ignore the case of a name. */
const listIds = (role: Role, id: unknown, record: Fields | undefined): string[] =>
  [id, readId(role, record), record?.id].filter(isScalar).map((each) => String(each).toLowerCase())

/** A default such as `state=open` filters too. One that is a number only sets the size or the start of a page. */
function isUnfiltered({ endpoint, paging }: Role, given: Arguments): boolean {
  // `.all` chooses a size of its own.
  const args = paging?.size ? withoutValue(given, paging.size) : given
  return (
    isEmpty(args[BODY_ARG]) &&
    endpoint.params.every(
      ({ location, arg, schema }) =>
        location === 'path' || (args[arg] === undefined && !/^(string|boolean)$/.test(typeof schema.default)),
    )
  )
}

/** Drops what a write may have changed: its record and that record's parents. Without an address, that is anything. */
export function forgetRecords(run: Run, address: Address | undefined): void {
  run.revision++
  const picksRecords = address?.role.resource.operations.some(({ id_arg }) => id_arg)
  const isBulk = address?.id === undefined && address?.role.action !== 'create' && picksRecords
  if (!address || isBulk || address.role.action === 'run') {
    run.seen.clear()
    run.listed.clear()
    return
  }
  const written = formatAddress(address)
  // GitLab takes a project by its id or by its path, and Gitea's `/user` is one of `/users/{username}`.
  for (const id of listIds(address.role, address.id, run.seen.get(written)?.record)) {
    for (const key of run.seenById.get(id) ?? []) run.seen.delete(key)
    run.seenById.delete(id)
  }
  for (const key of listWithParents(written)) run.seen.delete(key)
  // Two paths may lead to one record, as Prefect's `/variables/{id}` and `/variables/name/{name}` do.
  const type = readResourceType(run.ir, address.role)
  for (const [role, keys] of run.seenBy) {
    if (role.resource === address.role.resource || !type || !hasSameFields(type, readReplyType(run.ir, role))) continue
    for (const key of keys) run.seen.delete(key)
    run.seenBy.delete(role)
  }
}

export interface Need {
  /** A listing's row will do if it has these fields. */
  fields: string[]
  /** Only a row with all that the record's own read gives will do. */
  isWhole?: boolean
  wantsEtag?: boolean
}

/** A listing may cut a text or a list short, and an undo would then write back only that part. */
function mayBeCut(value: unknown, isWhole: boolean): boolean {
  if (typeof value === 'string') return /(…|\.{3})$/.test(value) || (!isWhole && value.length >= MAX_UNCUT_LENGTH)
  return !isWhole && (value === undefined || (Array.isArray(value) && value.length > 0))
}

function suffices({ record, isWhole, etag }: SeenRecord, need: Need): boolean {
  if ((need.wantsEtag && etag === undefined) || (need.isWhole && !isWhole)) return false
  const names = need.isWhole ? Object.keys(record) : need.fields
  return !names.some((name) => mayBeCut(readField(record, name), isWhole))
}

const isFresh = ({ source }: SeenRecord): boolean => performance.now() - source.seenAt < MAX_AGE_MS

/** One read of a page renews all its rows, where each would otherwise need a read of its own. */
async function repeatPage(run: Run, source: Source, context: CallContext): Promise<boolean> {
  const { role, arguments: args, isRepeated } = source
  if (role.action !== 'list' || isRepeated || !isReadOnly(role.endpoint)) return false
  source.isRepeated = true
  await invokeAside(run, role.endpoint, args, context).catch(() => undefined)
  return true
}

export async function findRecord(run: Run, address: Address, need: Need, context: CallContext): Promise<Found> {
  const read = findSibling(run.ir, address, 'read')
  function recall(): SeenRecord | undefined {
    const seen = run.seen.get(formatAddress(address))
    return seen?.scope === formatScope(address, read) && (!read || suffices(seen, need)) ? seen : undefined
  }
  let seen = recall()
  if (seen && !isFresh(seen) && (await repeatPage(run, seen.source, context))) seen = recall()
  if (seen && isFresh(seen)) return seen
  if (read) {
    const outcome = await invokeAside(run, read.endpoint, buildArguments(address, read), context).catch(() => undefined)
    return outcome ? interpretRead(run.ir, read, outcome) : {}
  }
  const list = address.id === undefined ? undefined : findSibling(run.ir, address, 'list')
  const mayReadOn = (): boolean => run.extraPages++ < MAX_EXTRA_PAGES
  if (!list || !mayReadOn()) return {}
  return { record: await findInListing(run, address, list, context, mayReadOn).catch(() => undefined) }
}

/** Where a create may answer 200, only a whole listing from before it shows that its record is new. */
export async function listBeforeCreate(run: Run, tool: Tool, args: Arguments, context: CallContext): Promise<void> {
  const role = findRole(run.ir, tool)
  if (role?.action !== 'create' || role.endpoint.responses.some(({ status }) => status === 201)) return
  const address = findAddress(role, args)
  const list = address && !run.listed.has(formatAddress(address)) && findSibling(run.ir, address, 'list')
  if (list) await invokeAside(run, list.endpoint, buildArguments(address, list), context).catch(() => undefined)
}

/** For a resource that has no operation to read one record. */
export async function findInListing(
  run: Run,
  address: Address,
  list: Role,
  context: CallContext,
  mayReadOn = (): boolean => true,
): Promise<Fields | undefined> {
  const { walkListing } = await import('../execute/pages/listing.js')
  const fetchPage = (args: Arguments, tool: Tool): Promise<Outcome> => invokeAside(run, tool, args, context)
  const pager = { ir: run.ir, fetchPage, maxLength: MAX_LISTING_CHARS }
  for await (const { items } of walkListing(list.endpoint, buildArguments(address, list), pager, context.signal)) {
    const row = items.filter(isRecord).find((item) => String(readId(list, item)) === String(address.id))
    if (row || !mayReadOn()) return row && flattenRecord(row)
  }
  return undefined
}

/** A read that the caller did not ask for. It passes its own tool's rules, and never asks a person. */
export async function invokeAside(
  { invoker }: Pick<Run, 'invoker'>,
  tool: Tool,
  args: Arguments,
  context: CallContext,
): Promise<Outcome> {
  const aside = { ...context, workflow: undefined, elicit: undefined, confirm: undefined, ifMatch: undefined }
  return invoker.invoke(invoker.parse(tool, { arguments: args }, { ...aside, agreed: new Set(), isAside: true }))
}
