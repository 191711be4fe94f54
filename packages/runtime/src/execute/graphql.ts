// What a call of a GraphQL tool sends. From there on it is a request like any other.

import {
  CallError,
  conditionReferences,
  type Endpoint,
  findRuledArgument,
  type GraphqlOperation,
  listSelected,
  planSelection,
  type RequestParts,
  type Schemas,
  type Selected,
  writeSelection,
} from '@x-cli/ir'
import { isRecord, valueAt } from '@x-cli/util'
import { writeGraphql } from '@x-cli/wire'
import type { Reply } from '../core/types.js'
import { parseSelection } from '../reply/select.js'

export interface Query {
  write(parts: RequestParts): RequestParts
  /** Says so where a connection inside the reply has more pages. */
  check(reply: Reply): Reply
}

export function prepareQuery(tool: Endpoint, graphql: GraphqlOperation, select: unknown, schemas: Schemas): Query {
  if (graphql.document) {
    const ruled = findRuledArgument(tool, graphql.renamed) ?? findRuledArgument(tool, graphql.unbound, 'fixed')
    if (!ruled) return { write: (parts) => writeGraphql(graphql, '', parts), check: (reply) => reply }
    const message = `A rule covers "${ruled}", and cannot bind it in ${graphql.name}. Its owner can write "${ruled}: $${ruled}" there. Nothing was sent.`
    throw new CallError('NOT_ALLOWED', message, { rule: findRuledArgument(tool, [ruled], 'fixed') ? 'fixed' : 'hide' })
  }
  const paths = parseSelection(select ?? tool.rules?.select).map(({ segments }) => segments)
  // The verdict on a write and its journal read the usual fields, whatever the caller wants to see.
  const needsUsual = select == null || graphql.type === 'mutation' || tool.rules?.success
  const { success } = tool.rules ?? {}
  const judged = (success ? conditionReferences(success.condition) : []).flatMap(({ path }) =>
    path[1] === 'body' ? [path.slice(2)] : [],
  )
  const selected = planSelection(tool, needsUsual ? [[], ...judged, ...paths] : paths, schemas)
  const text = writeSelection(selected)
  return {
    write: (parts) => writeGraphql(graphql, text, parts),
    check(reply) {
      const cut = reply.fault ? undefined : findCut(selected, reply.body)?.join('.')
      if (!cut) return reply
      const truncated = `${cut} holds only its first page. Read it with a tool of its own, or select ${cut}.pageInfo to accept that.`
      return { ...reply, truncated }
    },
  }
}

function findCut(selected: Selected, value: unknown): string[] | undefined {
  if (!selected.fields) return undefined
  if (Array.isArray(value)) return value.map((item) => findCut(selected, item)).find(Boolean)
  if (selected.mayBeCut && valueAt(value, ['pageInfo', 'hasNextPage']) === true) return []
  for (const [name, inner] of Object.entries(isRecord(value) ? value : {})) {
    const cut = listSelected(selected, name)
      .map((field) => findCut(field, inner))
      .find(Boolean)
    if (cut) return [name, ...cut]
  }
  return undefined
}
