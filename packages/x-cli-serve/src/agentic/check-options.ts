import { GATEWAY_SCHEMAS } from '@x-cli/runtime/gateway'
import {
  assertOptions,
  callback,
  either,
  fields,
  flag,
  integer,
  list,
  type OptionSchema,
  text,
  word,
} from '@x-cli/util'
import type { AgenticOptions } from './options.js'

const patterns = either(text, list(text))
const size = integer(1, Number.MAX_SAFE_INTEGER)

const schemas: Record<keyof AgenticOptions<never>, OptionSchema> = {
  ...GATEWAY_SCHEMAS,
  skill: text,
  fetch: callback,
  baseUrl: text,
  auth: text,
  readOnly: flag,
  include: patterns,
  exclude: patterns,
  allowCliTools: flag,
  relates: flag,
  validate: word('strict', 'warn', 'off'),
  maxReplyChars: size,
}

/** A misspelt `readOnly` or `permissions` must not leave everything open. */
export function checkOptions(options: unknown): void {
  assertOptions(fields(schemas, { required: ['skill'] }), options, 'x-cli-serve')
}
