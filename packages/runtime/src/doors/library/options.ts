import {
  anything,
  callback,
  either,
  fields,
  flag,
  integer,
  isRecord,
  list,
  map,
  matching,
  type OptionSchema,
  text,
  word,
} from '@x-cli/util'
import type { CatalogueOptions } from '../../core/options.js'
import type { RuntimeOptions } from './types.js'

const patterns = either(text, list(text))
const count = (least: number): OptionSchema => integer(least, Number.MAX_SAFE_INTEGER)

const SCHEMAS: Record<keyof RuntimeOptions, OptionSchema> = {
  skill: matching('a parsed ir.json (loadSkill of x-cli-serve/node reads a folder)', isRecord),
  baseUrl: either(text, map(text)),
  auth: either(callback, map(anything)),
  fetch: callback,
  env: matching('an object', isRecord),
  readOnly: flag,
  mock: flag,
  include: patterns,
  exclude: patterns,
  allowCliTools: flag,
  confirm: either(callback, word('auto', 'elicit', 'argument')),
  middleware: list(callback),
  audit: callback,
  lean: flag,
  relates: flag,
  validate: word('strict', 'warn', 'off'),
  timeoutMs: count(1),
  retries: count(0),
  maxReplyChars: count(1),
  scriptTimeoutMs: integer(1, 2 ** 31 - 1),
  scriptCalls: count(1),
  scriptMemoryMb: integer(2, 2000),
}

/** A misspelt `readOnly` or `middleware` must not leave everything open. */
export const runtimeOptionsSchema = (): OptionSchema => fields(SCHEMAS, { required: ['skill'] })

export function catalogueOptionsOf(options: RuntimeOptions): CatalogueOptions {
  const { skill: _, baseUrl, auth, include = [], exclude = [], allowCliTools = false, ...same } = options
  return {
    ...same,
    ...(typeof baseUrl === 'object' ? { baseUrls: baseUrl } : { baseUrl }),
    ...(typeof auth === 'function' ? { authOf: auth } : { auth: auth && { data: auth } }),
    include: [include].flat(),
    exclude: [exclude].flat(),
    cliTools: allowCliTools,
  }
}
