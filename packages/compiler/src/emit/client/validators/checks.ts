// The functions that check a schema as its type reads it. ajv gets one level at a time, so equal subschemas share
// their code, a recursive schema is a call, and a bundler keeps only what a validator reaches.

import type { Schema } from '@x-cli/ir'
import {
  isAnnotation,
  isFile,
  isForbidden,
  isLongInteger,
  isMarked,
  listBranches,
  mapSubschemas,
  ownTypes,
  refName,
  shapeOf,
  withoutLoops,
} from '@x-cli/ir'
import { cached, mapValues } from '@x-cli/util'
import { digest } from '../../../names/tool-names.js'
import { UPLOAD } from '../media.js'
import type { SchemaTypes } from '../schema-types.js'
import type { Use } from '../schema-uses.js'
import { delegateTo, isCheckedFormat, writeStandalone } from './standalone.js'

interface Place {
  use: Use
  /** The outermost schema of the same value, whose parts may declare a field that another part requires. */
  whole: Schema
  /** Set for a part, where the whole says which fields are known. */
  isOpen?: boolean
  /** Set under `if`, `not` and their like, which types ignore. */
  isCondition?: boolean
}

/** A rebuild asks for nearly the same schemas again. */
const compileLevel = cached((json: string) => writeStandalone(JSON.parse(json)))

/** Each method declares what is missing, and gives the name of a function. */
export class Checks {
  readonly declarations = new Map<string, string>()
  readonly #types: SchemaTypes
  readonly #named = new Map<string, string>()

  constructor(types: SchemaTypes) {
    this.#types = types
  }

  /** For a schema, or for the type that a media type decides. */
  checkContent(content: string | Schema, use: Use): string {
    if (typeof content !== 'string') return this.#check(content, { use, whole: content })
    const members = content.split(' | ').map((member) => {
      if (member === 'unknown') return this.checkLevel({})
      if (member === 'string' || member === 'null') return this.checkLevel({ type: member })
      return this.#declareCall('instanceOf', member.replace(/<.*/, ''))
    })
    return this.combine('anyOf', members)
  }

  combine(keyword: 'allOf' | 'anyOf', checks: string[]): string {
    const distinct = [...new Set(checks)]
    return distinct.length === 1 ? (distinct[0] as string) : this.#declareCall(keyword, `[${distinct.join(', ')}]`)
  }

  /** For a schema whose subschemas are all `delegateTo`. */
  checkLevel(level: Schema, takesBigint = false): string {
    const json = JSON.stringify(level)
    const write = (): string => `/* @__PURE__ */ compiled(${takesBigint}, () => {${compileLevel(json)}})`
    return this.#declare(`${takesBigint} ${json}`, write)
  }

