// Reads an agent's config, and sets one server in it. Everything else in the text stays as it is, comments included.
import { isDeepStrictEqual } from 'node:util'
import { parse as parseToml, patch as patchToml } from '@decimalturn/toml-patch'
import { InputError, isRecord, messageOf, own } from '@x-cli/util'
import { applyEdits, modify, type ParseError, parse, printParseErrorCode } from 'jsonc-parser'
import type { ServerEntry } from './agents.js'

type Table = Record<string, unknown>

/** The keys that only one way of reaching a server may have. Codex refuses its whole config for one of the other's. */
const LOCAL_KEYS = ['command', 'args', 'env_vars']
const CODEX_LOCAL_KEYS = ['env', 'cwd']
const REMOTE_KEYS = ['url', 'bearer_token_env_var', 'http_headers', 'env_http_headers']
const REPLACED_KEYS = ['type', 'httpUrl']

export interface ConfigPlace {
  file: string
  /** The config's key for its servers. */
  key: string
}

interface Placement extends ConfigPlace {
  name: string
  /** Another name that an earlier install may have given the server. That entry is taken over. */
  otherName?: string
  entry: ServerEntry
}

const isToml = (file: string): boolean => file.endsWith('.toml')

/** The servers by name. Throws an InputError for a config that cannot be read. */
export const serversIn = (text: string, place: ConfigPlace): Table => serversOf(parseConfig(text, place.file), place)

export function withServer(text: string, placement: Placement): string {
  const { file, name, otherName = name } = placement
  const servers = serversIn(text, placement)
  const oldName = Object.hasOwn(servers, name) ? name : otherName
  const existing = own(servers, oldName)
  const entry = joined(isRecord(existing) ? existing : {}, placement)
  return (isToml(file) ? withTomlServer : withJsonServer)(text, placement, oldName, entry)
}

/** The user's own keys stay, and so do their variables and headers. */
function joined(existing: Table, { file, entry }: Placement): Table {
  const ofOtherKind = entry.url ? [...LOCAL_KEYS, ...(isToml(file) ? CODEX_LOCAL_KEYS : [])] : REMOTE_KEYS
  const dropped = [...ofOtherKind, ...REPLACED_KEYS].filter((field) => !(field in entry))
  const kept = Object.fromEntries(Object.entries(existing).filter(([field]) => !dropped.includes(field)))
  const { env, env_vars: names, headers } = kept
  return {
    ...kept,
    ...entry,
    ...(isRecord(env) && isRecord(entry.env) && { env: { ...entry.env, ...env } }),
    ...(isRecord(headers) && isRecord(entry.headers) && { headers: { ...headers, ...entry.headers } }),
    ...(Array.isArray(names) &&
      Array.isArray(entry.env_vars) && { env_vars: [...new Set([...names, ...entry.env_vars])] }),
  }
}

function withJsonServer(original: string, place: Placement, oldName: string, entry: Table): string {
  const { key, name } = place
  const existing = own(serversIn(original, place), oldName)
  const indent = /^[ \t]+(?=")/m.exec(original)?.[0] ?? '  '
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length, keepLines: false }
  // A new key goes first: added last, it would take over the comment that ends the line before it.
  const set = (text: string, keys: string[], value: unknown): string =>
    applyEdits(text, modify(text, keys, value, { formattingOptions, getInsertionIndex: () => 0 }))
  const change = (text: string, keys: string[], before: unknown, after: unknown): string => {
    if (isDeepStrictEqual(before, after)) return text
    if (!isRecord(before) || !isRecord(after)) return set(text, keys, after)
    const fields = Object.keys({ ...before, ...after })
    return fields.reduce((changed, field) => change(changed, [...keys, field], before[field], after[field]), text)
  }
  if (existing === undefined)
    return set(original.includes('{') ? original : `${original.trimEnd()}\n{}\n`.trimStart(), [key, name], entry)
  if (oldName !== name) return set(set(original, [key, name], entry), [key, oldName], undefined)
  return change(original, [key, name], existing, entry)
}

function withTomlServer(original: string, place: Placement, oldName: string, entry: Table): string {
  const { file, key, name } = place
  const config = parseConfig(original, file) as Table
  const servers = Object.entries(serversOf(config, place)).filter(([each]) => each === name || each !== oldName)
  config[key] = { ...Object.fromEntries(servers), [name]: entry }
  return patchToml(original, config, { inlineTableStart: 2 })
}

function parseConfig(text: string, file: string): unknown {
  if (isToml(file)) {
    try {
      return parseToml(text)
    } catch (error) {
      // The rest of the message quotes the file, which may hold secrets.
      const line = (error as { line?: number }).line ?? messageOf(error).match(/\((\d+), \d+\)/)?.[1] ?? 1
      throw new InputError(`${file}:${line}: not valid TOML. Nothing was changed.`)
    }
  }
  const errors: ParseError[] = []
  const config = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {}
  if (!errors[0]) return config
  const line = text.slice(0, errors[0].offset).split('\n').length
  throw new InputError(
    `${file}:${line}: not valid JSON (${printParseErrorCode(errors[0].error)}). Nothing was changed.`,
  )
}

function serversOf(config: unknown, { file, key }: ConfigPlace): Table {
  const servers = isRecord(config) ? (config[key] ?? {}) : undefined
  if (isRecord(servers)) return servers
  throw new InputError(`${file}: expected an object, with the servers by name under "${key}". Nothing was changed.`)
}
