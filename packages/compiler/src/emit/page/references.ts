import { clip, type Ir, kindTraits, type Tool, withoutLinks } from '@x-cli/ir'
import { createFileNamer } from '../../output/file-names.js'
import { WORDING } from '../wording.js'
import { type Group, groupsOf, slugOf } from './groups.js'
import { findTopic } from './kinds.js'
import { addedChars, pageOf, type Section, sectionOf } from './section.js'
import { blocks, bullets, code, inline, link, prose } from './text.js'
import { indexLine, partsOf } from './tool.js'

/** About 4,000 tokens. Pages grow only where there would be too many of them. */
const PAGE_CHARS = 16_000
/** With more groups than this, neighbours share a chapter. */
const MAX_CHAPTERS = 90
const MAX_TOOLS_LISTED = 300
/** A page is not left emptier than this for the sake of a resource. */
const MAX_LEFT_BLANK = 0.8
const TOPICS_NAMED = 3
const TOPIC_CHARS = 24
const TITLE_CHARS = 200
const INTRO_CHARS = 3000

export interface References {
  /** By file name. */
  pages: Map<string, Buffer>
  /** The page that holds a group's tools, or lists them. */
  entryOf: Map<Group, string>
}

/** Every tool's reference, on at most `maxPages` pages. */
export function referencePages(ir: Ir, maxPages: number): References {
  const chapters = chaptersOf(groupsOf(ir))
  const sections = chapters.map((groups) => groups.flatMap(({ tools }) => byResource(ir, tools)))
  const paged = paginate(sections, maxPages)
  const nameFile = createFileNamer(['skill', 'index'])
  const stems = chapters.map(([first]) => nameFile(slugOf(first?.name ?? '')))
  // Each is encoded at once, since all of them as text would take twice the memory.
  const pages = chapters.flatMap((groups, at) =>
    chapterPages(ir, groups, paged[at] ?? [], stems[at] ?? '', nameFile).map(
      ([file, text]) => [file, Buffer.from(text)] as const,
    ),
  )
  const entries = chapters.flatMap((groups, at) => groups.map((group): [Group, string] => [group, `${stems[at]}.md`]))
  return { pages: new Map(pages), entryOf: new Map(entries) }
}

/** One page, or several and the page that lists them, each with its file name. */
function chapterPages(
  ir: Ir,
  groups: Group[],
  pages: Section[][],
  stem: string,
  nameFile: (text: string) => string,
): [string, string][] {
  const words = WORDING[ir.lang]
  const title = `# ${inline(clip(groups.map(({ name }) => name).join(', '), TITLE_CHARS))}`
  const intro = groups.length === 1 && prose(clip(withoutLinks(groups[0]?.description ?? ''), INTRO_CHARS))
  if (pages.length === 1) return [[`${stem}.md`, pageOf(blocks(title, intro), pages.flat(), words)]]
  const parts = pages.map((page) => {
    const topics = topicsOf(ir, page, pages)
    return { page, topics, file: `${nameFile(slugOf([stem, ...topics].join(' ')))}.md` }
  })
  const listsTools = pages.flat().length <= MAX_TOOLS_LISTED
  const contents = blocks(title, intro, ...parts.map(({ file, page }) => listing(ir, file, page, listsTools)))
  return [
    [`${stem}.md`, `${contents}\n`],
    ...parts.map(({ page, topics, file }): [string, string] => [
      file,
      pageOf(`${title}${words.colon}${inline(topics.join(', '))}`, page, words),
    ]),
  ]
}

/** The sections of each resource, in the order in which the resources first come. */
function byResource(ir: Ir, tools: Tool[]): Section[][] {
  const resources = new Map<string, Section[]>()
  for (const tool of tools) {
    const name = findTopic(ir, tool).resource
    if (!resources.get(name)?.push(sectionOf(ir, tool))) resources.set(name, [sectionOf(ir, tool)])
  }
  return [...resources.values()]
}

/** What a page is about: its resources, and of one that fills several pages, the parts that this one has. */
function topicsOf(ir: Ir, page: Section[], pages: Section[][]): string[] {
  const first = page[0] && findTopic(ir, page[0].tool).resource
  const continues = pages[pages.indexOf(page) - 1]?.some(({ tool }) => findTopic(ir, tool).resource === first)
  const names = page.map(({ tool }) => {
    const { resource, lastWord } = findTopic(ir, tool)
    if (!continues || resource !== first) return resource
    return lastWord === first ? kindTraits(tool).request?.method.toLowerCase() : lastWord
  })
  return [...new Set([first, ...names])]
    .filter((name) => !!name)
    .slice(0, TOPICS_NAMED)
    .map((name) => clip(name as string, TOPIC_CHARS))
}

function chaptersOf(groups: Group[]): Group[][] {
  const size = Math.ceil(groups.length / MAX_CHAPTERS)
  return Array.from({ length: Math.ceil(groups.length / (size || 1)) }, (_, at) =>
    groups.slice(at * size, (at + 1) * size),
  )
}

/** The pages of each chapter. One that has several also needs a page that lists them. */
function paginate(chapters: Section[][][], maxPages: number): Section[][][] {
  const sections = chapters.flat(2)
  for (let chars = PAGE_CHARS; ; chars *= 1.15) {
    // A size at which the sections' own texts fill too many pages is not worth a try.
    const least = sections.reduce((sum, { heading, usage }) => sum + Math.min(heading.length + usage.length, chars), 0)
    if (least / chars > maxPages + 1) continue
    const paged = chapters.map((sections) => split(sections, chars))
    if (paged.reduce((sum, { length }) => sum + (length > 1 ? length + 1 : 1), 0) <= maxPages) return paged
  }
}

/** A resource that does not fit in what is left of a page begins a new one. */
function split(resources: Section[][], maxChars: number): Section[][] {
  const pages: Section[][] = []
  const said = new Set<string>()
  let room = 0
  const turnPage = (): void => {
    pages.push([])
    said.clear()
    room = maxChars
  }
  for (const sections of resources) {
    const chars = sections.reduce((sum, section) => sum + addedChars(section, said), 0)
    if (chars > room && room < maxChars * MAX_LEFT_BLANK) turnPage()
    for (const section of sections) {
      if (addedChars(section, said) > room && pages.at(-1)?.length) turnPage()
      room -= addedChars(section, said)
      pages.at(-1)?.push(section)
      for (const text of section.paragraphs) said.add(text)
      for (const text of section.definitions) said.add(text)
    }
  }
  return pages
}

/** A page's entry in its chapter's list: every tool, or just the first and the last. */
function listing(ir: Ir, file: string, page: Section[], isFull: boolean): string {
  if (isFull) return `${link(file, file)}\n${bullets(page.map(({ tool }) => indexLine(ir, tool)))}`
  const ends = [page[0], page.at(-1)].flatMap((section) => (section ? [code(partsOf(ir, section.tool).signature)] : []))
  return `${link(file, file)} ${ends.join(' … ')}`
}
