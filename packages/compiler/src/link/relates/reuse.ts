// Most edits, such as those of a workflow or of an operation's prose, change nothing that the inference reads.
import type { Ir, Relation } from '@x-cli/ir'
import { isUnchanged } from '../../watch/unchanged.js'
import { inferAcrossApis } from './across-apis.js'
import { inferRelations } from './infer.js'

type Inferred = ReadonlyMap<string, Relation[]>

const inferredIn = new WeakMap<Ir['endpoints'], Inferred>()

/** What is inferred for each operation, by its id. `earlier` is the last build's IR, and changes nothing but the time. */
export function inferredRelations(ir: Ir, earlier?: Ir): Inferred {
  const inferred =
    (earlier && isUnchanged(evidenceIn(ir), evidenceIn(earlier)) && inferredIn.get(earlier.endpoints)) || inferAll(ir)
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
