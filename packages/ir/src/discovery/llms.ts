import { own } from '@x-cli/util'
import type { Ir, Lang, Tool } from '../model.js'
import { perPart } from '../per-part.js'
import { groupApiTools, listedTools } from '../tools.js'
import { firstSentence, labelOf, opening } from './label.js'
import { isEntry } from './path.js'
import { signatureOf } from './signature.js'
import { estimateTokens } from './tokens.js'

/** A page stays within 2,000 tokens; the rest is a margin for the estimate. */
const PAGE_TOKENS = 1800
/** Kept free for headings and the link to the next page. */
const FRAME_TOKENS = 90
const MAX_FILE_NAME_LENGTH = 40

const WORDING = {
  en: {
    guide:
      'A reply is `{data, error, relates}`, and `relates` lists what to call next, with the `args` already known. ' +
      'In a schema, `body` is the request body; the other fields are path and query parameters. ' +
      'Paths start where `/api/llms.txt` does. ' +
      '`GET /_search?query=WORDS` finds an API, and `GET /_describe?id=METHOD+PATH` gives its whole schema.',
    domains: 'Domains',
    others: 'APIs that need an id',
    more: 'More',
    next: 'Next page',
    count: (count: number): string => `${count} ${count === 1 ? 'API' : 'APIs'}`,
  },
  zh: {
    guide:
      '响应格式为 `{data, error, relates}`，`relates` 列出接下来可以调用的接口，`args` 是已知的参数。' +
      'schema 中的 `body` 是请求体，其余字段是路径参数和查询参数。' +
      '所有路径与 `/api/llms.txt` 的前缀相同。' +
      '`GET /_search?query=关键词` 查找接口，`GET /_describe?id=方法+路径` 给出完整的 schema。',
    domains: '业务域',
    others: '需要 id 的接口',
    more: '更多',
    next: '下一页',
    count: (count: number): string => `${count} 个接口`,
  },
} satisfies Record<Lang, unknown>

/** Agents look for this heading, so it is the same in every language. */
const ENTRY_HEADING = 'Entry APIs'

/** A piece of a page, and the heading that it stands under. */
interface Block {
  heading: string
  text: string
  tokens: number
}

const blockOf = (heading: string, text: string): Block => ({ heading, text, tokens: estimateTokens(text) + 1 })

interface Group {
  name: string
  description: string | null
  tools: Tool[]
  file: string
}

/** `llms.txt` and the pages under `llms/`, by their paths. They link to each other relatively. */
export function llmsPages(ir: Ir, allowed: (tool: Tool) => boolean = () => true): Map<string, string> {
  const wording = WORDING[ir.lang]
  const groups = groupsOf(ir, allowed)
  const plainHead = headOf(ir.title, ir.description, wording.guide)
  const head = [plainHead, ir.instructions].filter(Boolean).join('\n\n')
  const entries = groups.flatMap(({ tools }) => tools.filter(isEntry)).map((tool) => entryBlock(ir, tool))
  const link = (group: Group): Block => linkBlock(group, ir.lang, groups.length)
  const withIds = groups.filter(({ tools }) => !tools.every(isEntry))
  const whole = [...entries, ...withIds.map(link)]
  const isSmall = costOf(whole) <= roomAfter(head)
  const pages = paginate('', head, isSmall ? whole : groups.map(link), ir.lang, plainHead)
  for (const { name, description, tools, file } of isSmall ? withIds : groups) {
    const blocks = [
      ...tools.filter(isEntry).map((tool) => entryBlock(ir, tool)),
      ...tools.filter((tool) => !isEntry(tool)).map((tool) => lineBlock(ir, tool)),
    ]
    pages.push(...paginate(file, headOf(`${ir.title}: ${name}`, description), blocks, ir.lang))
  }
  return new Map(pages)
}

function groupsOf(ir: Ir, allowed: (tool: Tool) => boolean): Group[] {
  const groups = [
    { name: 'workflows', description: null, tools: listedTools(ir.workflows) },
    ...ir.domains.map(({ name, description, endpoint_ids }) => {
      const endpoints = endpoint_ids.flatMap((id) => own(ir.endpoints, id) ?? [])
      return { name, description, tools: endpoints.sort((a, b) => Number(a.deprecated) - Number(b.deprecated)) }
    }),
    ...groupApiTools(ir),
    { name: 'commands', description: null, tools: listedTools(ir.cli_tools) },
  ].filter(({ tools }) => tools.length > 0)
  // Files are named before any tool is hidden, so that a page has one address for every caller.
  const taken = new Set<string>()
  return groups
    .map((group) => ({ ...group, file: fileName(group.name, taken), tools: group.tools.filter(allowed) }))
    .filter(({ tools }) => tools.length > 0)
}

