// A request that cannot select by the tenant may name another tenant's record. These reads show whose it is.

import {
  type Endpoint,
  findRole,
  type Ir,
  idNameOf,
  isReading,
  kindTraits,
  literalNoun,
  type NameGuard,
  type Role,
  type Rules,
  readRecordType,
  type Schema,
  schemaAt,
  sharedSteps,
  stepsOf,
  stripKey,
  type TenantRead,
  type Tool,
  variablesIn,
} from '@x-cli/ir'
import { cached, foldSpelling, memoize } from '@x-cli/util'
import { bindByPath, completeArguments, findUnbound, listIdBindings, listPlaces, type Reader } from './readers.js'

export function withTenantReads(ir: Ir, tool: Tool): Tool {
  const [guards, { request }] = [tool.rules?.tenant, kindTraits(tool)]
  if (!guards || !request) return tool
  const own = findRole(ir, request)
  const shown = tool.effect === 'read' ? listTenantFields(ir, own, guards) : []
  const rules = shown.length > 0 ? { tenant_fields: shown } : listReads(ir, own, guards)
  return { ...tool, rules: { ...tool.rules, ...rules } } as Tool
}

function listReads(ir: Ir, own: Role, guards: NameGuard[]): Pick<Rules, 'tenant_reads'> {
  const { api, id } = own.endpoint
  const reads = listTellingReads(ir)(JSON.stringify(guards)).filter(
    ({ endpoint }) => endpoint.api === api && endpoint.id !== id,
  )
  const toRule = ({ role, args }: Reader): TenantRead => ({
    read: role.tool,
    args,
    fields: listTenantFields(ir, role, guards).map((path) => path.join('.')),
    ...(mayCreate(own, role, guards) && { may_create: true }),
  })
  const byPath = findByPath(ir, own, reads)
  // The nearest record says whose the call is, unless it may not exist yet.
  const last = byPath.findIndex(({ role }) => !mayCreate(own, role, guards))
  const readers = [...(last < 0 ? byPath : byPath.slice(0, last + 1)), ...findByName(ir, own, reads, byPath)]
  return readers.length > 0 ? { tenant_reads: readers.map(toRule) } : {}
}

/** The reads of one record that show its tenant, or that find only the tenant's own. */
const listTellingReads = memoize((ir: Ir) =>
  cached((key: string): Role[] => {
    const guards: NameGuard[] = JSON.parse(key)
    const isTelling = (role: Role): boolean =>
      listTenantFields(ir, role, guards).length > 0 ||
      (selectsByTenant(role.endpoint, guards) && readRecordType(role.endpoint.output ?? {}, ir.schemas).fields.size > 0)
    return Object.values({ ...ir.endpoints, ...ir.workflow_only })
      .map((endpoint) => findRole(ir, endpoint))
      .filter((role) => role.action === 'read' && !role.many && role.endpoint.effect === 'read' && isTelling(role))
  }),
)

function selectsByTenant({ rules }: Endpoint, guards: NameGuard[]): boolean {
  const carried = rules?.fixed?.flatMap(({ value, if_held }) => (if_held ? [] : variablesIn(value))) ?? []
  return guards.every(({ value }) => variablesIn(value).every((variable) => carried.includes(variable)))
}

/** The paths at which the documented reply has its record's tenant. A list is no level. */
function listTenantFields({ schemas }: Ir, role: Role, guards: NameGuard[]): string[][] {
  const search = (schema: Schema, folded: string): string[][] =>
    [...readRecordType(schema, schemas).fields.values()].flatMap((field) => {
      const rest = stripKey(folded, field.name)
      if (rest === undefined) return []
      return rest === '' ? [[field.name]] : search(field.schema, rest).map((path) => [field.name, ...path])
    })
  const { wrapper = [], endpoint } = role
  const place = endpoint.nodes ?? wrapper
  const reply = schemaAt(endpoint.output, wrapper, schemas)
  const record = schemaAt(readRecordType(reply, schemas).items ?? reply, place.slice(wrapper.length), schemas)
  // JSON:API keeps a record's fields under `attributes`.
  const names = guards.flatMap(({ name }) => [name, `attributes.${name}`])
  return names.flatMap((name) => search(record, foldSpelling(name))).map((path) => [...place, ...path])
}

