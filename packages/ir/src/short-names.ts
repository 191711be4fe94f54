// The names that scripts, the shell and lean answers show.

import { kindTraits, type Route } from './kinds.js'
import { camelCase, routeName, UNUSABLE_METHODS } from './method-name.js'
import type { ShortNames, Tool } from './model.js'
import { type Digest, shortHash } from './names.js'
import { capitalize } from './typescript/syntax.js'

/** Writes a text in Latin letters. */
export type Romanise = (text: string) => string

const asWritten: Romanise = (text) => text

const MAX_LENGTH = 40
/** The built-in tools, and what a script's `api` cannot have. */
const RESERVED = new Set(['search', 'describe', 'read', 'call', 'createClient', ...UNUSABLE_METHODS])
const FILLER = /^(A|An|The|Of|For|To|In|On|By|With|Api|V\d+|Controller|Using)$/
const VERB = /^(Get|List|Create|Add|Set|Update|Put|Patch|Post|Delete|Remove|Enable|Disable)$/

interface Claim {
  tool: Tool
  /** Every name that it has asked for. The last is its present one. */
  asked: string[]
}

/**
 * Names the tools that have no short name. Where several want one name, none gets it, so that a call written before
 * the newcomer fails instead of reaching it.
 */
export function deriveShortNames(
  tools: readonly Tool[],
  romanise: Romanise = asWritten,
  digest?: Digest,
): Map<Tool, ShortNames> {
  const owners = new Map<string, Tool>()
  for (const key of ['short_name', 'tool_name', 'id'] as const)
    for (const tool of tools) if (tool[key]) owners.set(tool[key], tool)
  const claims = tools.filter((tool) => !tool.short_name).map((tool): Claim => ({ tool, asked: [] }))
  const rivals = new Map<string, Claim[]>()
  for (let waiting = claims; waiting.length > 0; ) {
    const displaced = new Set<Claim>()
    for (const claim of waiting) {
      const name = nextWish(claim, romanise, digest)
      const earlier = rivals.get(name) ?? []
      claim.asked.push(name)
      const isTaken = RESERVED.has(name) || (owners.get(name) ?? claim.tool) !== claim.tool
      const isOwn = owners.get(name) === claim.tool && !isTaken
      if (isTaken || (earlier.length > 0 && !isOwn)) displaced.add(claim)
      const [first] = earlier
      if (first?.asked.at(-1) === name && owners.get(name) !== first.tool) displaced.add(first)
      earlier.push(claim)
      rivals.set(name, earlier)
    }
    waiting = [...displaced]
  }
  return new Map(
    claims.map(({ tool, asked }) => {
      const shared = [...new Set(asked.slice(0, -1))].filter((name) => !owners.has(name) && !RESERVED.has(name))
      return [tool, { short_name: asked.at(-1), ...(shared.length > 0 && { ambiguous_names: shared }) }]
    }),
  )
}

/** The short name that a tool has, or would have alone. */
export const wishedShortName = (tool: Tool): string => tool.short_name ?? nextWish({ tool, asked: [] }, asWritten)

/** The texts from which a tool's short name may be made. */
export function shortNameTexts(tool: Tool): string[] {
  const { request } = kindTraits(tool)
  return request ? [tool.operation_id ?? '', request.path] : [tool.id]
}

/** First the typed client's name, then that with the route or the kind, then with a hash. */
function nextWish({ tool, asked }: Claim, romanise: Romanise, digest?: Digest): string {
  const { request, word } = kindTraits(tool)
  const route = (): string => (request ? asciiRoute(request, romanise) : word)
  const own = ascii(camelCase(romanise((request ? tool.operation_id : tool.id) ?? '')))
  const bare = /^[a-z]/i.test(own) ? own : request ? route() : `${word}${own}`
  if (asked.length === 0) return shorten(bare, MAX_LENGTH)
  const longer = bare + capitalize(route())
  if (asked.length === 1 && bare === own && longer.length <= MAX_LENGTH) return longer
  const hash = shortHash(`${tool.id}${'+'.repeat(Math.max(0, asked.length - 2))}`, digest)
  return `${shorten(bare, MAX_LENGTH - hash.length - 1)}_${hash}`
}

function asciiRoute({ method, path }: Route, romanise: Romanise): string {
  const name = routeName({ method, path: romanise(path) }).normalize('NFKD')
  return name.replace(/[^a-z\d]/gi, '').replace(/^(?![a-z])/i, 'op')
}

/** Nothing for a name with letters that ASCII lacks: what would be left of `删除user` could mislead. */
function ascii(name: string): string {
  if (/^[a-z\d]*$/i.test(name)) return name
  const plain = name.normalize('NFKD').replace(/\p{M}|_/gu, '')
  return /^[a-z\d]*$/i.test(plain) ? plain : ''
}

/** Drops words from the front, where long names are alike, but not the first word, the last or a verb. */
function shorten(name: string, room: number): string {
  if (name.length <= room) return name
  const words = name.split(/(?<=[a-z\d])(?=[A-Z])/)
  let excess = name.length - room
  const drop = (mayGo: (word: string, index: number) => boolean): void => {
    for (let index = 1; index < words.length - 1 && excess > 0; index++) {
      if (!mayGo(words[index] as string, index)) continue
      excess -= words.splice(index--, 1).join('').length
    }
  }
  drop((word) => FILLER.test(word))
  drop((word, index) => index > 1 && !VERB.test(word))
  return words.join('').slice(0, room)
}
