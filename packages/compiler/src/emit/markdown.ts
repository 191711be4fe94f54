import { type Ir, llmsPages, perPart, type Schemas, shortNameOf, type Tool, toolsOf } from '@x-cli/ir'
import { cached, own } from '@x-cli/util'
import { createFileNamer } from '../output/file-names.js'
import type { OutputFile } from '../output-file.js'
import type { EmitContext } from './context.js'
import { shellCall } from './page/command.js'
import { skillDescription } from './page/frontmatter.js'
import { type Group, groupList, groupsOf, slugOf } from './page/groups.js'
import { definitionOf, type ReplyGroup } from './page/replies.js'
import { skillPage } from './page/skill.js'
import { blocks, bullets, code, fenced, inline, link, prose } from './page/text.js'
import { indexLine, partsOf } from './page/tool.js'
import { WORDING } from './wording.js'

const CLIENT = 'x-cli-serve api --skill .'
/** With more tools than this, SKILL.md links to a page for each domain. */
const MAX_TOOLS_LISTED = 100
/** The types inside a reply are defined too, until a page has this much of them. */
const DEFINITION_CHARS = 3000

export function emitMarkdown(ir: Ir, { options, workflowSources }: EmitContext): OutputFile[] {
  const stems = fileStems(ir)
  const files: OutputFile[] = []
  for (const [tool, stem] of stems) {
    files.push({ path: `${stem}.md`, content: pageBytes(ir, tool) })
    const source = partsOf(ir, tool).steps && own(workflowSources, tool.id)
    if (source !== undefined) files.push({ path: `${stem}.yaml`, content: source })
  }
  const toolList = ({ tools }: Group, root = ''): string =>
    bullets(tools.map((tool) => indexLine(ir, tool, (signature) => link(signature, `${root}${stems.get(tool)}.md`))))

  const nameGroup = createFileNamer(['skill'])
  const groupPage = (group: Group): string => {
    const path = `domains/${nameGroup(slugOf(group.name))}.md`
    const page = blocks(`# ${inline(group.name)}`, prose(group.description), toolList(group, '../'))
    files.push({ path, content: `${page}\n` })
    return path
  }
  const index =
    stems.size > MAX_TOOLS_LISTED
      ? groupList(ir, groupPage, { described: true })
      : groupsOf(ir)
          .map((group) => blocks(`### ${inline(group.name)}`, toolList(group)))
          .join('\n\n')
  const fields = { description: skillDescription(ir, options.description) }
  const skill = skillPage(ir, { fields, client: CLIENT, indexes: [() => index], maxTokens: Infinity })
  const llms = [...llmsPages(ir)].map(([path, content]) => ({ path, content }))
  return [{ path: 'SKILL.md', content: skill }, ...files, ...llms]
}

/** Each tool's path without its extension. */
function fileStems(ir: Ir): Map<Tool, string> {
  const namerIn = cached(() => createFileNamer(['skill']))
  return new Map(
    toolsOf(ir).map((tool) => {
      const { folder } = partsOf(ir, tool)
      return [tool, `${folder}/${namerIn(folder)(tool.id)}`]
    }),
  )
}

const pageBytes = perPart((ir, tool): Buffer => Buffer.from(markdownPage(ir, tool)))

export function markdownPage(ir: Ir, tool: Tool): string {
  const words = WORDING[ir.lang]
  const parts = partsOf(ir, tool)
  const section = (heading: string, text: string): string => text && `## ${heading}\n\n${text}`
  const names = tool.id === tool.tool_name ? code(tool.id) : `${code(tool.tool_name)} (id ${code(tool.id)})`
  const page = blocks(
    `# ${parts.heading}`,
    `${words.tool}${words.colon}${names}`,
    parts.command !== undefined && `${words.command}${words.colon}${code(parts.command)}`,
    prose(parts.description),
    section(words.arguments, parts.arguments || words.noArguments),
    section(words.replies, replyList(parts.replies ?? [], ir.schemas)),
    section(words.steps, parts.steps ? blocks(parts.steps.list, fenced(parts.steps.mermaid, 'mermaid')) : ''),
    section(words.example, fenced(shellCall(shortNameOf(ir, tool), parts.example, CLIENT), 'sh')),
  )
  return `${page}\n`
}

function replyList(groups: ReplyGroup[], schemas: Schemas): string {
  const lines = groups.map(({ meanings, type }) => (type ? `${meanings} → ${type}` : meanings))
  const definitions = new Set(groups.flatMap(({ name }) => (name === undefined ? [] : [definitionOf(name, schemas)])))
  let room = [...definitions].reduce((left, { length }) => left - length, DEFINITION_CHARS)
  for (const name of groups.flatMap(({ inner = [] }) => [...inner])) {
    if (room <= 0) break
    const definition = definitionOf(name, schemas)
    if (!definitions.has(definition)) room -= definition.length
    definitions.add(definition)
  }
  return blocks(bullets(lines), ...definitions)
}
