// Most edits, such as those of a workflow or of an operation's prose, change nothing that the inference reads.
import type { Ir, Relation, Schema } from '@x-cli/ir'
import { isLookUp } from '@x-cli/ir'
import { inferAcrossApis } from './across-apis.js'
import { inferRelations } from './infer.js'

type Inferred = ReadonlyMap<string, Relation[]>

const inferredIn = new WeakMap<Ir['endpoints'], Inferred>()

/** What is inferred for each operation, by its id. `earlier` is the last build's IR, and changes nothing but the time. */
export function inferredRelations(ir: Ir, earlier?: Ir): Inferred {
  const inferred =
    (earlier && isAlike(evidenceIn(ir), evidenceIn(earlier)) && inferredIn.get(earlier.endpoints)) || inferAll(ir)
  inferredIn.set(ir.endpoints, inferred)
  return inferred
}

function inferAll(ir: Ir): Inferred {
  const infer = inferAcrossApis(ir, inferRelations)
  return new Map(Object.values(ir.endpoints).map((endpoint) => [endpoint.id, infer(endpoint)]))
}

/** All that the inference may read. Of an operation's own prose it asks only whether that makes it a look-up. */
const evidenceIn = ({ endpoints, schemas, apis }: Ir): object => [
  Object.keys(apis ?? {}),
  Object.values(endpoints).map((endpoint) => ({ ...endpoint, summary: null, description: isLookUp(endpoint) })),
  schemas,
]

/** Equal, also in the order of keys and in which parts are one object: operations that share a reply give one kind of record. */
function isAlike(first: object, second: object): boolean {
  const [twins, taken] = [new Map<object, object>(), new Set<object>()]
  const compare = (one: unknown, other: unknown): boolean => {
    if (typeof one !== 'object' || typeof other !== 'object' || !one || !other) return Object.is(one, other)
    if (Array.isArray(one))
      return Array.isArray(other) && one.length === other.length && one.every((item, at) => compare(item, other[at]))
    if (Array.isArray(other)) return false
    if (mayBeRecord(one)) {
      if (twins.has(one) || taken.has(other)) return twins.get(one) === other
      twins.set(one, other)
      taken.add(other)
    }
    const keys = Object.keys(one) as (keyof object)[]
    const otherKeys = Object.keys(other)
    return (
      keys.length === otherKeys.length &&
      keys.every((key, at) => key === otherKeys[at] && compare(one[key], other[key]))
    )
  }
  return compare(first, second)
}

const mayBeRecord = ({ properties, $ref, allOf, anyOf, oneOf }: Schema): boolean =>
  !!(properties ?? $ref ?? allOf ?? anyOf ?? oneOf)
