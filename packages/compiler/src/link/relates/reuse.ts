// Most edits, such as those of a workflow or of an operation's or a reply's prose, change nothing that is inferred.
import { type Ir, type Relation, refTo } from '@x-cli/ir'
import { memoize } from '@x-cli/util'
import { isUnchanged } from '../../watch/unchanged.js'
import { inferAcrossApis } from './across-apis.js'
import { inferRelations } from './infer.js'

type Inferred = ReadonlyMap<string, Relation[]>

const inferredIn = new WeakMap<Ir['endpoints'], Inferred>()

/** What is inferred for each operation, by its id. `earlier` is the last build's IR, and changes nothing but the time. */
export function inferredRelations(ir: Ir, earlier?: Ir): Inferred {
  const isSame = earlier && isUnchanged(evidenceIn(ir), evidenceIn(earlier), (part) => !listRequestParts(ir).has(part))
  const inferred = (isSame && inferredIn.get(earlier.endpoints)) || inferAll(ir)
  inferredIn.set(ir.endpoints, inferred)
  return inferred
}

function inferAll(ir: Ir): Inferred {
  const infer = inferAcrossApis(ir, inferRelations)
  return new Map(Object.values(ir.endpoints).map((endpoint) => [endpoint.id, infer(endpoint)]))
}

/** All that the inference may read. An operation's prose counts only through its effect, and `input` repeats its parameters. */
const evidenceIn = ({ endpoints, schemas, apis, resources }: Ir): object => [
  Object.keys(apis ?? {}),
  Object.values(endpoints).map((endpoint) => ({ ...endpoint, summary: null, description: null, input: null })),
  schemas,
  resources,
]

/** Each object that a request holds or refers to. Only their descriptions can say whose id an argument is. */
const listRequestParts = memoize(({ endpoints, schemas }: Ir): Set<object> => {
  const targets = new Map<unknown, object>(Object.entries(schemas).map(([name, schema]) => [refTo(name), schema]))
  const parts = new Set<object>(Object.values(endpoints).map(({ responses, output, ...request }) => request))
  for (const part of parts) {
    for (const [key, value] of Object.entries(part)) {
      const inner = (key === '$ref' && targets.get(value)) || value
      if (typeof inner === 'object' && inner) parts.add(inner)
    }
  }
  return parts
})
