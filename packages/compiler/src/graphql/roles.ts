// What a root field does to which type of record. When in doubt it is an action, which undo leaves alone.

import { type Effect, type Endpoint, foldName, wordsOf } from '@x-cli/ir'
import { memoize } from '@x-cli/util'
import { type GraphQLNamedType, type GraphQLSchema, getNamedType, isObjectType, isRequiredArgument } from 'graphql'
import { findField, isLeaf, isList, listFields, type Result } from './results.js'
import { type Field, type Input, listInputFields } from './types.js'

type Role = NonNullable<Endpoint['role']>

/** An argument, or a field of one. */
interface Place {
  keys: string[]
  input: Input
}

const SETS = /^(update|edit|change|set|rename|patch|modify)$/
const CREATES = /^(create|add|insert)$/

/** With their folded names. */
const listObjectTypes = memoize((schema: GraphQLSchema) =>
  Object.values(schema.getTypeMap())
    .filter(isObjectType)
    .map((type) => ({ name: foldName(type.name), type })),
)

export function findQueryRole({ args }: Field, result: Result): Role {
  const record = getNamedType(result.record)
  if (result.many) return { ...describeResult(record, result), action: 'list' }
  const required = args.filter(isRequiredArgument)
  const id = required.length <= 1 ? findId(required.length > 0 ? required : args, record) : undefined
  // One that no id picks, such as `viewer`, is a resource of its own.
  return id ? { ...describeResult(record, result), action: 'read', ...id } : { action: 'read' }
}

export function findMutationRole(field: Field, result: Result, effect: Effect, schema: GraphQLSchema): Role {
  const words = wordsOf(field.name)
  const says = (verbs: RegExp): boolean => [words[0], words.at(-1)].some((word = '') => verbs.test(word))
  const given = getNamedType(result.record)
  // A delete often answers with a flag, so its name tells the type.
  const names = [words.slice(1).join(''), words.slice(0, -1).join('')]
  const named = effect === 'delete' ? listObjectTypes(schema).find(({ name }) => names.includes(name)) : undefined
  const record = named?.type ?? given
  // `addLabel` and `deleteAvatar` may answer with the record that they belong to.
  const rest = words.filter((word) => !CREATES.test(word) && !/^(delete|remove|destroy|one)$/.test(word)).join('')
  const isOwn = new RegExp(`^${foldName(record.name)}s?(by.*)?$`).test(rest)
  const id = findId(field.args, record)
  const about = describeResult(record, result)
  const fields_arg = findFieldsArgument(field.args, record, id?.id_arg)
  if (result.many) return { ...about, action: 'run' }
  if (effect === 'delete') return { ...about, ...(id && isOwn ? { action: 'delete', ...id } : { action: 'run' }) }
  if (says(CREATES) && isOwn) return { ...about, action: 'create', fields_arg }
  return says(SETS) && id && fields_arg
    ? { ...about, action: 'change', ...id, fields_arg }
    : { ...about, action: 'run' }
}

const describeResult = ({ name }: GraphQLNamedType, { wrapper, many }: Result): Omit<Role, 'action'> => ({
  record: name,
  ...(wrapper.length > 0 && { wrapper }),
  ...(many && { many }),
})

const listPlaces = (inputs: readonly Input[], outer: string[] = []): Place[] =>
  inputs.filter(({ type }) => !isList(type)).map((input) => ({ keys: [...outer, input.name], input }))

/** An argument such as `id` or `postId`, or that field of `input`, `where` or Hasura's `pk_columns`. */
function findId(args: readonly Input[], record: GraphQLNamedType): Pick<Role, 'id_arg' | 'id_field'> | undefined {
  const outer = listPlaces(args)
  const holders = outer.filter(({ input }) => /^(input|where|pk_columns)$/.test(input.name))
  const places = [...outer, ...holders.flatMap(({ keys, input }) => listPlaces(listInputFields(input), keys))]
  for (const { keys, input } of places.filter((place) => isLeaf(place.input))) {
    const isOwnId = foldName(input.name) === `${foldName(record.name)}id`
    const field = /^(_?id|nodeId|rowId|uuid)$/.test(input.name) || isOwnId ? findField(record, input.name) : undefined
    const id = field ?? (isOwnId ? findField(record, 'id') : undefined)
    if (id) return { id_arg: keys, id_field: id.name }
  }
  return undefined
}

/** The object that has most of the record's fields: the arguments themselves, `input`, or `input.taskPatch`. */
function findFieldsArgument(args: readonly Input[], record: GraphQLNamedType, id: string[] = []): string[] | undefined {
  const own = new Set(listFields(record).map(({ name }) => name))
  const holders = [{ keys: [] as string[], inputs: args }]
  for (const { keys, inputs } of holders) {
    // Hasura's `_inc` and `_append` have the record's fields too, and do not set them.
    const inner = listPlaces(inputs, keys).filter(({ input }) => !/^(where|_(?!set$).*)$/.test(input.name))
    if (keys.length < 2) holders.push(...inner.map((place) => ({ ...place, inputs: listInputFields(place.input) })))
  }
  const counts = holders.map(
    ({ keys, inputs }) =>
      inputs.filter((input) => own.has(input.name) && isLeaf(input) && [...keys, input.name].join() !== id.join())
        .length,
  )
  const most = Math.max(...counts)
  return most > 0 ? holders[counts.indexOf(most)]?.keys : undefined
}
