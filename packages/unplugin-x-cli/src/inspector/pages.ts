// What the inspector shows of a build.
import path from 'node:path'
import { exampleArguments, type Format, type Session, type SkillState, toolTexts } from '@x-cli/compiler'
import type { Ir, Tool } from '@x-cli/ir'
import {
  argumentsSchema,
  findTool,
  isFile,
  isReadOnly,
  resolve,
  SELECT_ARG,
  shapeOf,
  toolSummary,
  workflowGraph,
} from '@x-cli/ir'
import { describe } from '@x-cli/runtime'
import { InputError, own } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import type { Field, FileRow, Overview, ToolDetail, ToolRow, View } from './protocol.js'
import { viewOf } from './view.js'

const FORMAT_LABELS: Record<Format, string> = {
  markdown: 'Markdown',
  anthropic: 'Anthropic',
  openai: 'OpenAI',
  mcp: 'MCP',
}
const SELECT_FIELD: Field = {
  name: SELECT_ARG,
  type: 'paths',
  required: false,
  description: 'Fields of the reply to keep, as in id,owner.name',
  input: 'text',
}

export function overviewOf({ state, root }: Session, baseUrlOf: (skill: SkillState) => string | undefined): Overview {
  return {
    ok: state.ok,
    problems: state.problems.map((problem) => ({
      ...problem,
      file: problem.file && (path.isAbsolute(problem.file) ? path.relative(root, problem.file) : problem.file),
    })),
    skills: state.skills.map((skill) => {
      const { name, title, base_url, workflows, cli_tools, domains, endpoints } = skill.ir
      const byDomain = domains.flatMap(({ endpoint_ids }) => endpoint_ids.flatMap((id) => own(endpoints, id) ?? []))
      return {
        name,
        title,
        baseUrl: baseUrlOf(skill) ?? base_url,
        tools: [...workflows, ...cli_tools, ...byDomain].map(rowOf),
      }
    }),
  }
}

function rowOf(tool: Tool): ToolRow {
  const common = { id: tool.id, kind: tool.kind, summary: toolSummary(tool) }
  if (tool.kind === 'endpoint') return { ...common, verb: tool.method, label: tool.path, group: tool.domain }
  const isWorkflow = tool.kind === 'workflow'
  return { ...common, verb: isWorkflow ? 'FLOW' : 'CLI', label: tool.id, group: isWorkflow ? 'Workflows' : 'CLI tools' }
}

function toolIn(ir: Ir, id: string): Tool {
  const tool = findTool(ir, id)
  if (!tool) throw new InputError(`The latest build has no tool ${id}.`)
  return tool
}

export async function detailOf({ ir, options, formats }: SkillState, id: string): Promise<ToolDetail> {
  const tool = toolIn(ir, id)
  const texts = Object.entries(toolTexts(ir, tool, options)).filter(([format]) => format in formats)
  const description = describe(ir, tool, undefined, () => true)
  const views = [
    ...texts.map(([format, text]) =>
      viewOf(FORMAT_LABELS[format as Format], text, text.startsWith('{') ? stringifyJson(JSON.parse(text), 2) : text),
    ),
    viewOf('describe', JSON.stringify(description), stringifyJson(description, 2)),
  ]
  return {
    ...rowOf(tool),
    toolName: tool.tool_name,
    readOnly: isReadOnly(tool),
    fields: [...fieldsOf(ir, tool), SELECT_FIELD],
    example: exampleArguments(ir, tool),
    views: await Promise.all(views),
    graph: tool.kind === 'workflow' ? workflowGraph(tool) : undefined,
  }
}

export function fieldsOf({ schemas }: Ir, tool: Tool): Field[] {
  const { properties, required = [] } = argumentsSchema(tool)
  return Object.entries(properties).map(([name, field]) => {
    const schema = resolve(field, schemas)
    const types = [...shapeOf(schema, schemas).types].filter((type) => type !== 'null')
    const isStructured =
      isFile(schema) || types.includes('object') || types.includes('array') || (types.length === 0 && name === 'body')
    return {
      name,
      type: isFile(schema) ? 'file' : types.join(' or '),
      required: required.includes(name),
      description: schema.description ?? '',
      input: isStructured ? 'json' : 'text',
      choices: schema.enum ?? (types.join() === 'boolean' ? [true, false] : undefined),
    }
  })
}

/** Each format's entry files come before the pages in its folders. */
export function filesOf({ formats }: SkillState): FileRow[] {
  const rows = Object.entries(formats).flatMap(([format, files]) =>
    files.map((file) => ({ format, path: file.path, bytes: Buffer.byteLength(file.content) })),
  )
  const readable = rows.filter((row) => !/^(\.|scripts\/)/.test(row.path))
  return [...readable.filter((row) => !row.path.includes('/')), ...readable.filter((row) => row.path.includes('/'))]
}

export function fileOf({ formats }: SkillState, format: string, name: string): Promise<View> {
  const file = own(formats, format)?.find((candidate) => candidate.path === name)
  if (!file) throw new InputError(`The latest build has no file ${format}/${name}.`)
  return viewOf(`${format}/${name}`, Buffer.from(file.content).toString())
}