/** A read that selects by the tenant does not find another's record either, so only a plain create may then go on. */
function mayCreate({ resource, action, endpoint }: Role, read: Role, guards: NameGuard[]): boolean {
  if (resource !== read.resource) return false
  const isUpsert = action === 'replace' || (action === 'change' && endpoint.method === 'POST')
  return action === 'create' || (isUpsert && !selectsByTenant(read.endpoint, guards))
}

/** The call's own record and its parents, the nearest first. A read that lacks an argument stays, and refuses the call. */
function findByPath(ir: Ir, own: Role, reads: Role[]): Reader[] {
  const readers = reads.flatMap((role) => {
    const bound = bindByPath(own, role)
    // `/me` is no record that `/me/orders` picks.
    if (!bound || (bound.length === 0 && (role.resource !== own.resource || isReading(own)))) return []
    return { role, args: completeArguments(ir, own.endpoint, role.endpoint, bound) }
  })
  const rank = ({ role, args }: Reader): number =>
    role.resource.path.length * 2 + Number(findUnbound(role, args) === undefined)
  return dropRepeats(
    readers.sort((a, b) => rank(b) - rank(a)),
    ({ role }) => role.resource,
  )
}

/** The records that its other arguments name, as in `POST /refunds {orderId}`. An update only repeats those of its record. */
function findByName(ir: Ir, own: Role, reads: Role[], byPath: Reader[]): Reader[] {
  const isUpdate = own.action === 'change' || own.action === 'replace'
  if (isUpdate && byPath.some(({ role }) => role.resource === own.resource)) return []
  const taken = byPath.flatMap(({ args }) => args.map(({ from }) => from.join()))
  const places = listPlaces(ir, own.endpoint).filter(({ path }) => !taken.includes(path.join()))
  const { path, operations } = own.resource
  // `/order/refund/{id}` acts on an order, where `/order/notes/{id}` has records of its own.
  const isAction = !operations.some(({ action }) => /^(read|list|create)$/.test(action))
  const isNear = ({ resource }: Role): boolean =>
    resource === own.resource || (isAction && resource.path === path.slice(0, path.lastIndexOf('/')))
  const readers = reads.flatMap((role) =>
    listIdBindings(places, role, isNear(role)).flatMap((binding) => {
      if (!isNear(role) && picksOtherKind(own.endpoint, binding.from[0], role)) return []
      const args = completeArguments(ir, own.endpoint, role.endpoint, [binding])
      return findUnbound(role, args) === undefined ? { role, args } : []
    }),
  )
  // Where `/v1/orders` and `/v2/orders` both fit, the one on the call's own path counts.
  const rank = ({ role }: Reader): number => sharedSteps(role.endpoint, own.endpoint)
  return dropRepeats(
    readers.sort((a, b) => rank(b) - rank(a)),
    ({ args }) => args[0]?.from.join(),
  )
}

/** Magento's `/guest-carts/{cartId}` picks no cart of `/carts`, and Noosh's `/sellOrders/{orderId}` none of `/buyOrders`. */
function picksOtherKind(endpoint: Endpoint, arg: string | undefined, { resource }: Role): boolean {
  const steps = stepsOf(endpoint)
  const at = steps.findIndex(({ param }) => param?.arg === arg)
  if (at < 0) return false
  const [noun, collection] = [resource.path.split('/').at(-1), steps[at - 1]?.key].map((key) => literalNoun(key ?? ''))
  const named = literalNoun(idNameOf(steps[at]?.param?.name ?? '').entity)
  return collection !== noun && (named !== noun || Boolean(collection?.endsWith(` ${noun}`)))
}

const dropRepeats = (readers: Reader[], toKey: (reader: Reader) => unknown): Reader[] =>
  readers.filter((reader, at) => readers.findIndex((other) => toKey(other) === toKey(reader)) === at)
