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
import type { Platform } from '../../core/platform.js'
import type { CommonOptions, RuntimeOptions } from './types.js'

const patterns = either(text, list(text))
const count = (least: number): OptionSchema => integer(least, Number.MAX_SAFE_INTEGER)

export const COMMON_SCHEMAS: Record<keyof CommonOptions, OptionSchema> = {
  readOnly: flag,
  include: patterns,
  exclude: patterns,
  allowCliTools: flag,
  relates: flag,
  validate: word('strict', 'warn', 'off'),
  maxReplyChars: count(1),
  store: text,
  journal: flag,
}

const SCHEMAS: Record<keyof RuntimeOptions, OptionSchema> = {
  ...COMMON_SCHEMAS,
  skill: matching('a parsed ir.json (loadSkill of x-cli-serve/node reads a folder)', isRecord),
  baseUrl: either(text, map(text)),
  auth: either(callback, map(anything)),
  fetch: callback,
  env: matching('an object', isRecord),
  mock: flag,
  confirm: either(callback, word('auto', 'elicit', 'argument')),
  middleware: list(callback),
  audit: callback,
  caller: callback,
  lean: flag,
  timeoutMs: count(1),
  retries: count(0),
  scriptTimeoutMs: integer(1, 2 ** 31 - 1),
  scriptCalls: count(1),
  scriptMemoryMb: integer(2, 2000),
}

/** A misspelt `readOnly` or `middleware` must not leave everything open. */
export const runtimeOptionsSchema = (): OptionSchema => fields(SCHEMAS, { required: ['skill'] })

export function readCommonOptions(
  options: CommonOptions,
): Omit<CatalogueOptions, 'auth' | 'store'> & Record<'include' | 'exclude', string[]> {
  const {
    readOnly,
    include = [],
    exclude = [],
    allowCliTools: cliTools = false,
    relates,
    validate,
    maxReplyChars,
  } = options
  return { readOnly, include: [include].flat(), exclude: [exclude].flat(), cliTools, relates, validate, maxReplyChars }
}

export function catalogueOptionsOf(options: RuntimeOptions, platform: Platform): CatalogueOptions {
  const { skill: _, baseUrl, auth, store, ...same } = options
  if (store !== undefined && !platform.openStore) throw new TypeError('[x-cli-serve] The option "store" needs Node.')
  return {
    ...same,
    platform,
    store: store === undefined ? undefined : platform.openStore?.(store),
    ...(typeof baseUrl === 'object' ? { baseUrls: baseUrl } : { baseUrl }),
    ...(typeof auth === 'function' ? { authOf: auth } : { auth: auth && { data: auth } }),
    ...readCommonOptions(options),
  }
}
