import type { Ir, Tool } from '@x-cli/ir/model'
import { withoutLinks } from '@x-cli/ir/tool-schema/prose'
import { createFileNamer } from '../../output/file-names.js'
import { WORDING } from '../wording.js'
import { type Group, groupsOf, slugOf } from './groups.js'
import { blocks, bullets, code, inline, link, prose } from './text.js'
import { indexLine, partsOf } from './tool.js'

/** About 4,000 tokens. Pages grow only where there would be too many of them. */
const PAGE_CHARS = 16_000
/** With more groups than this, neighbours share a chapter. */
const MAX_CHAPTERS = 90
const MAX_TOOLS_LISTED = 300

interface Section {
  tool: Tool
  text: string
  /** The reply types that it names, which a page defines once. */
  definitions: string[]
}

export interface References {
  /** By file name. */
  pages: Map<string, string>
  /** The page that holds a group's tools, or lists them. */
  entryOf: Map<Group, string>
}

/** Every tool's reference, on at most `maxPages` pages. */
export function referencePages(ir: Ir, maxPages: number): References {
  const chapters = chaptersOf(groupsOf(ir))
  const sections = chapters.map((groups) => groups.flatMap(({ tools }) => tools.map((tool) => sectionOf(ir, tool))))
  const paged = paginate(sections, maxPages)
  const references: References = { pages: new Map(), entryOf: new Map() }
  const nameFile = createFileNamer(['skill', 'index'])
  const stems = chapters.map(([first]) => nameFile(slugOf(first?.name ?? '')))
  chapters.forEach((groups, at) => {
    const entry = `${stems[at]}.md`
    const pages = paged[at] ?? []
    const title = `# ${inline(groups.map(({ name }) => name).join(', '))}`
    const intro = groups.length === 1 && prose(withoutLinks(groups[0]?.description ?? ''))
    const listings = pages.map((page, number) => {
      const file = pages.length === 1 ? entry : `${nameFile(`${stems[at]}-${number + 1}`)}.md`
      const head = pages.length === 1 ? blocks(title, intro) : `${title} (${number + 1}/${pages.length})`
      references.pages.set(file, pageText(ir, head, page))
      return listing(ir, file, page, (sections[at]?.length ?? 0) <= MAX_TOOLS_LISTED)
    })
    if (pages.length > 1) references.pages.set(entry, `${blocks(title, intro, listings.join('\n\n'))}\n`)
    for (const group of groups) references.entryOf.set(group, entry)
  })
  return references
}

function chaptersOf(groups: Group[]): Group[][] {
  const size = Math.ceil(groups.length / MAX_CHAPTERS)
  return Array.from({ length: Math.ceil(groups.length / (size || 1)) }, (_, at) =>
    groups.slice(at * size, (at + 1) * size),
  )
}

/** The pages of each chapter. One that has several also needs a page that lists them. */
function paginate(chapters: Section[][], maxPages: number): Section[][][] {
  for (let chars = PAGE_CHARS; ; chars *= 1.15) {
    const paged = chapters.map((sections) => split(sections, chars))
    if (paged.reduce((sum, { length }) => sum + (length > 1 ? length + 1 : 1), 0) <= maxPages) return paged
  }
}

function split(sections: Section[], maxChars: number): Section[][] {
  const pages: Section[][] = []
  let defined = new Set<string>()
  let room = 0
  const cost = ({ text, definitions }: Section): number =>
    definitions.reduce((sum, definition) => sum + (defined.has(definition) ? 0 : definition.length), text.length)
  for (const section of sections) {
    if (cost(section) > room) {
      pages.push([])
      defined = new Set()
      room = maxChars
    }
    room -= cost(section)
    pages.at(-1)?.push(section)
    for (const definition of section.definitions) defined.add(definition)
  }
  return pages
}

function sectionOf(ir: Ir, tool: Tool): Section {
  const { colon, ...words } = WORDING[ir.lang]
  const parts = partsOf(ir, tool)
  const successes = parts.replies.filter(({ isSuccess }) => isSuccess)
  const replies = successes.map(({ statuses, type }) => `${statuses.join(', ')}${type ? ` ${type}` : ''}`)
  const text = blocks(
    `## ${parts.heading}`,
    prose(withoutLinks(parts.description)),
    parts.arguments,
    parts.steps && `${words.steps}${colon.trim()}\n${parts.steps}`,
    `${replies.length > 0 ? `${words.replies}${colon}${replies.join('; ')}\n` : ''}${words.example}${colon}${code(parts.example)}`,
  )
  return { tool, text, definitions: successes.flatMap(({ definition }) => definition ?? []) }
}

function pageText(ir: Ir, head: string, sections: Section[]): string {
  const words = WORDING[ir.lang]
  const definitions = [...new Set(sections.flatMap((section) => section.definitions))]
  const types = definitions.length > 0 && `## ${words.replyTypes}\n\n${bullets(definitions)}`
  return `${blocks(head, words.pageHint, sections.map(({ text }) => text).join('\n\n'), types)}\n`
}

/** A page's entry in its chapter's list: every tool, or just the first and the last. */
function listing(ir: Ir, file: string, page: Section[], isFull: boolean): string {
  if (isFull) return `${link(file, file)}\n${bullets(page.map(({ tool }) => indexLine(ir, tool)))}`
  const ends = [page[0], page.at(-1)].flatMap((section) => (section ? [code(partsOf(ir, section.tool).signature)] : []))
  return `${link(file, file)} ${ends.join(' … ')}`
}
