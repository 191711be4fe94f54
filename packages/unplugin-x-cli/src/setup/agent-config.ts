// Sets one server in an agent's config. Everything else in the text stays as it is, comments included.
import { isDeepStrictEqual } from 'node:util'
import { parse as parseToml, patch as patchToml } from '@decimalturn/toml-patch'
import { InputError, isRecord, messageOf, own } from '@x-cli/util'
import { applyEdits, modify, type ParseError, parse, printParseErrorCode } from 'jsonc-parser'
import type { ServerEntry } from './agents.js'

/** The keys that say how a server is reached. The user's own keys, such as `env`, are kept. */
const TRANSPORT_KEYS = ['type', 'command', 'args', 'url', 'httpUrl']

interface Placement {
  file: string
  key: string
  name: string
  entry: ServerEntry
}

export function withServer(text: string, placement: Placement): string {
  return placement.file.endsWith('.toml') ? withTomlServer(text, placement) : withJsonServer(text, placement)
}

function withJsonServer(original: string, placement: Placement): string {
  const { file, key, name, entry } = placement
  const errors: ParseError[] = []
  const config = parse(original, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {}
  if (errors[0]) {
    const line = original.slice(0, errors[0].offset).split('\n').length
    throw new InputError(
      `${file}:${line}: not valid JSON (${printParseErrorCode(errors[0].error)}). Nothing was changed.`,
    )
  }
  const existing = serversOf(config, placement)[name]
  const indent = /^[ \t]+(?=")/m.exec(original)?.[0] ?? '  '
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length, keepLines: false }
  // A new key goes first: added last, it would take over the comment that ends the line before it.
  const set = (text: string, keys: string[], value: unknown): string =>
    applyEdits(text, modify(text, keys, value, { formattingOptions, getInsertionIndex: () => 0 }))
  if (!isRecord(existing))
    return set(
      config[key] === undefined && !original.includes('{') ? `${original.trimEnd()}\n{}\n`.trimStart() : original,
      [key, name],
      entry,
    )
  const changed = TRANSPORT_KEYS.filter((field) => !isDeepStrictEqual(existing[field], entry[field]))
  return changed.reduce((text, field) => set(text, [key, name, field], entry[field]), original)
}

function withTomlServer(original: string, placement: Placement): string {
  const { file, key, name, entry } = placement
  let config: Record<string, unknown>
  try {
    config = parseToml(original)
  } catch (error) {
    // The rest of the message quotes the file, which may hold secrets.
    const line = (error as { line?: number }).line ?? messageOf(error).match(/\((\d+), \d+\)/)?.[1] ?? 1
    throw new InputError(`${file}:${line}: not valid TOML. Nothing was changed.`)
  }
  const servers = serversOf(config, placement)
  const existing = own(servers, name)
  const kept = Object.entries(isRecord(existing) ? existing : {}).filter(
    ([field]) => field in entry || !TRANSPORT_KEYS.includes(field),
  )
  config[key] = { ...servers, [name]: { ...Object.fromEntries(kept), ...entry } }
  return patchToml(original, config, { inlineTableStart: 2 })
}

function serversOf(config: unknown, { file, key }: Placement): Record<string, unknown> {
  const servers = isRecord(config) ? (config[key] ?? {}) : undefined
  if (isRecord(servers)) return servers
  throw new InputError(`${file}: expected an object, with the servers by name under "${key}". Nothing was changed.`)
}
