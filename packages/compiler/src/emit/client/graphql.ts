// A client has no schema at run time, so a root field always asks for its usual fields, and is typed as just those.

import {
  describeSelected,
  type Endpoint,
  type GraphqlOperation,
  type Ir,
  literal,
  mapEndpoints,
  planSelection,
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

/** The further members of an operation's literal. */
export function renderGraphql({ type, name, types, document, blanks, selection = '' }: ClientOperation): string {
  const [request, kind] = [
    literal({ type, name, types, document }),
    literal({ type, name, document: document && ' ', blanks }),
  ]
  const wrap = `(parts) => writeGraphql(${request}, ${literal(selection)}, parts)`
  return `,"graphql":${kind},"wrap":${wrap},"unwrap":(reply, expected) => readGraphql(${kind}, reply, expected)`
}
