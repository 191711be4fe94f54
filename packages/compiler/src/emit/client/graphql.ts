// A client has no schema at run time, so a root field always asks for its usual fields, and is typed as just those.

import {
  type Endpoint,
  type GraphqlOperation,
  type Ir,
  literal,
  mapEndpoints,
  planSelection,
  type Schema,
  type Selected,
  type SelectedFields,
  TYPENAME,
  withSignature,
  writeSelection,
} from '@x-cli/ir'

type ClientOperation = GraphqlOperation & { selection?: string }

export function withUsualSelections(ir: Ir): Ir {
  if (!Object.values(ir.endpoints).some(({ graphql }) => graphql)) return ir
  return mapEndpoints<Endpoint, Endpoint, Ir>(ir, (endpoint) => {
    if (!endpoint.graphql || endpoint.graphql.document) return endpoint
    const selected = planSelection(endpoint, [], ir.schemas)
    const graphql: ClientOperation = { ...endpoint.graphql, selection: writeSelection(selected) }
    const responses = endpoint.responses.map((response) => ({ ...response, schema: describeSelected(selected) }))
    return withSignature({ ...endpoint, graphql, responses })
  })
}

function describeSelected({ schema, fields, members = new Map() }: Selected): Schema {
  if (!fields) return schema
  function describeObject(own: SelectedFields = new Map(), typename?: string): Schema {
    const entries = [...(fields ?? []), ...own].map(([name, field]) => [name, describeSelected(field)])
    const properties = { ...Object.fromEntries(entries), ...(typename && { [TYPENAME]: { const: typename } }) }
    return { type: 'object', properties, required: Object.keys(properties) }
  }
  const isNarrowed = [...members.values()].some((own) => own.size > 0)
  const named = isNarrowed ? { anyOf: [...members].map(([name, own]) => describeObject(own, name)) } : describeObject()
  function replaceNamed({ $ref, ...outer }: Schema): Schema {
    if ($ref) return { ...outer, ...named }
    if (outer.items) return { ...outer, items: replaceNamed(outer.items) }
    return outer.anyOf ? { ...outer, anyOf: outer.anyOf.map(replaceNamed) } : outer
  }
  return replaceNamed(schema)
}

/** The further members of an operation's literal. */
export function renderGraphql({ type, name, types, document, selection = '' }: ClientOperation): string {
  const [request, kind] = [literal({ type, name, types, document }), literal({ type, name, document: document && ' ' })]
  const wrap = `(parts) => writeGraphql(${request}, ${literal(selection)}, parts)`
  return `,"graphql":${kind},"wrap":${wrap},"unwrap":(reply, expected) => readGraphql(${kind}, reply, expected)`
}