  #declareCall(callee: string, argument: string): string {
    const code = `(value, at) => ${callee}(${argument}, value, at)`
    return this.#declare(code, () => code)
  }

  /** The name follows from the content, so an edit of the document renames only what it changes. */
  #declare(content: string, write: () => string): string {
    const name = `c${digest(content).slice(0, 12)}`
    if (!this.declarations.has(name)) this.declarations.set(name, `const ${name} = ${write()};`)
    return name
  }

  checkNamed(name: string, use: Use, isOpen = false): string {
    const key = `${use} ${isOpen} ${name}`
    const known = this.#named.get(key)
    if (known) return known
    const schema = withoutLoops(name, this.#types.schemas)
    // A field may hold this very schema, so the name is given before the fields are read.
    const alias = this.#declare(key, () => '')
    this.#named.set(key, alias)
    const check = this.#check(schema, { use, whole: schema, isOpen })
    this.declarations.set(alias, `const ${alias} = (value, at) => ${check}(value, at);`)
    return alias
  }

  #check(schema: Schema, outer: Place): string {
    const values = 'const' in schema ? [schema.const] : schema.enum
    if (values?.length) return this.checkLevel({ enum: values })
    const { $ref, allOf = [], oneOf, anyOf } = schema
    const closing = outer.isOpen ? undefined : this.#findClosing(schema)
    const place = { ...outer, isOpen: outer.isOpen || closing !== undefined }
    const check = (part: Schema): string => this.#check(part, place)
    const parts = allOf.map(check)
    if ($ref !== undefined) parts.push(this.checkNamed(refName($ref), place.use, place.isOpen))
    // A type cannot say "exactly one", and the branches of real documents overlap.
    for (const branches of [oneOf, anyOf]) if (branches?.length) parts.push(this.combine('anyOf', branches.map(check)))
    const own = this.#checkOwnKeywords(outer.isCondition ? schema : withImpliedType(schema), place, parts.length > 0)
    const rest = closing && this.#checkOwnKeywords(closing, { use: place.use, whole: closing }, true)
    const checks = [own, ...parts, rest].filter((each) => each !== undefined)
    const whole = checks.length > 0 ? this.combine('allOf', checks) : this.checkLevel({})
    const isNullable = parts.length > 0 && ownTypes(schema).includes('null')
    return isNullable ? this.combine('anyOf', [whole, this.checkLevel({ type: 'null' })]) : whole
  }

  #checkOwnKeywords(schema: Schema, place: Place, hasParts: boolean): string | undefined {
    const { use, whole, isOpen } = place
    const { schemas } = this.#types
    const types = ownTypes(schema)
    if (isFile(schema)) {
      const file = use === 'multipart' ? UPLOAD : 'string'
      return this.checkContent(types.includes('null') ? `${file} | null` : file, use)
    }
    const isHidden = (field: Schema = {}): boolean =>
      isMarked(field, use === 'response' ? 'writeOnly' : 'readOnly', schemas)
    const keywords = Object.entries(schema).filter(([keyword, value]) => isForAjv(keyword, value, isOpen))
    const level = mapSubschemas(Object.fromEntries(keywords), (inner, keyword) => {
      // The type lacks such a field, and a PUT sends back what was read.
      if (keyword === 'properties' && isHidden(inner)) return {}
      const isCondition = CONDITIONS.has(keyword)
      return delegateTo(this.#check(inner, { use, whole: isCondition ? whole : inner, isCondition }))
    })
    level.required &&= level.required.filter(
      (name) => !isHidden(schema.properties?.[name] ?? shapeOf(whole, schemas).properties.get(name)),
    )
    if (!hasParts && !level.prefixItems?.length && !schema.contains && schema.unevaluatedItems && !level.items)
      level.items = delegateTo(this.checkContent(schema.unevaluatedItems, use))
    if (Object.keys(level).length === 0) return undefined
    return this.checkLevel(level, hasParts || !level.type || isLongInteger(schema))
  }

  /**
   * A schema for the fields that no part names. .NET closes both a parent and its child with `additionalProperties`,
   * and means `unevaluatedProperties`: read strictly, no value would fit.
   */
  #findClosing(schema: Schema): Schema | undefined {
    const { unevaluatedProperties, $ref, allOf, oneOf, anyOf } = schema
    if (!unevaluatedProperties && !($ref ?? allOf ?? oneOf ?? anyOf)) return undefined
    const binding = this.#listParts(schema, false)
    const isClosed = binding.some(({ additionalProperties }) => additionalProperties === false)
    if (!unevaluatedProperties && !isClosed) return undefined
    const parts = this.#listParts(schema, true)
    const describing = parts.filter((part) => part.properties || part.additionalProperties === false)
    if (!unevaluatedProperties && describing.length < 2) return undefined
    if (parts.some(({ additionalProperties }) => additionalProperties)) return {}
    const listNames = (keyword: 'properties' | 'patternProperties'): Record<string, Schema> =>
      mapValues(Object.assign({}, ...parts.map((part) => part[keyword])), () => ({}))
    const isForbidding = !unevaluatedProperties || isForbidden(unevaluatedProperties)
    return {
      properties: listNames('properties'),
      patternProperties: listNames('patternProperties'),
      additionalProperties: isForbidding ? false : unevaluatedProperties,
    }
  }

  /** The schema, and all others that describe the same value. */
  #listParts(schema: Schema, withBranches: boolean): Schema[] {
    const parts = new Set([schema])
    const followed = new Set<string>()
    for (const part of parts) {
      for (const inner of [...(part.allOf ?? []), ...(withBranches ? listBranches(part) : [])]) parts.add(inner)
      if (part.$ref === undefined || followed.has(part.$ref)) continue
      followed.add(part.$ref)
      parts.add(withoutLoops(refName(part.$ref), this.#types.schemas))
    }
    return [...parts]
  }
}

const CONDITIONS = new Set(['not', 'if', 'then', 'else', 'dependentSchemas'])

const READ_HERE = /^(?:\$ref$|(?:all|any|one)Of$|enum$|unevaluated|x-)/

/** As in the types, fields make a value an object, and items a list. */
function withImpliedType(schema: Schema): Schema {
  const [type] = schema.type ? [] : ownTypes(schema)
  return type ? { ...schema, type } : schema
}

function isForAjv(keyword: string, value: unknown, isOpen = false): boolean {
  if (keyword === 'format') return isCheckedFormat(value as string)
  if (keyword === 'additionalProperties' && value === false) return !isOpen
  return !isAnnotation(keyword) && !READ_HERE.test(keyword)
}
