// When a value fits no branch of a union, the caller is told about the branch that it most likely meant.

import { type Schema, type Schemas, shapeOf } from '@x-cli/ir'
import { own } from '@x-cli/util'
import { isGiven } from '@x-cli/wire'
import type { Fault } from './fault.js'
import { isFields } from './values.js'

export interface Attempt {
  branch: Schema
  value: unknown
  faults: Fault[]
}

const isWrongKind = ({ rule, path }: Fault): boolean => rule === 'allowed' && path.length === 0

/** A field with few possible values, such as `kind: 'rail'`, tells branches apart. */
const isWrongTag = ({ rule, path, schema }: Fault): boolean =>
  rule === 'allowed' && path.length === 1 && Boolean(schema.anyOf?.every((option) => option.enum))

/** Lower is nearer, and an earlier number outweighs all later ones. */
function distanceOf({ branch, value, faults }: Attempt, schemas: Schemas): number[] {
  const { properties } = shapeOf(branch, schemas)
  const undeclared = isFields(value) ? Object.keys(value).filter((key) => !properties.has(key)).length : 0
  const isOtherTag = faults.some((fault) => isWrongTag(fault) && fault.schema.anyOf?.[0]?.enum?.length === 1)
  return [Number(faults.some(isWrongKind)), Number(isOtherTag), undeclared, faults.length]
}

const compare = (a: number[], b: number[]): number =>
  a.map((number, index) => number - (b[index] ?? 0)).find((difference) => difference !== 0) ?? 0

/** The nearest first; of equals, the first in the document. */
export function rankAttempts(attempts: Attempt[], schemas: Schemas): (Attempt & { distance: number[] })[] {
  return attempts
    .map((attempt) => ({ ...attempt, distance: distanceOf(attempt, schemas) }))
    .sort((a, b) => compare(a.distance, b.distance))
}

/** The faults of a union, all of whose branches failed. */
export function faultsOfUnion(attempts: Attempt[], schemas: Schemas): Fault[] {
  const ranked = rankAttempts(attempts, schemas)
  const [best] = ranked
  if (!best) return []
  const rivals = ranked.filter(({ distance }) => distance[0] === best.distance[0])
  if (rivals.length === 1) return best.faults
  const shared = sharedRefusal(best, rivals)
  if (shared) return [shared]
  const equals = rivals.filter(({ distance }) => compare(distance.slice(0, 3), best.distance.slice(0, 3)) === 0)
  const lackFields = equals.every(({ faults }) => faults.every(({ rule, path }) => rule === 'required' && !path.length))
  if (equals.length === 1 || !lackFields) return best.faults
  const anyOf = equals.map(({ faults }) => ({ required: faults.flatMap(({ field }) => field ?? []) }))
  return [{ path: [], rule: 'choice', schema: { anyOf }, value: best.value }]
}

/** Where every branch refuses the value's type, or the same tag, one fault lists all that they allow. */
function sharedRefusal(best: Attempt, rivals: Attempt[]): Fault | undefined {
  for (const fault of best.faults.filter((one) => isWrongKind(one) || isWrongTag(one))) {
    const isSame = (other: Fault): boolean => other.rule === 'allowed' && other.path.join() === fault.path.join()
    const same = rivals.map(({ faults }) => faults.find(isSame))
    if (same.includes(undefined)) continue
    return { ...fault, schema: { anyOf: [...new Set(same.flatMap((other) => other?.schema.anyOf ?? []))] } }
  }
  return undefined
}

/** A `oneOf` of bare `required` lists means "this field or that one", so a value that has both is refused. */
export function clashesIn(oneOf: Schema[], value: unknown): Fault[] {
  if (!isFields(value) || !oneOf.every(onlyRequires)) return []
  const met = oneOf.filter(({ required = [] }) => required.every((field) => isGiven(own(value, field))))
  const fields = new Set(met.flatMap(({ required = [] }) => required))
  // One branch may ask for all that the others do, as in `[a]` or `[a, b]`.
  if (met.length < 2 || met.some(({ required = [] }) => required.length === fields.size)) return []
  return [{ path: [], rule: 'clash', schema: { anyOf: met }, value }]
}

const onlyRequires = ({ required, type = 'object', title: _title, description: _text, ...rules }: Schema): boolean =>
  required !== undefined && type.includes('object') && Object.keys(rules).length === 0
