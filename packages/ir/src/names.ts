import { sha256 } from '@noble/hashes/sha2'
import { bytesToHex } from '@noble/hashes/utils'
import type { HttpParam } from './http.js'
import { kindTraits } from './kinds.js'
import type { Tool } from './model.js'
import { BODY_ARG, RESERVED_TOOL_NAMES, SELECT_ARG } from './reserved.js'

interface ToolNameOptions {
  from?: 'id' | 'operationId'
  maxLength?: number
}

/** Gives the SHA-256 of a text, in hex. */
export type Digest = (text: string) => string

const MAX_NAME_LENGTH = 64
const HASH_LENGTH = 6
const TOOL_NAME = /^[\w-]+$/
const ARGUMENT_NAME = /^[\w.-]{1,64}$/
const LOCATION_ORDER = ['path', 'query', 'querystring', 'header', 'cookie']

const portableDigest: Digest = (text) => bytesToHex(sha256(text))

export const shortHash = (text: string, digest = portableDigest): string => digest(text).slice(0, HASH_LENGTH)

/** The first tag as written; without one, the path's first segment. */
export function domainOf(path: string, tags: readonly string[]): string {
  const [segment] = path.replace(/^\/+/, '').split('/')
  return tags[0] ?? (!segment || segment.startsWith('{') ? 'default' : segment)
}

export function endpointId(domain: string, method: string, path: string): string {
  const flatPath = path.replace(/^\/+/, '').replaceAll('/', '_').replace(/[{}]/g, '')
  return `${domain}__${method.toLowerCase()}__${flatPath}`
}

/** Names each tool whose `tool_name` is empty. A name depends on other tools only where two want the same one. */
export function deriveToolNames(
  tools: readonly Tool[],
  options: ToolNameOptions = {},
  digest?: Digest,
): Map<Tool, string> {
  const { from = 'id', maxLength = MAX_NAME_LENGTH } = options
  const taken = new Set<string>([...RESERVED_TOOL_NAMES, ...tools.map((tool) => tool.tool_name)])
  const unnamed = tools.filter((tool) => !tool.tool_name)
  const wishes = unnamed.map((tool) => ({ tool, name: (from === 'operationId' && operationName(tool)) || tool.id }))
  const demand = new Map<string, number>()
  for (const { name } of wishes) demand.set(name, (demand.get(name) ?? 0) + 1)

  const names = new Map<Tool, string>()
  for (const { tool, name } of wishes) {
    if (!TOOL_NAME.test(name) || name.length > maxLength || taken.has(name) || demand.get(name) !== 1) continue
    names.set(tool, name)
    taken.add(name)
  }
  for (const { tool, name } of wishes) {
    if (names.has(tool)) continue
    const stem = readableStem(tool, name, maxLength - HASH_LENGTH - 1)
    let hash = shortHash(tool.id, digest)
    while (taken.has(`${stem}_${hash}`)) hash = shortHash(hash, digest)
    names.set(tool, `${stem}_${hash}`)
    taken.add(`${stem}_${hash}`)
  }
  return names
}

/** The operationId with its punctuation replaced, unless it is written in a script that a name cannot hold. */
function operationName({ operation_id: written }: Tool): string | undefined {
  if (!written || /[^ -~]/.test(unaccented(written))) return undefined
  return TOOL_NAME.test(written) ? written : clean(written)
}

function readableStem(tool: Tool, wished: string, room: number): string {
  const { request, program = '', word } = kindTraits(tool)
  if (!request || wished !== tool.id) return lastWords(clean(wished) || clean(program) || word, room)
  const domain = clean(tool.domain ?? '').slice(0, room / 3)
  const head = `${domain && `${domain}__`}${clean(request.method).toLowerCase()}__`.slice(0, room - 1)
  return trimmed(head + shortPath(clean(request.path.replace(/[{}]/g, '')), room - head.length))
}

/** The first word tells `/orgs/…/hooks` from `/repos/…/hooks`, so it stays too. */
function shortPath(path: string, room: number): string {
  const start = path.slice(0, path.indexOf('_') + 1)
  const keepsStart = start.length <= room / 3
  return keepsStart ? start + lastWords(path.slice(start.length), room - start.length) : lastWords(path, room)
}

/** Long names differ at their ends, so the end is what stays, from the start of a word. */
function lastWords(name: string, room: number): string {
  if (name.length <= room) return name
  const start = name.slice(-room - 1).search(/(?<=[_-]).|(?<=[a-z])[A-Z]/)
  return start > 0 ? name.slice(start - room - 1) : name.slice(-room)
}

const unaccented = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '')
const trimmed = (name: string): string => name.replace(/^[_-]+|(?<![_-])[_-]+$/g, '')
const clean = (text: string): string => trimmed(unaccented(text).replace(/[^\w-]+/g, '_'))

/** Sets each parameter's `arg`: its own name where that is allowed and free, a path parameter having first call. */
export function assignArgumentAliases(params: Pick<HttpParam, 'name' | 'location' | 'arg'>[]): void {
  const taken = new Set([BODY_ARG, SELECT_ARG, '__proto__'])
  const ordered = params.toSorted((a, b) => LOCATION_ORDER.indexOf(a.location) - LOCATION_ORDER.indexOf(b.location))
  for (const param of ordered) {
    param.arg = ARGUMENT_NAME.test(param.name) && !taken.has(param.name) ? param.name : ''
    taken.add(param.arg)
  }
  for (const param of ordered) {
    if (param.arg) continue
    const stem = trimmed(unaccented(param.name).replace(/[^\w.-]+/g, '_')).slice(0, 44)
    const choices = stem ? [stem, `${stem}_${param.location}`] : []
    const hashed = (): string => `${stem || param.location}_${shortHash(`${param.location} ${param.name}`)}`
    param.arg = choices.find((choice) => !taken.has(choice)) ?? hashed()
    taken.add(param.arg)
  }
}
