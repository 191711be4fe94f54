// A backend may find a record by its id alone. Where a request cannot select by the tenant, the record shows whose it is.

import {
  CallError,
  type Endpoint,
  findRole,
  type Ir,
  type NameGuard,
  type RecordType,
  type Role,
  readRecordType,
  SELECT_ARG,
} from '@x-cli/ir'
import { foldSpelling, isRecord, valueAt } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import { type Address, buildArguments, findSibling, isScalar } from '../../changes/address.js'
import { findRecordIn, flattenRecord, readReplyType, unwrapReply } from '../../changes/fields.js'
import { interpretRead, invokeAside } from '../../changes/records.js'
import { hasRule } from '../../core/used-rules.js'
import { readPage } from '../../discovery/paging/page.js'
import { hasFailed } from '../../reply/envelope.js'
import { readOwnArguments } from '../plans/stand-in.js'
import type { Invocation, Pipeline, Stage } from '../stage.js'
import { readGuardValue } from './fixed-values.js'

type Call = Invocation<Endpoint>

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
    const role = findRole(ir, tool)
    const isList = role.action === 'list' || role.many
    const list = isList ? readPage(ir, role.endpoint, readOwnArguments(call), outcome).list : undefined
    const broken = findBroken(pipeline, call, list?.items ?? [unwrapReply(ir, role, outcome.body)].flat())
    if (broken) throw refusal(broken, 'the reply holds a record of another. It is withheld')
    return outcome
  }
}

/** Before consent, so that nobody is asked about a call that would be refused. */
export const tenantWriteStage: Stage<Endpoint> = (pipeline, next) => {
  const { ir, options } = pipeline
  if (!hasRule(ir, 'tenant') || options.mock) return next
  return async (call) => {
    const tenant = call.tool.rules?.tenant
    if (!tenant || call.mode === 'preview') return next(call)
    for (const address of listUpdated(findRole(ir, call.tool), call)) {
      const read = findSibling(ir, address, 'read')
      if (read) await requireOwnRecord(pipeline, call, address, read)
    }
    return next(call)
  }
}

/** A bulk update takes a list of ids. */
function listUpdated(role: Role, call: Call): Address[] {
  if (role.action !== 'change' && role.action !== 'replace') return []
  const ids = role.id_arg ? [valueAt(call.arguments, role.id_arg)].flat().filter(isScalar) : [undefined]
  return ids.map((id) => ({ role, arguments: readOwnArguments(call), id }))
}

async function requireOwnRecord(pipeline: Pipeline, call: Call, address: Address, read: Role): Promise<void> {
  const { ir } = pipeline
  const { tool, context } = call
  const [guard] = tool.rules?.tenant ?? []
  const fields = tool.rules?.tenant?.flatMap(({ name }) => listDocumented(ir, read, name)) ?? []
  const args = buildArguments(address, read)
  // A record that a plan would create does not exist yet. The real run checks it.
  if (!guard || fields.length === 0 || context.gate?.rehearsal?.holdsPlaceholder(stringifyJson(args))) return
  const refuse = (cause: string): CallError => refusal(guard, `this record ${cause}. Nothing was sent`)
  let unmasked: unknown
  const unseen = { onUnmasked: (body: unknown) => (unmasked = body), onUnredacted: () => undefined }
  const outcome = await invokeAside(
    { invoker: pipeline },
    read.endpoint,
    read.endpoint.selected_by === 'caller' ? { ...args, [SELECT_ARG]: fields } : args,
    { ...context, unseen, isAvailabilityCheck: true, isTenantCheck: true },
  ).catch((error) => {
    if (!(error instanceof CallError) || /^(CANCELLED|LOGIN_REQUIRED)$/.test(error.code)) throw error
    const isForeign = error.code === 'NOT_ALLOWED' && error.data?.rule === 'fixed'
    // As the write's own error, a timeout would say that the write may have been made.
    throw refuse(isForeign ? 'belongs to another' : `could not be read first (${error.code})`)
  })
  const { record, isAbsent } = interpretRead(ir, read, outcome)
  if (isAbsent) return
  if (!record) throw refuse(`could not be read first (${outcome.fault ?? `status ${outcome.status}`})`)
  if (findBroken(pipeline, call, [findRecordIn(ir, read, unmasked) ?? record])) throw refuse('belongs to another')
}

/** The first of the call's tenant fields that some record has with another value. */
function findBroken({ options }: Pipeline, { tool, context }: Call, records: unknown[]): NameGuard | undefined {
  return tool.rules?.tenant?.find((guard) => {
    const allowed = [readGuardValue(guard, context, options.env)].flat().filter(isScalar).map(String)
    return records.filter(isRecord).some((record) => {
      const values = listValues(flattenRecord(record), foldSpelling(guard.name))
      return values.length > 0 && !values.some((value) => allowed.includes(String(value)))
    })
  })
}

/** What is left of a folded name below this key. `tenant.id` spells `tenantId`, and `author.tenantId` does not. */
function stripKey(folded: string, key: string): string | undefined {
  const start = foldSpelling(key)
  return start && folded.startsWith(start) ? folded.slice(start.length) : undefined
}

function listValues(value: unknown, folded: string): unknown[] {
  if (folded === '') return [value].flat().filter(isScalar)
  return Object.entries(isRecord(value) ? value : {}).flatMap(([key, inner]) => {
    const rest = stripKey(folded, key)
    return rest === undefined ? [] : listValues(inner, rest)
  })
}

/** The paths at which the read's documented record has the name. */
function listDocumented(ir: Ir, read: Role, name: string): string[] {
  const search = ({ fields }: RecordType, folded: string): string[] =>
    [...fields.values()].flatMap((field) => {
      const rest = stripKey(folded, field.name)
      if (rest === undefined) return []
      if (rest === '') return [field.name]
      return search(readRecordType(field.schema, ir.schemas), rest).map((path) => `${field.name}.${path}`)
    })
  const type = readReplyType(ir, read)
  // JSON:API keeps a record's fields under `attributes`.
  return [name, `attributes.${name}`].flatMap((each) => search(type, foldSpelling(each)))
}
