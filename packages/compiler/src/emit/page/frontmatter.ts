import { clip, estimateTokens, firstSentence, type Ir, labelOf, listedTools, opening, type Tool } from '@x-cli/ir'
import { WORDING } from '../wording.js'
import { resourcesOf } from './resources.js'
import { oneLine, withoutLoaderSyntax } from './text.js'

export const MAX_DESCRIPTION_CHARS = 1024
const TITLE_TOKENS = 30
const ABOUT_TOKENS = 30
const THING_TOKENS = 45
const ACTION_TOKENS = 40
const PHRASE_TOKENS = 16
const FEW_THINGS = 4
const VERBS = ['read', 'create', 'update', 'delete'] as const
/** Any other name could be read as a number, a date or a boolean. */
const PLAIN_NAME = /^(?!(y|n|yes|no|on|off|true|false|null)$)[a-z]/

export const shortTitle = (ir: Ir): string => opening(ir.title, TITLE_TOKENS) || ir.name

/** The opening of the API's description, unless that only repeats its title. */
export const aboutOf = (ir: Ir, tokens: number): string =>
  ir.description?.trim() === ir.title ? '' : opening(ir.description ?? '', tokens)

/** JSON's strings are YAML's double-quoted ones, which spares every build the loading of a YAML library. */
export function frontmatter(name: string, fields: Record<string, string>): string {
  const lines = Object.entries(fields).map(([key, value]) => `${key}: ${JSON.stringify(value)}`)
  return ['---', `name: ${PLAIN_NAME.test(name) ? name : JSON.stringify(name)}`, ...lines, '---'].join('\n')
}

/** Reads back what `frontmatter` wrote. */
export const descriptionIn = (page: string): string => JSON.parse(/^description: (.*)$/m.exec(page)?.[1] ?? '""')

/** What the API covers and when to use it, in a form that every loader takes. */
export function skillDescription(ir: Ir, chosen: string | undefined): string {
  const plain = oneLine(chosen?.trim() || describe(ir))
    .replace(/[\p{Cs}\ufffe\uffff]/gu, '')
    .replaceAll('<', '‹')
    .replaceAll('>', '›')
    .replace(/-{3,}/g, '—')
  return clip(withoutLoaderSyntax(plain), MAX_DESCRIPTION_CHARS)
}

function describe(ir: Ir): string {
  const words = WORDING[ir.lang]
  const title = shortTitle(ir)
  const about = aboutOf(ir, ABOUT_TOKENS).replace(/(?<=[\p{L}\p{N}])$/u, '.')
  const parts = [words.purpose(title, abilitiesOf(ir)), about]
  const trigger = words.trigger(title)
  return `${clip(parts.filter(Boolean).join(' '), MAX_DESCRIPTION_CHARS - trigger.length - 1)} ${trigger}`
}

/** What can be done, as much as fits: the team's own workflows, the main things, their actions, and the commands. */
function abilitiesOf(ir: Ir): string[] {
  const words = WORDING[ir.lang]
  const resources = resourcesOf(ir)
  const main = within(THING_TOKENS, resources, ({ name }) => name)
  const byVerbs = new Map<string, string[]>()
  for (const { name, verbs } of main) {
    // Too many kinds of thing would each need a clause of their own.
    const usual =
      main.length > FEW_THINGS && verbs.size > 1 ? ['manage' as const] : VERBS.filter((verb) => verbs.has(verb))
    const key = words.all(usual.map((verb) => words.verbs[verb]))
    if (key) byVerbs.set(key, [...(byVerbs.get(key) ?? []), name.replaceAll('_', ' ')])
  }
  const phrases = (tools: Tool[]): string[] => within(ACTION_TOKENS, distinctPhrases(tools), String)
  // One action of each thing comes before a second of any.
  const actions = [0, 1, 2].flatMap((rank) => resources.flatMap(({ actions }) => actions[rank] ?? []))
  return [
    ...phrases(listedTools(ir.workflows)),
    ...[...byVerbs].map(([verbs, names]) => words.doTo(verbs, words.all(names))),
    ...phrases(actions),
    ...phrases(listedTools(ir.cli_tools)),
  ]
}

function* distinctPhrases(tools: Tool[]): Generator<string> {
  const said = new Set<string>()
  for (const tool of tools) {
    const phrase = firstSentence(labelOf(tool).desc, PHRASE_TOKENS).replace(/^[A-Z](?=[a-z])/, (letter) =>
      letter.toLowerCase(),
    )
    if (!said.has(phrase)) yield phrase
    said.add(phrase)
  }
}

function within<Item>(tokens: number, items: Iterable<Item>, textOf: (item: Item) => string): Item[] {
  const kept: Item[] = []
  let room = tokens
  for (const item of items) {
    room -= estimateTokens(textOf(item)) + 1
    if (room < 0) break
    kept.push(item)
  }
  return kept
}
