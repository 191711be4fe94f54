import { mapValues } from '@x-cli/util'
import { summarizeCommand } from './cli-tool.js'
import { renderAccessNote, toolTitle } from './discovery/label.js'
import { routeText } from './discovery/route.js'
import type { Ir, Lang, Tool } from './model.js'
import { perPart } from './per-part.js'
import { CONFIRM_ARG, SELECT_ARG } from './reserved.js'
import { needsConfirmation } from './rules.js'
import type { Schema } from './schema.js'
import { successResponse } from './signature.js'
import type { ToolSchema } from './tool-schema/assemble.js'
import type { FittedSchema } from './tool-schema/fit.js'
import { fitArguments } from './tool-schema/fit-arguments.js'
import { clip, withoutLinks } from './tool-schema/prose.js'
import { isIdempotent, isReadOnly, toolsOf } from './tools.js'

const MAX_SCHEMA_BYTES = 100_000
/** Thousands of tools share this, so that their list can still be read as one string. */
const MAX_LIST_BYTES = 250_000_000
/** The least that a model API is known to allow. */
const MAX_DESCRIPTION_CHARS = 1024
const MAX_TITLE_CHARS = 100

const WORDS = {
  en: {
    select: 'Reply fields to keep, as dotted paths',
    ask: 'Fields to ask for, as dotted paths. Default: the scalar fields, which "*" stands for',
    deprecated: 'Deprecated.',
    steps: 'Workflow',
    runs: 'Runs',
    confirm: 'True only once the user has agreed to this call',
  },
  zh: {
    select: '只保留响应中的这些字段（点分路径）',
    ask: '要查询的字段（点分路径）。默认为标量字段，可用 "*" 表示',
    deprecated: '已弃用。',
    steps: '工作流',
    runs: '运行',
    confirm: '仅在用户同意本次调用后设为 true',
  },
} satisfies Record<Lang, Record<string, string>>

interface McpTool {
  name: string
  title: string
  description: string
  inputSchema: ToolSchema
  annotations: { readOnlyHint: boolean; destructiveHint: boolean; idempotentHint: boolean; openWorldHint: boolean }
}

export function mcpTool(ir: Ir, tool: Tool): McpTool {
  return {
    name: tool.tool_name,
    title: clip((tool.summary !== undefined && toolSummary(tool)) || toolTitle(tool), MAX_TITLE_CHARS),
    description: toolDescription(ir, tool),
    inputSchema: toolInputSchema(ir, tool),
    annotations: {
      readOnlyHint: isReadOnly(tool),
      // A POST may delete or overwrite too, and no document says which ones do.
      destructiveHint: !isReadOnly(tool),
      idempotentHint: isIdempotent(tool),
      openWorldHint: true,
    },
  }
}

/** What a tool does, in one line: its summary, or else the start of its description. */
export function toolSummary(tool: Tool): string {
  const summary = tool.summary?.trim()
  return withoutLinks(summary || (tool.description?.trim().split('\n', 1)[0] ?? '')).replace(/\s+/g, ' ')
}

export const toolDescription = perPart((ir, tool): string => {
  const access = clip(renderAccessNote(tool), MAX_DESCRIPTION_CHARS / 2)
  const text = descriptionParts(tool, WORDS[ir.lang]).filter(Boolean).join('\n')
  return clip(text, MAX_DESCRIPTION_CHARS - access.length) + access
})

function descriptionParts(tool: Tool, words: (typeof WORDS)[Lang]): string[] {
  const description = withoutLinks(tool.description ?? '')
  if (tool.kind === 'cli') return [description, `${words.runs}: ${summarizeCommand(tool)}`]
  if (tool.kind === 'workflow' && tool.script) return [description || tool.id]
  if (tool.kind === 'workflow') return [description, `${words.steps}: ${tool.steps.map(({ name }) => name).join(', ')}`]
  const summary = toolSummary(tool)
  const route = routeText(tool)
  const deprecation = tool.deprecated ? words.deprecated : ''
  if (!summary) return [route, deprecation]
  if (description.startsWith(summary)) return [`${route} — ${description}`, deprecation]
  return [`${route} — ${summary}`, deprecation, description]
}

/** What a model is shown of a tool's arguments. Calls are validated against the IR's whole schemas instead. */
export const toolInputSchema = (ir: Ir, tool: Tool): ToolSchema => fittedInputSchema(ir, tool).schema

/** The bytes that one tool's schema may have. */
export const schemaBudget = (ir: Ir): number => Math.min(MAX_SCHEMA_BYTES, MAX_LIST_BYTES / toolsOf(ir).length)

/** Each is one object for all tools, so that it is fitted once. */
const RESERVED_ARGUMENTS = mapValues(WORDS, ({ select, ask, confirm }) => {
  const paths = (description: string): Schema => ({ type: 'array', items: { type: 'string' }, description })
  return { select: paths(select), ask: paths(ask), confirm: { type: 'boolean', description: confirm } }
}) as Record<Lang, Record<'select' | 'ask' | 'confirm', Schema>>

export const fittedInputSchema = perPart((ir, tool): FittedSchema => {
  const { select, ask, confirm } = RESERVED_ARGUMENTS[ir.lang]
  const properties = mapValues(tool.input.properties, (schema) => schema)
  const hasNoReply = tool.kind === 'endpoint' && (tool.method === 'HEAD' || successResponse(tool)?.status === 204)
  if (!hasNoReply) properties[SELECT_ARG] = tool.selected_by === 'caller' ? ask : select
  if (needsConfirmation(tool)) properties[CONFIRM_ARG] = confirm
  return fitArguments({ ...tool.input, properties }, ir.schemas, schemaBudget(ir))
})
