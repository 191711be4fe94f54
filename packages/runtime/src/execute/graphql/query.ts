// What a call of a GraphQL tool sends. From there on it is a request like any other.

import {
  CallError,
  conditionReferences,
  type Endpoint,
  findRuledArgument,
  type GraphqlOperation,
  listSelected,
  planSelection,
  type Schemas,
  type Selected,
  writeSelection,
} from '@x-cli/ir'
import { isRecord, valueAt } from '@x-cli/util'
import { readGraphql, writeGraphql } from '@x-cli/wire'
import { parseSelection } from '../../reply/select.js'
import type { Query } from '../protocols.js'

export function prepareQuery(tool: Endpoint, graphql: GraphqlOperation, select: unknown, schemas: Schemas): Query {
  const createQuery = (selection: string): Query => ({
    language: 'GraphQL',
    write: (parts) => writeGraphql(graphql, selection, parts),
    unwrap: (reply, expected) => readGraphql(graphql, reply, expected),
  })
  if (graphql.document) {
    const ruled = findRuledArgument(tool, graphql.renamed) ?? findRuledArgument(tool, graphql.unbound, 'fixed')
    if (!ruled) return createQuery('')
    const message = `A rule covers "${ruled}", and cannot bind it in ${graphql.name}. Its owner can write "${ruled}: $${ruled}" there. Nothing was sent.`
    throw new CallError('NOT_ALLOWED', message, { rule: findRuledArgument(tool, [ruled], 'fixed') ? 'fixed' : 'hide' })
  }
  const paths = parseSelection(select ?? tool.rules?.select).map(({ segments }) => segments)
  // The verdict on a write and its journal read the usual fields, whatever the caller wants to see.
  const needsUsual = select == null || graphql.type === 'mutation' || tool.rules?.success
  const { success, tenant_fields = [] } = tool.rules ?? {}
  const judged = (success ? conditionReferences(success.condition) : []).flatMap(({ path }) =>
    path[1] === 'body' ? [path.slice(2)] : [],
  )
  const selected = planSelection(tool, [...(needsUsual ? [[], ...judged] : []), ...paths, ...tenant_fields], schemas)
  return {
    ...createQuery(writeSelection(selected)),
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
