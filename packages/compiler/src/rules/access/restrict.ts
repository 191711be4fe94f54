import {
  argumentLabel,
  BODY_ARG,
  type JsonType,
  jsonTypeOf,
  kindTraits,
  listEnumValues,
  mapSubschemas,
  type Restriction,
  type Schema,
  type Schemas,
  shapeOf,
  splitRulePath,
  type Tool,
} from '@x-cli/ir'
import { didYouMean, isEqual } from '@x-cli/util'
import type { Reporter } from '../../problems/problem.js'
import { fieldPaths, findArguments } from '../find-argument.js'
import { nameOf, type Statement } from '../statement.js'
import { findPlaces } from './arguments.js'

const SEARCHED_DEPTH = 4

const KEYWORDS_BY_TYPE: [JsonType, RegExp][] = [
  ['number', /^((exclusiveM|m)(in|ax)imum|multipleOf)$/],
  ['string', /^((min|max)Length|pattern)$/],
  ['array', /^(items|(min|max|unique)Items|contains)$/],
  ['object', /^(properties|(min|max|additional)Properties|propertyNames|required)$/],
]

/** Reads `restrict` for one tool after another, and in the end reports the arguments that none has. */
export class Restrictions {
  readonly #schemas: Schemas
  readonly #reporter: Reporter
  /** The tools that a statement was read for, and the arguments that they have. A statement's copies share its `place`. */
  readonly #uses = new Map<Statement['place'], { statement: Statement; found: Set<string>; tools: Tool[] }>()

  constructor(schemas: Schemas, reporter: Reporter) {
    this.#schemas = schemas
    this.#reporter = reporter
  }

  /** `all` are the statements in force for the tool. */
  read(tool: Tool, statement: Statement, all: Statement[]): Restriction[] {
    const use = this.#uses.get(statement.place) ?? { statement, found: new Set(), tools: [] }
    this.#uses.set(statement.place, use)
    use.tools.push(tool)
    return Object.entries(statement.rules.restrict || {}).flatMap(([name, written]): Restriction[] => {
      const fail = (message: string): void =>
        this.#reporter.error('invalid-rule', `In "restrict": ${message}`, statement.place('restrict', name))
      const schema = withImpliedTypes(written)
      const places = findPlaces(tool, name, this.#schemas)
      if (places.length === 0) return statement.isExact ? [] : this.#guardLacking(tool, name, schema, all, fail)
      use.found.add(name)
      return places.map(({ path, schema: declared }, index) => {
        const fault = findMismatch(schema, declared, this.#schemas)
        if (fault) fail(`"${name}" of ${nameOf(tool)} ${fault}`)
        // `not` alone would let a list that holds the forbidden value pass.
        const types = schema.type || schema.enum || 'const' in schema ? [] : [...shapeOf(declared, this.#schemas).types]
        return {
          path,
          schema: { ...(types.length > 0 && { type: types }), ...schema },
          ...(index > 0 && { if_given: true }),
        }
      })
    })
  }

  reportUnused(): void {
    for (const { statement, found, tools } of this.#uses.values()) {
      for (const name of Object.keys(statement.rules.restrict || {}).filter((each) => !found.has(each))) {
        const subject =
          tools.length === 1 ? `${nameOf(tools[0] as Tool)} has no` : `No tool that "${statement.key}" matches has the`
        const paths = new Set(tools.flatMap(({ input }) => fieldPaths(input, this.#schemas, SEARCHED_DEPTH)))
        const message = `In "restrict": ${subject} argument "${name}".${didYouMean(name, paths)}`
        this.#reporter.error('unknown-field', message, statement.place('restrict', name))
      }
    }
  }

  /** A pattern also matches tools without the argument. It passes over those that have no other way to take the value. */
  #guardLacking(
    tool: Tool,
    name: string,
    schema: Schema,
    all: Statement[],
    fail: (message: string) => void,
  ): Restriction[] {
    const { request, calls } = kindTraits(tool)
    // A workflow is bound through its calls.
    if (calls) return []
    const keys = splitRulePath(name)
    const isInBody = keys[0] === BODY_ARG
    // A listing's filter on an amount is no amount that is written.
    const similar = isInBody && tool.effect === 'read' ? [] : findArguments(tool, keys.at(-1) ?? '', this.#schemas)
    const restricted = all
      .flatMap(({ rules }) => Object.keys(rules.restrict || {}))
      .flatMap((each) => findArguments(tool, each, this.#schemas))
    const open = similar.find(
      ({ key, readOnly }) => !readOnly && !restricted.some((each) => each.isDirect && each.key === key),
    )
    const other = open && argumentLabel(open.argument)
    const isPatch = /json-patch/i.test(request?.request_body?.content_type ?? '')
    if (other ?? isPatch) {
      const cure = other ? 'Under its name, restrict that, or write' : 'Exclude it, or write under its name'
      fail(
        `${nameOf(tool)} has no "${name}", but may take the value in ${other ? `"${other}"` : 'a JSON Patch'}. ${cure} restrict: false.`,
      )
    }
    // What it takes may be free-form, or be sent with `_unchecked`.
    return request?.request_body || !isInBody ? [{ path: keys, schema, if_given: true }] : []
  }
}

/** In JSON Schema, `maximum` lets any text pass. In a rule, a value of another type fails. */
function withImpliedTypes(written: Schema): Schema {
  const schema = mapSubschemas(written, (inner, keyword) =>
    keyword === 'not' || keyword === 'if' ? inner : withImpliedTypes(inner),
  )
  const types = KEYWORDS_BY_TYPE.filter(([, keywords]) => Object.keys(schema).some((key) => keywords.test(key)))
  return schema.type || types.length === 0 ? schema : { type: types.map(([type]) => type), ...schema }
}

/** Why the restriction cannot have been meant for an argument of this schema. */
function findMismatch(schema: Schema, declared: Schema, schemas: Schemas): string | undefined {
  const { types, items, properties } = shapeOf(declared, schemas)
  const widen = (type: JsonType): JsonType => (type === 'integer' ? 'number' : type)
  const values = schema.enum ?? ('const' in schema ? [schema.const] : [])
  const wanted = [schema.type ?? values.map(jsonTypeOf)].flat().map(widen)
  if (types.size > 0 && wanted.length > 0 && ![...types].some((type) => wanted.includes(widen(type)))) {
    const advice = items ? ' Put the keywords under "items".' : ''
    return `has the type ${[...types].join(' or ')}, so no value would pass.${advice}`
  }
  const known = listEnumValues(declared, schemas)
  const unknown = known && values.find((value) => value !== null && !known.some((each) => isEqual(each, value)))
  if (known && unknown !== undefined)
    return `is never ${JSON.stringify(unknown)}.${didYouMean(String(unknown), known.map(String))}`
  const field = Object.keys(schema.properties ?? {}).find((name) => properties.size > 0 && !properties.has(name))
  if (field !== undefined) return `has no field "${field}".${didYouMean(field, properties.keys())}`
  const inner = [
    ...[schema.not, ...(schema.allOf ?? []), ...(schema.anyOf ?? []), ...(schema.oneOf ?? [])].map((part) => [
      part,
      declared,
    ]),
    ...Object.entries(schema.properties ?? {}).map(([name, part]) => [part, properties.get(name)]),
    [schema.items, items],
  ]
  return inner.map(([part, own]) => part && own && findMismatch(part, own, schemas)).find(Boolean)
}
