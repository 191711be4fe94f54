// A tool's part of a reference page. What several tools have in common, a page says once.

import { clip, type Ir, perPart, shortNameOf, type Tool, withoutLinks } from '@x-cli/ir'
import { WORDING, type Wording } from '../wording.js'
import { shellCall } from './command.js'
import { definitionOf } from './replies.js'
import { blocks, bullets, code, inline, prose } from './text.js'
import { partsOf } from './tool.js'

/** A shorter paragraph costs little more than a pointer to it. */
const LONG_PARAGRAPH = 160
const POINTER_CHARS = 50

export interface Section {
  tool: Tool
  heading: string
  paragraphs: string[]
  /** The arguments, the replies and the example. */
  usage: string
  /** Of the types that its replies name. */
  definitions: string[]
}

export const sectionOf = (ir: Ir, tool: Tool): Section => ({ tool, ...textsOf(ir, tool) })

const textsOf = perPart((ir, tool): Omit<Section, 'tool'> => {
  const words = WORDING[ir.lang]
  const parts = partsOf(ir, tool)
  const successes = parts.replies?.filter(({ isSuccess }) => isSuccess) ?? []
  const replies = successes.map(({ statuses, type }) => [statuses.join(', '), type].filter(Boolean).join(' '))
  const list = (label: string, items: string): string => items && `${label}${words.colon.trim()}\n${items}`
  const line = (label: string, text: string): string => text && `${label}${words.colon}${text}\n`
  const usage = blocks(
    list(words.arguments, parts.arguments),
    list(words.steps, parts.steps?.list ?? ''),
    (
      line(words.replies, replies.join('; ')) +
      line(words.example, code(shellCall(shortNameOf(ir, tool), parts.example)))
    ).trimEnd(),
  )
  const description = prose(withoutLinks(parts.description))
  const paragraphs = description.includes('```') ? [description] : description.split('\n\n')
  const definitions = successes.flatMap(({ name }) => (name === undefined ? [] : [definitionOf(name, ir.schemas)]))
  return { heading: `## ${parts.heading}`, paragraphs, usage, definitions }
})

/** About how many characters a section adds to a page that already holds the texts in `said`. */
export function addedChars({ heading, paragraphs, usage, definitions }: Section, said: Set<string>): number {
  const add = (sum: number, text: string): number =>
    sum + (text.length > POINTER_CHARS && said.has(text) ? POINTER_CHARS : text.length)
  return definitions.reduce(add, paragraphs.reduce(add, heading.length + usage.length))
}

export const pageOf = (head: string, sections: Section[], words: Wording): string =>
  `${blocks(head, words.pageHint, sectionsText(sections, words))}\n`

export function sectionsText(sections: Section[], words: Wording): string {
  const said = new Set<string>()
  const once = (paragraph: string): string => {
    const isRepeat = paragraph.length > LONG_PARAGRAPH && said.has(paragraph)
    said.add(paragraph)
    return isRepeat
      ? `${inline(clip(paragraph.replace(/[`*\\]|^[\s>#~-]+/g, ''), POINTER_CHARS))} ${words.asAbove}`
      : paragraph
  }
  const texts = sections.map(({ heading, paragraphs, usage }) => blocks(heading, ...paragraphs.map(once), usage))
  const definitions = [...new Set(sections.flatMap((section) => section.definitions))]
  const types = definitions.length > 0 && `## ${words.replyTypes}\n\n${bullets(definitions)}`
  return blocks(...texts, types)
}
