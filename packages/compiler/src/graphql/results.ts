// Where a root field's result holds its record or its page, and what a call must therefore ask for.

import { type Endpoint, foldName, type GraphqlOperation, WRAPPER_NAMES } from '@x-cli/ir'
import { USER_ERRORS } from '@x-cli/wire'
import {
  type GraphQLType,
  getNamedType,
  getNullableType,
  isInterfaceType,
  isLeafType,
  isListType,
  isObjectType,
  isRequiredArgument,
} from 'graphql'
import type { Field, TypeStore } from './types.js'

export interface Result extends Pick<GraphqlOperation, 'usual' | 'always'>, Pick<Endpoint, 'paging' | 'nodes'> {
  record: GraphQLType
  /** The keys that lead to the record, or to the list. */
  wrapper: string[]
  many: boolean
}

/** The fields that can be selected without arguments. */
export function listFields(type: GraphQLType | undefined): Field[] {
  const named = getNamedType(type)
  const fields = isObjectType(named) || isInterfaceType(named) ? Object.values(named.getFields()) : []
  return fields.filter(({ args }) => !args.some(isRequiredArgument))
}

export const findField = (type: GraphQLType | undefined, name: string): Field | undefined =>
  listFields(type).find((field) => field.name === name)

export const isList = (type: GraphQLType): boolean => isListType(getNullableType(type))
export const isLeaf = ({ type }: { type: GraphQLType }): boolean => isLeafType(getNamedType(type))

/** The `errors` of a record, such as an import, are its data. */
export const listErrorFields = (payload: GraphQLType): Field[] =>
  listFields(payload).filter(
    ({ name }) => USER_ERRORS.test(name) && !(name.startsWith('error') && findField(payload, 'id')),
  )

/** A walk tells its items apart by their ids. */
const selectId = (type: GraphQLType, keys: string[]): string[][] => (findField(type, 'id') ? [[...keys, 'id']] : [])

/** Resolvers answer null where they found no record, and false where they did nothing. A switch may answer with its new state. */
export function findBlanks(fields: [key: string, field: Field][]): Pick<GraphqlOperation, 'blanks'> {
  const blanks = fields.flatMap(([key, field]): [string, false | null][] => {
    if (!isLeaf(field)) return [[key, null]]
    const isSwitch =
      /toggle/i.test(field.name) || field.args.some(({ type }) => String(getNullableType(type)) === 'Boolean')
    const isTest = /^(is|has|can|check|verify|validate)(?![a-z])/.test(field.name)
    return String(getNullableType(field.type)) === 'Boolean' && !isSwitch && !isTest ? [[key, false]] : []
  })
  return blanks.length > 0 ? { blanks: Object.fromEntries(blanks) } : {}
}

export function readQueryResult(field: Field): Result {
  const { type, args } = field
  const items = findField(type, 'nodes') ?? findField(findField(type, 'edges')?.type, 'node')
  const info = ['hasNextPage', 'endCursor'].filter((name) => findField(findField(type, 'pageInfo')?.type, name))
  if (items && info.includes('hasNextPage') && !isList(type)) {
    const nodes = items.name === 'nodes' ? ['nodes'] : ['edges', 'node']
    const takes = (name: string): string | undefined => args.find((arg) => arg.name === name)?.name
    const byEdge = !info.includes('endCursor') && findField(findField(type, 'edges')?.type, 'cursor')
    const next = byEdge ? 'edges.*.cursor' : 'pageInfo.endCursor'
    const id = selectId(items.type, nodes)
    return {
      record: items.type,
      wrapper: nodes.slice(0, 1),
      many: true,
      nodes,
      always: [...info.map((name) => ['pageInfo', name]), ...id, ...(byEdge ? [['edges', 'cursor']] : [])],
      paging: { items: nodes[0], more: 'pageInfo.hasNextPage', next, cursor: takes('after'), size: takes('first') },
    }
  }
  const isPage = !isList(type) && !findField(type, 'id')
  const inner = isPage ? listFields(type) : []
  const list = inner.find((each) => isList(each.type) && !isLeaf(each) && WRAPPER_NAMES.includes(foldName(each.name)))
  if (!list)
    return { record: type, wrapper: [], many: isList(type), always: isList(type) ? selectId(type, []) : undefined }
  // What stands beside the items may say whether there are more.
  const beside = inner.filter((each) => isLeaf(each) || /^(pag|meta|info)/i.test(each.name)).map(({ name }) => [name])
  return {
    record: list.type,
    wrapper: [list.name],
    many: true,
    usual: [[list.name]],
    always: [...beside, ...selectId(list.type, [list.name])],
  }
}

/** Relay's mutations answer with a payload, which holds the record beside `clientMutationId` or `userErrors`. */
export function readMutationResult({ name, type }: Field, types: TypeStore): Result {
  const errors = listErrorFields(type)
  const always = errors.map((field) => [field.name])
  const isPayload =
    errors.length > 0 ||
    /(payload|response|result|output)$/i.test(getNamedType(type).name) ||
    findField(type, 'clientMutationId')
  const isRecord = (field: Field): boolean =>
    !isLeaf(field) && !errors.includes(field) && !types.isRoot(field.type) && !/Edge$/.test(field.name)
  const records = isPayload && !findField(type, 'id') ? listFields(type).filter(isRecord) : []
  const named = records
    .filter((field) => foldName(name).includes(foldName(field.name)))
    .sort((a, b) => b.name.length - a.name.length)
  const record = named[0] ?? (records.length === 1 ? records[0] : undefined)
  const usual = (record ? [record] : records).map((field) => [field.name])
  const held = record?.type ?? type
  return { record: held, wrapper: record ? [record.name] : [], many: isList(held), usual, always }
}
