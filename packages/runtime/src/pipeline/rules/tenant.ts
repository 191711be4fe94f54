// A backend may find a record by its id alone. Where a request cannot select by the tenant, the record shows whose it is.

import {
  CallError,
  type Endpoint,
  findRole,
  type Ir,
  type NameGuard,
  SELECT_ARG,
  stripKey,
  type TenantRead,
  toolById,
} from '@x-cli/ir'
import { foldSpelling, isRecord, valueAt } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import { isScalar } from '../../changes/address.js'
import { findRecordIn, flattenRecord, unwrapReply } from '../../changes/fields.js'
import { readOwnArguments } from '../../core/own-arguments.js'
import type { Fields } from '../../core/run.js'
import type { Outcome } from '../../core/types.js'
import { hasRule } from '../../core/used-rules.js'
import { readPage } from '../../discovery/paging/page.js'
import { hasFailed } from '../../reply/envelope.js'
import type { Invocation, Pipeline, Stage } from '../stage.js'
import { readGuardValue } from './fixed-values.js'
import { listReadArguments, readFirst } from './read-first.js'

type Call = Invocation<Endpoint>

const CHOOSES_FIELDS = /fields|columns|^\$?(select|projection|attributes|properties|only|omit|exclude)\b/i

const refusal = ({ name }: NameGuard, cause: string): CallError =>
  new CallError('NOT_ALLOWED', `This server allows only the records of its own "${name}", and ${cause}.`, {
    rule: 'fixed',
  })

/** It lies inside the masks, which may cover the tenant's field. */
export const tenantReadStage: Stage<Endpoint> = (pipeline, next) => {
  const { ir, options } = pipeline
  // The mock's records are made up, and so are their tenants.
  if (!hasRule(ir, 'tenant') || options.mock) return next
  return async (call) => {
    const { tool } = call
    if (!tool.rules?.tenant || tool.effect !== 'read' || call.mode === 'preview') return next(call)
    const outcome = await next(call)
    if (hasFailed(outcome)) return outcome
    const records = listRecords(ir, call, outcome)
    const broken = findBroken(pipeline, call, records)
    if (broken) throw refusal(broken, 'the reply holds a record of another. It is withheld')
    const unseen = findUnselected(call, records)
    if (unseen) throw refusal(unseen, 'the reply does not show that field. It is withheld: ask for that field too')
    return outcome
  }
}

function listRecords(ir: Ir, call: Call, outcome: Outcome): Fields[] {
  const role = findRole(ir, call.tool)
  const isList = role.action === 'list' || role.many
  const list = isList ? readPage(ir, role.endpoint, readOwnArguments(call), outcome).list : undefined
  // A GraphQL connection has each record inside an edge.
  const items = list?.items.map((item) => valueAt(item, call.tool.nodes?.slice(list.keys.length) ?? []))
  return (items ?? [unwrapReply(ir, role, outcome.body)].flat()).filter(isRecord)
}

/** A caller must not pass the check by leaving the tenant out of the reply, as with `?fields=name`. */
function findUnselected({ tool, arguments: args, undeclared }: Call, records: Fields[]): NameGuard | undefined {
  const given = tool.params.filter(({ arg }) => args[arg] !== undefined).map(({ name }) => name)
  const selects = [...given, ...Object.keys(undeclared?.query ?? {})].some((name) => CHOOSES_FIELDS.test(name))
  if (!selects || !tool.rules?.tenant_fields) return undefined
  const { tenant = [] } = tool.rules
  const isShown = (record: Fields): boolean => tenant.some((guard) => listTenants(record, guard).length > 0)
  return records.every(isShown) ? undefined : tenant[0]
}

/** Before consent, so that nobody is asked about a call that would be refused. */
export const tenantRecordStage: Stage<Endpoint> = (pipeline, next) => {
  if (!hasRule(pipeline.ir, 'tenant_reads') || pipeline.options.mock) return next
  return async (call) => {
    if (call.mode === 'preview' || call.context.isTenantCheck) return next(call)
    for (const rule of call.tool.rules?.tenant_reads ?? []) await requireOwnRecords(pipeline, call, rule)
    return next(call)
  }
}

async function requireOwnRecords(pipeline: Pipeline, call: Call, rule: TenantRead): Promise<void> {
  const { ir } = pipeline
  const { tool, context } = call
  const read = findRole(ir, toolById(ir, rule.read) as Endpoint)
  const place = rule.args.find(({ to }) => to.join() === read.id_arg?.join())?.from.join('.')
  const refuse = (cause: string): CallError =>
    refusal(
      tool.rules?.tenant?.[0] as NameGuard,
      `${place ? `the record in "${place}"` : 'this record'} ${cause}. Nothing was sent`,
    )
  const reads = listReadArguments(rule, read, readOwnArguments(call), true)
  if (!reads) throw refuse('is not given by its id')
  for (const args of reads) {
    // A record that a plan would create does not exist yet. The real run checks it.
    if (context.gate?.rehearsal?.holdsPlaceholder(stringifyJson(args))) continue
    let unmasked: unknown
    const unseen = { onUnmasked: (body: unknown) => (unmasked = body), onUnredacted: () => undefined }
    const selects = read.endpoint.selected_by === 'caller' && rule.fields.length > 0
    const { record, isAbsent, isForeign, failure } = await readFirst(
      pipeline,
      read,
      selects ? { ...args, [SELECT_ARG]: rule.fields } : args,
      { ...context, unseen, isTenantCheck: true },
    )
    if (isAbsent && rule.may_create) continue
    if (isAbsent) {
      // A held write may create it under an id that the script chose.
      const rehearsal = context.gate?.rehearsal
      throw rehearsal?.writes.length
        ? rehearsal.end('It needs a record that it may have yet to create.')
        : refuse('was not found')
    }
    if (!record && !isForeign) throw refuse(`could not be read first (${failure})`)
    if (isForeign || findBroken(pipeline, call, [findRecordIn(ir, read, unmasked) ?? record]))
      throw refuse('belongs to another')
  }
}

/** The first of the call's tenant fields that some record has with another value. */
function findBroken({ options }: Pipeline, { tool, context }: Call, records: unknown[]): NameGuard | undefined {
  return tool.rules?.tenant?.find((guard) => {
    const allowed = [readGuardValue(guard, context, options.env)].flat().filter(isScalar).map(String)
    return records.filter(isRecord).some((record) => {
      const values = listTenants(record, guard).filter(isScalar)
      return values.length > 0 && !values.some((value) => allowed.includes(String(value)))
    })
  })
}

const listTenants = (record: Fields, { name }: NameGuard): unknown[] =>
  listValues(flattenRecord(record), foldSpelling(name))

function listValues(value: unknown, folded: string): unknown[] {
  if (folded === '' || value === null) return [value].flat()
  return Object.entries(isRecord(value) ? value : {}).flatMap(([key, inner]) => {
    const rest = stripKey(folded, key)
    return rest === undefined ? [] : listValues(inner, rest)
  })
}
