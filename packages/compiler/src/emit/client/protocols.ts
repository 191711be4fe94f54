// What a client needs for each protocol that an endpoint may speak on top of HTTP.

import {
  describeSelected,
  type Endpoint,
  type Ir,
  literal,
  mapEndpoints,
  type Protocol,
  planSelection,
  withSignature,
  writeSelection,
} from '@x-cli/ir'
import graphqlModel from '../../../../ir/src/graphql/model.ts?raw'
import graphqlPaging from '../../../../runtime/src/execute/graphql/client.ts?line'
import graphql from '../../../../wire/src/graphql.ts?raw'
import { join, pick } from './runtime.js'

type ClientProtocol = Protocol & { selection?: string }

interface Support {
  /** Only a client with such an endpoint carries these modules. */
  sources: string[]
  /** The bundle that walks its listings. */
  paging: string
  /** The members `wrap` and `unwrap` of an operation's literal. */
  render(protocol: ClientProtocol): string
}

const PROTOCOLS: Record<Protocol['kind'], Support> = {
  graphql: {
    sources: [pick(graphqlModel, ['GraphqlRequest']), graphql],
    paging: graphqlPaging,
    render({ type, name, types, document, blanks, selection = '' }) {
      const wrap = `writeGraphql(${literal({ type, name, types, document })}, ${literal(selection)}, parts)`
      const unwrap = `readGraphql(${literal({ type, name, document: document && ' ', blanks })}, reply, expected)`
      return `"wrap":(parts) => ${wrap},"unwrap":(reply, expected) => ${unwrap}`
    },
  },
}

export const renderProtocol = ({ protocol }: Endpoint): string =>
  protocol ? `,"protocol":${literal({ kind: protocol.kind })},${PROTOCOLS[protocol.kind].render(protocol)}` : ''

/** A client has the endpoints of one API, so they all speak the same protocol, or none. */
export const findProtocolPaging = ({ protocol }: Endpoint): string | undefined =>
  protocol && PROTOCOLS[protocol.kind].paging

export const renderProtocolRuntimes = (endpoints: Endpoint[]): string =>
  [...new Set(endpoints.flatMap(({ protocol }) => protocol?.kind ?? []))]
    .map((kind) => `\n${join(PROTOCOLS[kind].sources, [])}\n`)
    .join('')

/** A client has no schema at run time, so it always asks for the usual fields, and is typed as just those. */
export function withUsualSelections(ir: Ir): Ir {
  if (!Object.values(ir.endpoints).some(({ selected_by }) => selected_by)) return ir
  return mapEndpoints<Endpoint, Endpoint, Ir>(ir, (endpoint) => {
    if (!endpoint.protocol || endpoint.selected_by !== 'caller') return endpoint
    const selected = planSelection(endpoint, [], ir.schemas)
    const protocol: ClientProtocol = { ...endpoint.protocol, selection: writeSelection(selected) }
    const responses = endpoint.responses.map((response) => ({ ...response, schema: describeSelected(selected) }))
    return withSignature({ ...endpoint, protocol, responses })
  })
}
