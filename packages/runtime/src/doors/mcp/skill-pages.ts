import { SKILL_LIMITS } from '@modelcontextprotocol/server/ext/skills'
import { clip, type Ir, llmsPages, type Tool, toolsOf } from '@x-cli/ir'
import { memoize } from '@x-cli/util'
import type { Catalogue } from '../../core/catalogue.js'
import type { CallContext } from '../../core/types.js'
import { hasRule } from '../../core/used-rules.js'
import type { McpService } from './service.js'

/** Text by path within the skill. */
type Pages = Map<string, string>

const MAX_TITLE_LENGTH = 100
const MAX_TOPICS_LENGTH = 600

const pagesOfWhole = memoize((service: McpService) => memoize((catalogue: Catalogue) => pagesOf(service, catalogue)))

export function skillPages(service: McpService, caller: CallContext): Promise<Pages> {
  const { catalogue } = service.skill
  const isPersonal = caller.permits !== undefined || hasRule(catalogue.ir, 'roles')
  return isPersonal ? pagesOf(service, catalogue, caller) : pagesOfWhole(service)(catalogue)
}

/** The folder's own pages where it has some and they tell of nothing hidden; otherwise an index of the allowed tools. */
async function pagesOf(service: McpService, catalogue: Catalogue, caller?: CallContext): Promise<Pages> {
  const allowed = catalogue.tools(caller)
  const hidesNothing = allowed.length === toolsOf(catalogue.ir).length
  return (hidesNothing && (await pagesInFolder(service, catalogue.ir))) || pagesFromIr(catalogue.ir, allowed)
}

async function pagesInFolder({ skill: { dir }, folderPages }: McpService, ir: Ir): Promise<Pages | undefined> {
  const pages = dir ? await folderPages?.(dir, SKILL_LIMITS.files) : undefined
  if (!pages) return undefined
  const bytes = new Blob([...pages.values()]).size
  // The extension refuses a skill under another name than its own, as one that the Rust x-cli wrote would be.
  const name = /^name: *["']?([^"'\r\n]*)/m.exec(pages.get('SKILL.md') ?? '')?.[1]
  return name === ir.name && bytes <= SKILL_LIMITS.bytes ? pages : undefined
}

function pagesFromIr(ir: Ir, tools: Tool[]): Pages {
  const allowed = new Set(tools)
  const pages: Pages = new Map([['SKILL.md', frontPage(ir, tools)], ...llmsPages(ir, (tool) => allowed.has(tool))])
  return new Map([...pages].slice(0, SKILL_LIMITS.files))
}

/** Skill loaders run or substitute what follows some of these marks, and refuse angle brackets. */
const plain = (text: string, longest: number): string => clip(text.replace(/([<>`$\s]|-{3,})+/g, ' ').trim(), longest)

function frontPage(ir: Ir, tools: Tool[]): string {
  const title = plain(ir.title, MAX_TITLE_LENGTH)
  const names = new Set(tools.map((tool) => tool.domain ?? tool.id))
  const topics = plain([...names].join(', '), MAX_TOPICS_LENGTH)
  const { description, body } = WORDING[ir.lang](title, topics)
  return `---\nname: ${JSON.stringify(ir.name)}\ndescription: ${JSON.stringify(description)}\n---\n\n# ${title}\n\n${body}\n`
}

const WORDING: Record<Ir['lang'], (title: string, topics: string) => { description: string; body: string }> = {
  en: (title, topics) => ({
    description: `Call ${title} through its MCP tools. Use when a task concerns ${topics}.`,
    body: [
      '1. Find an operation in [llms.txt](llms.txt), or with the `search` tool where the server lists it.',
      '2. Call its tool, or give its id to `read` or `call`. Arguments are flat: one for each parameter, and `body`.',
      '3. A result is `{data, error, meta, relates}`. `relates` are likely next calls, with the `args` already known.',
      '4. To keep a reply small, name the fields that you need in the argument `_select`.',
    ].join('\n'),
  }),
  zh: (title, topics) => ({
    description: `通过 MCP 工具调用 ${title}。任务涉及 ${topics} 时使用。`,
    body: [
      '1. 在 [llms.txt](llms.txt) 中查找操作；服务器提供 `search` 工具时，也可以用它查找。',
      '2. 调用对应的工具，或把操作的 id 交给 `read` 或 `call`。参数是扁平的：每个参数一项，另加 `body`。',
      '3. 结果的形式是 `{data, error, meta, relates}`。`relates` 是接下来可能的调用，`args` 是已知的参数。',
      '4. 用参数 `_select` 列出需要的字段，可以缩小返回内容。',
    ].join('\n'),
  }),
}
