// GraphQL's types as JSON Schemas. Each named type is stored once, so cycles cost nothing.

import { type Param, refTo, type Schema, type Schemas, TYPENAME } from '@x-cli/ir'
import { setOwn } from '@x-cli/util'
import {
  type GraphQLArgument,
  type GraphQLField,
  type GraphQLNamedType,
  type GraphQLSchema,
  type GraphQLType,
  getNamedType,
  isAbstractType,
  isEnumType,
  isInputObjectType,
  isListType,
  isNonNullType,
  isRequiredArgument,
  isScalarType,
  isUnionType,
} from 'graphql'

export type Field = GraphQLField<unknown, unknown>
export type Input = Pick<GraphQLArgument, 'name' | 'type'> &
  Partial<Pick<GraphQLArgument, 'description' | 'defaultValue' | 'deprecationReason'>>

const BUILT_IN = new Map<string, Schema>([
  ['String', { type: 'string' }],
  ['ID', { type: 'string' }],
  ['Int', { type: 'integer' }],
  ['Float', { type: 'number' }],
  ['Boolean', { type: 'boolean' }],
])
/** Any other custom scalar may be any JSON value: some servers send a Date as a number. */
const TEXT_SCALARS = /^(cursor|uuid|ur[il]|html|email(address)?)$/i
const PAGING_ARGUMENTS = ['first', 'last', 'before', 'after']

const isRequired = (input: Input): boolean => isNonNullType(input.type) && input.defaultValue === undefined

export const listInputFields = ({ type }: Input): Input[] => {
  const named = getNamedType(type)
  return isInputObjectType(named) ? Object.values(named.getFields()) : []
}

/** A field's arguments and the fields of those, which is where a rule such as `fixed: { tenantId }` may apply. */
export const listArguments = ({ args }: Field): Input[] =>
  args.filter(({ name }) => !PAGING_ARGUMENTS.includes(name)).flatMap((arg) => [arg, ...listInputFields(arg)])

export function describe({
  description,
  deprecationReason,
}: Pick<Input, 'description' | 'deprecationReason'>): string | null {
  return (
    [description?.trim(), deprecationReason && `Deprecated: ${deprecationReason}`].filter(Boolean).join('\n') || null
  )
}

export class TypeStore {
  readonly schema: GraphQLSchema
  readonly #used = new Set<GraphQLNamedType>()
  readonly #schemas: Schemas = {}

  constructor(schema: GraphQLSchema) {
    this.schema = schema
  }

  /** Through a field that gives the root again, as PostGraphile's `query` does, a call would pass by every rule. */
  isRoot(type: GraphQLType): boolean {
    const named = getNamedType(type)
    return named === this.schema.getQueryType() || named === this.schema.getMutationType()
  }

  /** `named` stands in for the named type, inside its lists. */
  convert(type: GraphQLType, named?: Schema): Schema {
    const inner = isNonNullType(type) ? type.ofType : type
    const solid: Schema = isListType(inner)
      ? { type: 'array', items: this.convert(inner.ofType, named) }
      : (named ?? this.#refer(inner as GraphQLNamedType))
    if (isNonNullType(type)) return solid
    return solid.type ? { ...solid, type: [solid.type, 'null' as const].flat() } : { anyOf: [solid, { type: 'null' }] }
  }

  convertVariable(input: Input): Param {
    const { description = null, deprecated, ...schema } = this.#convertMember(input)
    const { name } = input
    const param: Param = { name, arg: name, location: 'variable', required: isRequired(input), description, schema }
    return deprecated ? { ...param, deprecated } : param
  }

  /** All that has been referred to so far. */
  finish(): Schemas {
    for (const type of this.#used) {
      if (Object.hasOwn(this.#schemas, type.name)) continue
      const description = describe(type)
      setOwn(this.#schemas, type.name, { ...(description && { description }), ...this.#define(type) })
    }
    return this.#schemas
  }

  #refer(type: GraphQLNamedType): Schema {
    const builtIn = BUILT_IN.get(type.name)
    if (!builtIn) this.#used.add(type)
    return builtIn ? { ...builtIn } : { $ref: refTo(type.name) }
  }

  #convertMember(member: Input | Field): Schema {
    const description = describe(member)
    const isGivenId = !('args' in member) && getNamedType(member.type).name === 'ID'
    const schema = {
      ...this.convert(member.type, isGivenId ? { type: ['string', 'integer'] } : undefined),
      ...(description && { description }),
    }
    if (member.deprecationReason) schema.deprecated = true
    if (!('args' in member))
      return member.defaultValue === undefined ? schema : { ...schema, default: structuredClone(member.defaultValue) }
    const needed = member.args.filter(isRequiredArgument).map(({ name }) => `${name}!`)
    const names = [...new Set([...needed, ...listArguments(member).map(({ name }) => name)])]
    return names.length > 0 ? { ...schema, 'x-arguments': names } : schema
  }

  #define(type: GraphQLNamedType): Schema {
    if (isScalarType(type)) return TEXT_SCALARS.test(type.name) ? { type: 'string' } : {}
    if (isEnumType(type)) {
      const meanings = type.getValues().flatMap((value) => (describe(value) ? [[value.name, describe(value)]] : []))
      const values: Schema = { type: 'string', enum: type.getValues().map(({ name }) => name) }
      return meanings.length > 0 ? { ...values, 'x-meanings': Object.fromEntries(meanings) } : values
    }
    const members = isAbstractType(type) ? this.schema.getPossibleTypes(type).filter((each) => !this.isRoot(each)) : []
    const anyOf = members.length > 0 && { anyOf: members.map((member) => this.#refer(member)) }
    if (isUnionType(type)) return anyOf || { type: 'object', properties: {} }
    const fields = Object.values<Input | Field>(type.getFields()).filter((field) => !this.isRoot(field.type))
    const properties = Object.fromEntries(fields.map((field) => [field.name, this.#convertMember(field)]))
    if (!isInputObjectType(type)) {
      const typename = this.#isMember(type) && { [TYPENAME]: { const: type.name } }
      return { type: 'object', properties: { ...properties, ...typename }, ...anyOf }
    }
    const required = (fields as Input[]).filter(isRequired).map(({ name }) => name)
    const counts = type.isOneOf && { minProperties: 1, maxProperties: 1 }
    return {
      type: 'object',
      properties,
      ...(required.length > 0 && { required }),
      ...counts,
      additionalProperties: false,
    }
  }

  #members: Set<GraphQLNamedType> | undefined

  #isMember(type: GraphQLNamedType): boolean {
    const { schema } = this
    this.#members ??= new Set(
      Object.values(schema.getTypeMap()).flatMap((each) => (isAbstractType(each) ? schema.getPossibleTypes(each) : [])),
    )
    return this.#members.has(type)
  }
}
