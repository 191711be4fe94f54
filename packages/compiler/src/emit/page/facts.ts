import type { Schema } from '@x-cli/ir/schema'
import { clip } from '@x-cli/ir/tool-schema/prose'
import type { Wording } from '../wording.js'
import { code, inline } from './text.js'

const DEFAULT_CHARS = 120
/** They say how a server stores a number, and not what a caller may send. */
const STORAGE_FORMAT = /^(u?int\d*|integer|float|double|string|boolean)$/

/** What a schema's own keywords demand of a value, each in a few words. */
export function factsOf(schema: Schema, words: Wording): string[] {
  const { format, pattern, multipleOf, properties = {} } = schema
  const unnamed = schema.required?.filter((name) => !Object.hasOwn(properties, name)) ?? []
  const length = range(schema.minLength || schema.minItems || undefined, schema.maxLength ?? schema.maxItems)
  const facts = [
    format && !STORAGE_FORMAT.test(format) && inline(format),
    range(schema.minimum, schema.maximum),
    schema.exclusiveMinimum !== undefined && `> ${schema.exclusiveMinimum}`,
    schema.exclusiveMaximum !== undefined && `< ${schema.exclusiveMaximum}`,
    multipleOf && `${words.multipleOf} ${multipleOf}`,
    length && `${words.length} ${length}`,
    schema.uniqueItems && words.unique,
    pattern && code(`/${pattern}/`),
    unnamed.length > 0 && words.needs(unnamed.map(code).join(' + ')),
    schema.default !== undefined && `${words.default} ${literal(schema.default)}`,
    schema.examples && `${words.forExample} ${literal(schema.examples[0])}`,
    schema.deprecated && words.deprecated,
  ]
  return facts.filter((fact) => typeof fact === 'string' && fact !== '') as string[]
}

const literal = (value: unknown): string => inline(clip(JSON.stringify(value), DEFAULT_CHARS))

function range(least: number | undefined, most: number | undefined): string {
  if (least === undefined) return most === undefined ? '' : `≤ ${most}`
  return most === undefined ? `≥ ${least}` : `${least}..${most}`
}
