import {
  anything,
  either,
  fields,
  flag,
  ifPossible,
  integer,
  list,
  map,
  matching,
  type OptionSchema,
  off,
  text,
  word,
} from '@x-cli/util'

/** Who may call a tool, with which values, and for which records. `false` exempts a tool from what a pattern says. */
export interface AccessOptions {
  /** Only a caller with one of these roles sees or calls it. */
  roles?: string[] | false
  /** A JSON Schema that an argument must also meet, such as `{ 'body.amount': { maximum: 100 } }`. */
  restrict?: Record<string, object> | false
  /**
   * What its record must meet, such as `$record#/status == 'open'`. Where the record cannot be told from the tool,
   * `read` names the operation that reads it, and `args` the tool's argument for each of that operation's.
   */
  availableWhen?: string | { condition: string; read: string; args?: Record<string, string> } | false
}

const number = matching('a number', Number.isFinite)
const count = integer(0, Number.MAX_SAFE_INTEGER)
const type = word('string', 'number', 'integer', 'boolean', 'object', 'array', 'null')

/** Only the keywords that can be enforced in full, so `format` and `$ref` are mistakes. */
const KEYWORDS: Record<string, OptionSchema> = {}
const schema = fields(KEYWORDS)
Object.assign(KEYWORDS, {
  type: either(type, list(type)),
  enum: list(anything),
  const: anything,
  description: text,
  ...{ minimum: number, maximum: number, exclusiveMinimum: number, exclusiveMaximum: number, multipleOf: number },
  ...{
    minLength: count,
    maxLength: count,
    minItems: count,
    maxItems: count,
    minProperties: count,
    maxProperties: count,
  },
  pattern: matching(
    'a regular expression',
    (value) => typeof value === 'string' && ifPossible(() => new RegExp(value)) !== undefined,
  ),
  uniqueItems: flag,
  required: list(text),
  properties: map(schema),
  additionalProperties: either(flag, schema),
  ...{ items: schema, contains: schema, propertyNames: schema, not: schema },
  ...{ allOf: list(schema), anyOf: list(schema), oneOf: list(schema) },
  ...Object.fromEntries(['if', 'then', 'else'].map((keyword) => [keyword, schema])),
})

const isName = (value: unknown): boolean => typeof value === 'string' && value.trim() !== ''

export const ACCESS_SCHEMAS: Record<keyof AccessOptions, OptionSchema> = {
  roles: either(
    off,
    matching('a list of one or more names', (value) => Array.isArray(value) && value.length > 0 && value.every(isName)),
  ),
  restrict: either(off, map(schema)),
  availableWhen: either(
    off,
    text,
    fields({ condition: text, read: text, args: map(text) }, { required: ['condition', 'read'] }),
  ),
}
