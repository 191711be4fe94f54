// Relates between APIs. Paths say nothing there, so only names count: an invoice's `customer_id` leads to the API
// that serves `/customers/{id}`, and a customer leads to what takes a `customerId`.

import {
  apisOf,
  BODY_ARG,
  type Endpoint,
  findRole,
  type Ir,
  idNameOf,
  isReadOnly,
  literalNoun,
  type Relation,
  type Schemas,
  shapeOf,
  stepsOf,
  toNoun,
} from '@x-cli/ir'
import { pointerTo, readMainEntity } from './entities.js'

type Inference = (endpoint: Endpoint) => Relation[]

/** A place in a reply, or an argument, that holds the id of a record. */
interface Id {
  endpoint: Endpoint
  noun: string
  /** A JSON pointer into the reply; or the argument, or `body/<field>`. */
  place: string
}

const MAX_ACROSS = 3
/** An API's own best next steps come first. */
const OWN_FIRST = 3

/** Each API is inferred as if it were alone, and then joined to the others. */
export function inferAcrossApis(ir: Ir, inferWithin: (ir: Ir) => Inference): Inference {
  if (!ir.apis) return inferWithin(ir)
  const within = new Map([...apisOf(ir)].map(([name, api]) => [name, inferWithin(api)]))
  const endpoints = Object.values(ir.endpoints).filter(({ deprecated }) => !deprecated)
  const owners = new Map<string, Set<string | undefined>>()
  for (const endpoint of endpoints) {
    const noun = endpoint.method === 'GET' && stepsOf(endpoint).at(-1)?.isId ? collectionNoun(endpoint) : ''
    if (noun) owners.set(noun, (owners.get(noun) ?? new Set<string | undefined>()).add(endpoint.api))
  }
  const takers = new Map<string, Id[]>()
  const bestFirst = endpoints.toSorted((a, b) => rank(a) - rank(b))
  for (const id of bestFirst.flatMap((endpoint) => idsTaken(endpoint, ir.schemas))) {
    // Where two APIs each have their own customers, an id of one means nothing to the other.
    if (owners.get(id.noun)?.size === 1) takers.get(id.noun)?.push(id) ?? takers.set(id.noun, [id])
  }
  return (endpoint) => {
    const own = within.get(endpoint.api)?.(endpoint) ?? []
    const across = new Map<string, Relation>()
    for (const given of endpoint.method === 'DELETE' ? [] : idsGiven(endpoint, ir)) {
      const others = (takers.get(given.noun) ?? []).filter((taker) => taker.endpoint.api !== endpoint.api)
      for (const { endpoint: target, place } of others.slice(0, MAX_ACROSS)) {
        if (!across.has(target.id)) across.set(target.id, { id: target.id, from: { [place]: [given.place] } })
      }
    }
    return [...own.slice(0, OWN_FIRST), ...[...across.values()].slice(0, MAX_ACROSS), ...own.slice(OWN_FIRST)]
  }
}

const rank = (endpoint: Endpoint): number => (isReadOnly(endpoint) ? 0 : 100) + stepsOf(endpoint).length

/** What the last literal of a path speaks of. */
function collectionNoun(endpoint: Endpoint, end?: number): string {
  const literals = stepsOf(endpoint)
    .slice(0, end)
    .filter(({ param }) => !param)
  return literals.map(({ key }) => literalNoun(key)).findLast(Boolean) ?? ''
}

/** `whose` is the noun of a bare `id`. */
function nounOfId(name: string, whose = ''): string {
  const { entity, key } = idNameOf(name)
  return key !== 'id' && key !== 'uuid' ? '' : entity ? toNoun(entity) : whose
}

/** An operation that needs a second id as well is no next step, since nothing gives that one. */
function idsTaken(endpoint: Endpoint, schemas: Schemas): Id[] {
  const inPath = stepsOf(endpoint).flatMap(({ isId, param }, at) =>
    isId && param ? [{ noun: nounOfId(param.name, collectionNoun(endpoint, at)), place: param.arg }] : [],
  )
  if (inPath.length > 1 || endpoint.method === 'DELETE') return []
  const inQuery = endpoint.params.filter(({ location }) => location === 'query')
  const inBody = endpoint.request_body ? [...shapeOf(endpoint.request_body.schema, schemas).properties.keys()] : []
  const elsewhere = [
    ...inQuery.map(({ name, arg }) => ({ noun: nounOfId(name), place: arg })),
    ...inBody.map((name) => ({ noun: nounOfId(name), place: `${BODY_ARG}/${name}` })),
  ]
  return (inPath.length > 0 ? inPath : elsewhere).filter(({ noun }) => noun).map((id) => ({ ...id, endpoint }))
}

function idsGiven(endpoint: Endpoint, ir: Ir): Id[] {
  const { recordType, pointer } = readMainEntity(findRole(ir, endpoint), ir.schemas)
  const whose = collectionNoun(endpoint)
  return [...recordType.fields.values()]
    .map(({ name }) => ({ endpoint, noun: nounOfId(name, whose), place: pointerTo(pointer, name) }))
    .filter(({ noun }) => noun)
}
