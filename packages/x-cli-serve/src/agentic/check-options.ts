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
  skill: text,
  fetch: callback,
  baseUrl: text,
  scopes: callback,
  permissions: callback,
  credential: callback,
  auth: text,
  allowedHosts: list(text),
  allowedOrigins: list(text),
  readOnly: flag,
  include: patterns,
  exclude: patterns,
  allowCliTools: flag,
  relates: flag,
  validate: word('strict', 'warn', 'off'),
  maxReplyChars: size,
  maxBodyBytes: size,
}

/** A misspelt `readOnly` or `permissions` must not leave everything open. */
export function checkOptions(options: unknown): void {
  assertOptions(fields(schemas, { required: ['skill'] }), options, 'x-cli-serve')
}
