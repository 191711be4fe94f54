// The team's own queries and mutations, each a tool that sends its text as it was written.

import { combineEffects, type Endpoint, type GraphqlOperation, inferWriteEffect } from '@x-cli/ir'
import {
  type DocumentNode,
  type ExecutableDefinitionNode,
  type GraphQLInputType,
  type GraphQLObjectType,
  Kind,
  NoUnusedFragmentsRule,
  type OperationDefinitionNode,
  print,
  separateOperations,
  specifiedRules,
  TokenKind,
  typeFromAST,
  validate,
  valueFromASTUntyped,
} from 'graphql'
import type { Reporter } from '../problems/problem.js'
import { listBindings } from './bindings.js'
import { locateError, locateNode } from './load.js'
import { findBlanks, listErrorFields, readQueryResult } from './results.js'
import { type Chosen, readSelections } from './selections.js'
import { type Listed, outlineTool } from './tools.js'
import type { TypeStore } from './types.js'

const RULES = specifiedRules.filter((rule) => rule !== NoUnusedFragmentsRule)

export function listOperations(
  definitions: ExecutableDefinitionNode[],
  types: TypeStore,
  reporter: Reporter,
): Listed[] {
  if (definitions.length === 0) return []
  const all: DocumentNode = { kind: Kind.DOCUMENT, definitions }
  const errors = validate(types.schema, all, RULES)
  for (const error of errors) reporter.error('invalid-operation', error.message, locateError(error))
  if (errors.length > 0) return []
  const documents = separateOperations(all)
  return definitions.flatMap((node) => {
    if (node.kind !== Kind.OPERATION_DEFINITION) return []
    const [root, where] = [types.schema.getRootType(node.operation), locateNode(node)]
    const document = node.name && documents[node.name.value]
    if (node.operation === 'subscription') reporter.warn('subscription', 'A subscription is no tool.', where)
    else if (!root) reporter.error('invalid-operation', `The schema has no ${node.operation} type.`, where)
    else if (!document) reporter.error('invalid-operation', 'Give this operation a name, for its tool.', where)
    else return listOperation(node, document, root, types, reporter)
    return []
  })
}

function listOperation(
  node: OperationDefinitionNode,
  document: DocumentNode,
  root: GraphQLObjectType,
  types: TypeStore,
  reporter: Reporter,
): Listed {
  const [type, name] = [node.operation as GraphqlOperation['type'], node.name?.value as string]
  const { output, chosen } = readSelections(node, document, root, types)
  const roots = chosen.filter(({ keys }) => keys.length === 1)
  const effect =
    type === 'query' ? 'read' : combineEffects(roots.map(({ names }) => inferWriteEffect(names, null))).effect
  if (type === 'mutation') for (const each of roots) checkErrorsSelected(each, chosen, reporter)
  const description = readComment(node) ?? (roots.length === 1 ? roots[0]?.field.description : undefined) ?? null
  const params = (node.variableDefinitions ?? []).map(({ variable, type: written, defaultValue }) => ({
    name: variable.name.value,
    type: typeFromAST(types.schema, written) as GraphQLInputType,
    defaultValue: defaultValue && valueFromASTUntyped(defaultValue),
  }))
  const selected = chosen.map(({ keys, names, holders }) => ({ keys, names, holders }))
  const paging = type === 'query' && findPaging(chosen)
  const blanks = type === 'mutation' && findBlanks(roots.map(({ keys, field }) => [keys.join(), field]))
  return {
    endpoint: outlineTool(type, { id: name, description, deprecated: false, effect }),
    where: locateNode(node),
    read: () => ({
      params: params.map((param) => types.convertVariable(param)),
      output,
      protocol: { kind: 'graphql', type, name, document: print(document), ...listBindings(chosen), ...blanks },
      selected_by: 'author',
      selected,
      ...paging,
    }),
  }
}

/** The comment lines just above an operation are its description. */
function readComment({ loc }: OperationDefinitionNode): string | undefined {
  const lines: string[] = []
  for (let at = loc?.startToken; at?.prev?.kind === TokenKind.COMMENT && at.prev.line === at.line - 1; at = at.prev)
    if (!/^import\s/.test(at.prev.value)) lines.unshift(at.prev.value.trim())
  return lines.join('\n') || undefined
}

/** Without them, a mutation that was refused would count as done. */
function checkErrorsSelected({ keys: [key], field, node }: Chosen, chosen: Chosen[], reporter: Reporter): void {
  const names = listErrorFields(field.type).map(({ name }) => name)
  const isSelected = chosen.some(
    ({ keys }) => keys.length === 2 && keys[0] === key && names.includes(keys[1] as string),
  )
  if (names.length === 0 || isSelected) return
  const message = `Select ${names[0]} of ${field.name}, under that name. Without it, a refusal would look like a success.`
  reporter.error('invalid-operation', message, locateNode(node))
}

/** Of the one connection whose `after` is a variable, or else of the operation's only connection. */
function findPaging(chosen: Chosen[]): Pick<Endpoint, 'paging' | 'nodes' | 'role'> | undefined {
  const findVariable = ({ node }: Chosen, name: string): string | undefined => {
    const value = node.arguments?.find((argument) => argument.name.value === name)?.value
    return value?.kind === Kind.VARIABLE ? value.name.value : undefined
  }
  const connections = chosen.filter(({ field, isInList }) => !isInList && readQueryResult(field).nodes)
  const paged = connections.filter((each) => findVariable(each, 'after'))
  const [connection, ...others] = paged.length > 0 ? paged : connections
  if (!connection || others.length > 0) return undefined
  const find = (...names: string[]): string[] | undefined =>
    chosen.find(
      (each) =>
        each.names.join() === [...connection.names, ...names].join() &&
        connection.keys.every((key, at) => each.keys[at] === key),
    )?.keys
  const [items, more, next] = [
    find('nodes') ?? find('edges'),
    find('pageInfo', 'hasNextPage'),
    find('pageInfo', 'endCursor'),
  ]
  if (!items) return undefined
  const [cursor, size] = [findVariable(connection, 'after'), findVariable(connection, 'first')]
  return {
    paging: { items: items.join('.'), more: more?.join('.'), next: next?.join('.'), cursor, size },
    nodes: find('nodes') ?? find('edges', 'node') ?? items,
    role: { action: 'list', wrapper: items, many: true },
  }
}
