import { clip, type Ir, listPrograms, opening } from '@x-cli/ir'
import { memoize } from '@x-cli/util'
import { WORDING } from '../wording.js'
import { listAbilities } from './abilities.js'
import { oneLine, withoutLoaderSyntax } from './text.js'

export const MAX_DESCRIPTION_CHARS = 1024
/** `compatibility` may have 500 characters. */
const MAX_PROGRAMS_CHARS = 300
const TITLE_TOKENS = 30
const ABOUT_TOKENS = 30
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
export const skillDescription = (ir: Ir, chosen: string | undefined): string =>
  toFieldText(chosen?.trim() || describe(ir), MAX_DESCRIPTION_CHARS)

export const namePrograms = (ir: Ir): string => toFieldText(listPrograms(ir).join(', '), MAX_PROGRAMS_CHARS)

function toFieldText(text: string, maxChars: number): string {
  const plain = oneLine(text)
    .replace(/[\p{Cs}\ufffe\uffff]/gu, '')
    .replaceAll('<', '‹')
    .replaceAll('>', '›')
    .replace(/-{3,}/g, '—')
  return clip(withoutLoaderSyntax(plain), maxChars)
}

const describe = memoize((ir: Ir): string => {
  const words = WORDING[ir.lang]
  const title = shortTitle(ir)
  const about = aboutOf(ir, ABOUT_TOKENS).replace(/(?<=[\p{L}\p{N}])$/u, '.')
  const parts = [words.purpose(title, listAbilities(ir)), about]
  const trigger = words.trigger(title)
  return `${clip(parts.filter(Boolean).join(' '), MAX_DESCRIPTION_CHARS - trigger.length - 1)} ${trigger}`
})
