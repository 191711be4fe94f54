import type { Ir } from '@x-cli/ir'
import { clip, estimateTokens, opening, toolsOf } from '@x-cli/ir'
import { WORDING } from '../wording.js'
import { oneLine, withoutLoaderSyntax } from './text.js'

export const MAX_DESCRIPTION_CHARS = 1024
const TITLE_TOKENS = 30
const ABOUT_TOKENS = 45
const TOPIC_TOKENS = 70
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
  const topics = topicsOf(ir)
  const parts = [words.purpose(title, toolsOf(ir).length), about, topics.length > 0 && words.covers(topics)]
  const trigger = words.trigger(title)
  return `${clip(parts.filter(Boolean).join(' '), MAX_DESCRIPTION_CHARS - trigger.length - 1)} ${trigger}`
}

/** The workflows, the largest domains and the commands, as many as fit. */
function topicsOf(ir: Ir): string[] {
  const domains = ir.domains.toSorted((a, b) => b.endpoint_ids.length - a.endpoint_ids.length).map(({ name }) => name)
  const names = [...ir.workflows.slice(0, 5).map(({ id }) => id), ...domains, ...ir.cli_tools.map(({ id }) => id)]
  let tokens = 0
  return names.filter((name) => {
    tokens += estimateTokens(name) + 1
    return tokens <= TOPIC_TOKENS && name !== 'default'
  })
}
