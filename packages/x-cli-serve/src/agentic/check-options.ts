import { either, faultsOf, fields, flag, integer, list, type Rule, text, word } from '@x-cli/util'
import type { AgenticOptions } from './options.js'

const hook: Rule = { wanted: 'a function', fits: (value) => typeof value === 'function' }
const patterns = either(text, list(text))
const size = integer(1, Number.MAX_SAFE_INTEGER)

const rules: Record<keyof AgenticOptions<never>, Rule> = {
  skill: text,
  fetch: hook,
  baseUrl: text,
  scopes: hook,
  permissions: hook,
  credential: hook,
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
  const faults = faultsOf(fields(rules, { required: ['skill'] }), options)
  if (faults.length > 0) throw new TypeError(faults.map(({ message }) => `[x-cli-serve] ${message}`).join('\n'))
}
