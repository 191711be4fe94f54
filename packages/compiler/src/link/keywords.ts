// Files of everyday phrasings for search. They outlive changes to the API, so an entry that no longer fits is only a warning.
import {
  everyTool,
  type Ir,
  labelOf,
  routeText,
  shortNameOf,
  type Tool,
  toolsOf,
  wishedShortName,
  wordsOf,
} from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import { checkFileKind } from '../authored/fields.js'
import { openSources, type SourceNode } from '../authored/node.js'
import { type Project, readSources } from '../load/inputs.js'
import type { Paths } from '../options.js'
import { sortTools } from '../sources.js'
import type { SourceApi } from '../toolset.js'
import { type ToolFinder, toolFinder } from './relates/tool-finder.js'

interface Entry {
  name: string
  /** What the tool said of itself when the phrasings were written. */
  summary: string | undefined
  phrasings: string[]
  node: SourceNode
}

export async function readKeywords(paths: Paths, project: Project): Promise<Entry[]> {
  return openSources(await readSources(paths, project), project.reporter).flatMap((file) => {
    if (!checkFileKind(file, 'keywords') || !file.hasShape('a file of keywords', ['keywords', '$schema'])) return []
    return file.required('keywords').entries().map(readEntry)
  })
}

function readEntry([name, node]: [string, SourceNode]): Entry {
  const isLong = isRecord(node.value) && node.hasShape('an entry', ['summary', 'phrasings'])
  const phrasings = (isLong ? node.required('phrasings') : node)
    .oneOrMany()
    .flatMap((each) => each.text()?.trim() || [])
  return { name, summary: isLong ? node.get('summary').text() : undefined, phrasings, node }
}

/** An entry may name a tool that the skill has but does not offer, or that `include` and `exclude` drop. */
export function addKeywords(ir: Ir, entries: Entry[], apis: SourceApi[]): Ir {
  const finder = toolFinder(ir)
  const unlisted = listUnlistedNames(ir, apis)
  const added = new Map<Tool, string[]>()
  for (const entry of entries) {
    const { name, summary, phrasings, node } = entry
    const tool = finder.find(name)
    if (!tool) {
      if (!unlisted.has(name)) node.key.warn('stale-keywords', explainMissing(ir, entry, finder))
      continue
    }
    if (summary !== undefined && !isDescribedAs(tool, summary)) {
      const message = `"${name}" now says ${JSON.stringify(labelOf(tool).desc)}. Check that its phrasings still fit, and copy that here.`
      node.get('summary').warn('stale-keywords', message)
    }
    added.set(tool, [...(added.get(tool) ?? []), ...phrasings])
  }
  const tools = everyTool(ir).map((tool): Tool => {
    const phrasings = added.get(tool)
    if (!phrasings?.length) return tool
    const keywords = [...new Set([...(tool.rules?.keywords ?? []), ...phrasings])]
    return { ...tool, rules: { origins: [], ...tool.rules, keywords } }
  })
  return { ...ir, ...sortTools(tools) }
}

function listUnlistedNames(ir: Ir, apis: SourceApi[]): Set<string> {
  const listNames = (tool: Tool, api = tool.api): string[] => {
    const prefix = api && !tool.api ? `${api}.` : ''
    const names = [tool.id, tool.tool_name, tool.operation_id ?? tool.id, tool.short_name ?? wishedShortName(tool)]
    return [...names.map((name) => prefix + name), routeText({ ...tool, api })]
  }
  const hidden = everyTool(ir).filter(({ rules }) => rules?.workflow_only)
  const dropped = apis.flatMap(({ name, api }) => api.excluded.flatMap((tool) => listNames(tool, name)))
  return new Set([...hidden.flatMap((tool) => listNames(tool)), ...dropped])
}

/** By its words, so that case and punctuation do not count, nor the notes that a search adds, such as "(deprecated)". */
function isDescribedAs(tool: Tool, summary: string): boolean {
  const fold = (text: string): string => wordsOf(text.replace(/ \(.*\)$/, '')).join(' ')
  return [labelOf(tool).desc, tool.summary ?? tool.description ?? ''].map(fold).includes(fold(summary))
}

/** A tool that was renamed often keeps its summary. */
function explainMissing(ir: Ir, { name, summary }: Entry, finder: ToolFinder): string {
  const renamed = summary && toolsOf(ir).find((tool) => isDescribedAs(tool, summary))
  if (!renamed) return `${finder.whyNot(name)} Rename this entry, or remove it.`
  return `There is no tool "${name}" in the skill, but "${shortNameOf(ir, renamed)}" has its summary. Rename this entry.`
}