/** In ASCII, since an escaped Chinese link costs several times the tokens. */
function fileName(name: string, taken: Set<string>): string {
  const words = name.toLowerCase().match(/[a-z0-9]+/g) ?? ['domain']
  const stem = words.join('-').slice(0, MAX_FILE_NAME_LENGTH)
  const isDeviceOnWindows = /^(con|prn|aux|nul|com\d|lpt\d)$/.test(stem)
  const file = taken.has(stem) || isDeviceOnWindows ? `${stem}_${taken.size + 1}` : stem
  taken.add(file)
  return file
}

/** Keeps a document's words from becoming a link, an image, a tag or a code span that runs on. */
const asText = (text: string): string => text.replace(/[\\[\]<`]/g, '\\$&')
const oneLine = (text: string): string => text.replace(/[\r\n\u2028\u2029]+/g, ' ')

function headOf(title: string, description: string | null, guide?: string): string {
  const summary = opening(description ?? '', 80)
  return [`# ${asText(opening(title, 40))}`, summary && `> ${asText(summary)}`, guide].filter(Boolean).join('\n\n')
}

const entryBlock = perPart((ir, tool): Block => {
  const { method, path, desc } = labelOf(tool)
  const text = `\n### ${method} ${oneLine(path)}\ndesc: ${asText(desc)}\nschema: ${signatureOf(ir, tool)}`
  return blockOf(ENTRY_HEADING, text)
})

const lineBlock = perPart(({ lang }, tool): Block => {
  const { method, path, desc } = labelOf(tool)
  return blockOf(WORDING[lang].others, `- ${method} ${oneLine(path)}: ${asText(desc)}`)
})

function linkBlock({ name, description, tools, file }: Group, lang: Lang, among: number): Block {
  const tokens = Math.min(20, Math.floor(PAGE_TOKENS / among) - 25)
  const about = description && tokens >= 6 ? `. ${asText(firstSentence(description, tokens))}` : ''
  const { domains, count } = WORDING[lang]
  return blockOf(domains, `- [${asText(opening(name, 20))}](llms/${file}.txt): ${count(tools.length)}${about}`)
}

const costOf = (blocks: Block[]): number => blocks.reduce((sum, { tokens }) => sum + tokens, 0)
/** A team's long instructions make the first page longer, and leave it some room all the same. */
const roomAfter = (head: string): number => Math.max(PAGE_TOKENS / 3, PAGE_TOKENS - FRAME_TOKENS - estimateTokens(head))

/** Spreads blocks over as many pages as they need. The pages of `llms.txt` itself have no `file`. */
function paginate(file: string, head: string, blocks: Block[], lang: Lang, laterHead = head): [string, string][] {
  const pages: Block[][] = [[]]
  let room = roomAfter(head)
  for (const block of blocks) {
    if (block.tokens > room && pages.at(-1)?.length) {
      pages.push([])
      room = roomAfter(laterHead)
    }
    pages.at(-1)?.push(block)
    room -= block.tokens
  }
  const pathOf = (index: number): string => {
    if (index === 0) return file ? `llms/${file}.txt` : 'llms.txt'
    return `llms/${file || '_index'}.${index + 1}.txt`
  }
  const { more, next } = WORDING[lang]
  return pages.map((page, index) => {
    const onward = index + 1 < pages.length ? [blockOf(more, `- [${next}](${pathOf(index + 1)})`)] : []
    const text = pageText(index === 0 ? head : laterHead, [...page, ...onward])
    return [pathOf(index), pathOf(index) === 'llms.txt' ? text : text.replace(/^(- \[.*\]\()llms\//gm, '$1')]
  })
}

function pageText(head: string, blocks: Block[]): string {
  const lines = blocks.map(({ heading, text }, index) =>
    heading === blocks[index - 1]?.heading ? text : `\n## ${heading}\n\n${text.trimStart()}`,
  )
  return `${[head, ...lines].join('\n')}\n`
}
