// Which values of a record a write would erase without its caller ever having seen them, or being allowed to set them.

import {
  BODY_ARG,
  EACH_ITEM,
  type Ir,
  isMarked,
  PathMatcher,
  type Role,
  type Schema,
  schemaAt,
  shapeOf,
  toolById,
} from '@x-cli/ir'
import { foldSpelling, isRecord, mapChildren, memoize } from '@x-cli/util'
import type { Arguments } from '../core/types.js'
import { type Address, findAddress, findSibling } from './address.js'
import { findSentFields } from './fields.js'

export interface HiddenField {
  /** From the record, with no step for a list. */
  path: string[]
  schema: Schema
}

/** A write that changes or replaces one record, or one list. */
export interface Update {
  role: Role
  /** The fields that it sets, where they lie among the arguments, and their schema. */
  value: unknown
  keys: string[]
  schema: Schema
  hidden: HiddenField[]
  address: Address | undefined
  read: Role | undefined
}

export function findUpdate(ir: Ir, role: Role, args: Arguments): Update | undefined {
  if (role.action !== 'replace' && role.action !== 'change') return undefined
  const isList = role.action === 'replace' && Array.isArray(args[BODY_ARG])
  const sent = isList
    ? { fields: args[BODY_ARG], keys: [BODY_ARG], schema: schemaAt(role.endpoint.input, [BODY_ARG], ir.schemas) }
    : findSentFields(ir, role, args[BODY_ARG] === undefined && role.endpoint.request_body ? { [BODY_ARG]: {} } : args)
  if (!sent || 'isPatchList' in sent) return undefined
  const address = findAddress(role, args)
  const read = address && (findSibling(ir, address, 'read') ?? (isList ? findSibling(ir, address, 'list') : undefined))
  return {
    role,
    value: sent.fields,
    keys: sent.keys,
    schema: sent.schema,
    hidden: listHidden(ir, role, sent.keys),
    address,
    read,
  }
}

/** The hidden fields below these keys of the arguments. */
export const listHidden = ({ schemas }: Ir, { endpoint }: Role, keys: string[]): HiddenField[] =>
  (endpoint.rules?.hide ?? []).flatMap((one) => {
    if (!('field' in one) || isMarked(one.schema, 'readOnly', schemas)) return []
    const steps = one.field.filter((step) => step !== EACH_ITEM)
    return keys.every((key, at) => steps[at] === key) ? { path: steps.slice(keys.length), schema: one.schema } : []
  })

/** The hidden fields inside one field. */
export const enterHidden = (hidden: HiddenField[], key: string): HiddenField[] =>
  hidden.flatMap(({ path: [first, ...path], schema }) => (first === key && path.length > 0 ? { path, schema } : []))

/** A record as a caller may send it. */
export const removeHidden = (value: unknown, hidden: HiddenField[]): unknown =>
  hidden.length === 0
    ? value
    : mapChildren(value, (inner, key) => {
        if (typeof key === 'number') return removeHidden(inner, hidden)
        const isHidden = hidden.some(
          ({ path }) => path.length === 1 && foldSpelling(path[0] ?? '') === foldSpelling(key),
        )
        return isHidden ? undefined : removeHidden(inner, enterHidden(hidden, key))
      })

/** A POST may replace its record as a PUT does. */
export const mayReplace = ({ endpoint }: Role): boolean => endpoint.method !== 'PATCH'

/** The last names of what the resource's reads mask. */
const listMaskedNames = memoize((ir: Ir) =>
  memoize(({ operations }: Role['resource']): string[] => {
    const reads = operations.filter(({ action }) => action === 'read' || action === 'list')
    return PathMatcher.of(reads.flatMap(({ tool }) => toolById(ir, tool)?.rules?.mask ?? [])).names
  }),
)

export interface Omission {
  /** Nothing where only the record can tell whether it has such a field. */
  keys?: string[]
  /** A PUT erases what it leaves out, and so does any write of a list. Others may keep it. */
  erases: boolean
}

/** The masked and hidden fields that a write leaves out, as far as its schema tells. */
export function listOmissions(ir: Ir, update: Update): Omission[] {
  const { role } = update
  const names = listMaskedNames(ir)(role.resource)
  const found: Omission[] = []
  function visit(value: unknown, schema: Schema, hidden: HiddenField[], keys: string[], erases: boolean): void {
    const { properties, items } = shapeOf(schema, ir.schemas)
    if (Array.isArray(value)) for (const item of value) visit(item, items ?? {}, hidden, keys, true)
    if (!isRecord(value)) return
    if (keys.length > update.keys.length || mayReplace(role)) {
      const masked = [...properties].filter(
        ([name, field]) =>
          names.includes(foldSpelling(name)) && !isMarked(field, 'readOnly', ir.schemas) && value[name] === undefined,
      )
      for (const [name] of masked) found.push({ keys: [...keys, name], erases })
      for (const { path } of hidden) if (value[path[0] ?? ''] == null) found.push({ keys: [...keys, ...path], erases })
      if (properties.size === 0 && names.length > 0) found.push({ erases })
    }
    for (const [key, inner] of Object.entries(value))
      visit(inner, properties.get(key) ?? {}, enterHidden(hidden, key), [...keys, key], erases)
  }
  if (names.length > 0 || update.hidden.length > 0)
    visit(update.value, update.schema, update.hidden, update.keys, role.action === 'replace')
  return found
}
