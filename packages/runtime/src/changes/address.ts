// Which record a call is about, and the arguments with which another operation reaches the same one.

import {
  type Endpoint,
  findRole,
  type Ir,
  type Param,
  PER_REQUEST,
  type RecordAction,
  type Role,
  takesFile,
  toolById,
} from '@x-cli/ir'
import { isRecord, memoize, own, valueAt, withValueAt } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import type { Arguments } from '../core/types.js'

export interface Address {
  role: Role
  arguments: Arguments
  /** Absent for a collection, and for a record that is alone at its path, such as `/settings`. */
  id?: unknown
}

export const isScalar = (value: unknown): boolean =>
  value != null && (typeof value !== 'object' || value instanceof Number)

/** Nothing where the call picks several records, or none though it should pick one. */
export function findAddress(role: Role, args: Arguments): Address | undefined {
  if (!role.id_arg) return { role, arguments: args }
  const given = valueAt(args, role.id_arg)
  const id = Array.isArray(given) && given.length === 1 ? given[0] : given
  return isScalar(id) ? { role, arguments: args, id } : undefined
}

const parentParams = memoize(({ endpoint: { params, path }, id_arg }: Role): Param[] =>
  params
    .filter(({ location, arg }) => location === 'path' && arg !== id_arg?.[0])
    .sort((a, b) => path.indexOf(`{${a.name}}`) - path.indexOf(`{${b.name}}`)),
)

/** Such as `/owners/7/pets/3`. The key of a record begins with those of its collection and its parents. */
export function formatAddress({ role, arguments: args, id }: Address): string {
  let { path } = role.resource
  for (const { arg } of parentParams(role)) path = path.replace('{}', encodeURIComponent(String(own(args, arg))))
  return `${role.endpoint.api ?? ''}${path}${id === undefined ? '' : `/${encodeURIComponent(String(id))}`}`
}

/** `/owners/7` gives itself, `/owners` and the empty root. */
export function listWithParents(key: string): string[] {
  const keys = [key]
  for (let at = key.indexOf('/'); at >= 0; at = key.indexOf('/', at + 1)) keys.push(key.slice(0, at))
  return keys
}

/** The resource's plainest operation with this action that takes the same kind of address. */
export function findSibling(ir: Ir, { role, id }: Address, action: RecordAction): Role | undefined {
  const takesId = id !== undefined && action !== 'list'
  for (const { tool, action: own, id_arg, id_field } of role.resource.operations) {
    if (own !== action || Boolean(id_arg) !== takesId) continue
    if (takesId && id_field && role.id_field && id_field !== role.id_field) continue
    const sibling = findRole(ir, toolById(ir, tool) as Endpoint)
    // A read that nobody asked for must be known to change nothing.
    if ((action === 'read' || action === 'list') && sibling.endpoint.effect !== 'read') continue
    if (action === 'read' && takesFile(sibling.endpoint.output ?? {}, ir.schemas)) continue
    if (parentParams(sibling).length === parentParams(role).length) return sibling
  }
  return undefined
}

/** The values of the call's query, headers and cookies that the other operation takes too. */
function shareParams({ role, arguments: args }: Address, other: Role): Arguments {
  const shared = other.endpoint.params.flatMap(({ name, location, arg }): [string, unknown][] => {
    if (location === 'path' || arg === other.id_arg?.[0] || PER_REQUEST.test(name)) return []
    const same = role.endpoint.params.find((param) => param.name === name && param.location === location)
    const value = same && same.arg !== role.id_arg?.[0] ? own(args, same.arg) : undefined
    return value === undefined ? [] : [[arg, value]]
  })
  return Object.fromEntries(shared)
}

/** Equal for two calls that see the record through the same parameters. */
export const formatScope = (address: Address, read: Role | undefined): string =>
  read ? stringifyJson(shareParams(address, read)) : '{}'

export function buildArguments(address: Address, other: Role): Arguments {
  const values = parentParams(address.role).map(({ arg }) => own(address.arguments, arg))
  const args = {
    ...shareParams(address, other),
    ...Object.fromEntries(parentParams(other).map(({ arg }, at) => [arg, values[at]])),
  }
  return other.id_arg && address.id !== undefined ? (withValueAt(args, other.id_arg, address.id) as Arguments) : args
}

/** The field that holds the id by which the resource's operations pick a record. */
export const findIdFieldName = ({ id_field, resource }: Role): string =>
  id_field ?? resource.operations.find((operation) => operation.id_field)?.id_field ?? 'id'

/** The record's id. Without the model's word on the field, `id` counts only where no argument may mean another. */
export function readId(role: Role, record: unknown): unknown {
  const { operations } = role.resource
  const isKnown = operations.some(({ id_field, id_arg }) => id_field ?? /id$|^pk$/i.test(id_arg?.at(-1) ?? ''))
  const id = isKnown && isRecord(record) ? own(record, findIdFieldName(role)) : undefined
  return isScalar(id) ? id : undefined
}
