import type { Ir, Tool } from '@x-cli/ir'
import { toolsOf } from '@x-cli/ir'
import { memoize } from '@x-cli/util'
import MiniSearch, { type SearchOptions } from 'minisearch'
import { createTermReader } from './terms.js'
import { type Room, type Texts, textsOf } from './texts.js'

/** A tool with the terms of each of its texts. */
export type Entry = Record<keyof Texts, string[]> & { id: number; tool: Tool }

/** How well something fits each tool that it fits at all. */
export type Hits = Map<Entry, number>

export interface ToolIndex {
  /** Whether a term is in some tool's summary or path. */
  isNamed(term: string): boolean
  hits(term: string): Hits
  /** The hits of the indexed words that a term may be a slip or a beginning of. */
  nearHits(term: string): Hits
}

const BOOST: Record<keyof Texts, number> = { title: 2, path: 1.3, about: 0.7, fields: 0.7, gives: 1 }
/** For all tools together, so that the first search of a large API is quick too. */
const INDEXED = { descriptionChars: 100_000, fields: 9000 }

export const indexOf = memoize((ir: Ir): ToolIndex => {
  const entries = entriesOf(ir)
  const index = new MiniSearch<Entry>({
    fields: Object.keys(BOOST),
    stringifyField: (terms) => terms.join(' '),
    tokenize: (text) => (text ? text.split(' ') : []),
    processTerm: (term) => term,
    searchOptions: { boost: BOOST, bm25: { k: 1.2, b: 0.4, d: 0.5 } },
  })
  index.addAll(entries)

  const lookUp = (term: string, options?: SearchOptions): Hits =>
    new Map(index.search(term, options).map(({ id, score }) => [entries[id] as Entry, score]))
  const named = new Set<string>()
  for (const { title, path } of entries) for (const term of title.concat(path)) named.add(term)
  const known = new Map<string, Hits>()
  return {
    isNamed: (term) => named.has(term),
    hits(term) {
      const hits = known.get(term) ?? lookUp(term)
      if (hits.size > 0) known.set(term, hits)
      return hits
    },
    nearHits: (term) => lookUp(term, { prefix: true, fuzzy: term.length > 5 && 0.2 }),
  }
})

function entriesOf(ir: Ir): Entry[] {
  const tools = toolsOf(ir)
  const read = createTermReader()
  const room: Room = {
    descriptionChars: Math.min(240, Math.floor(INDEXED.descriptionChars / tools.length)),
    fields: Math.min(60, Math.floor(INDEXED.fields / tools.length)),
  }
  return tools.map((tool, id) => {
    const texts = textsOf(ir, tool, room)
    const path = read(texts.path)
    const title = read(texts.title)
    const about = read(texts.about).filter((term) => !title.includes(term) && !path.includes(term))
    const gives = read(texts.gives).filter((term) => !path.includes(term))
    return { id, tool, title, path, about, fields: read(texts.fields), gives }
  })
}
