// What the inspector shows of one tool.
import { type Format, type SkillState, toolTexts } from '@x-cli/compiler'
import {
  everyTool,
  type Ir,
  isReadOnly,
  kindTraits,
  shortNameOf,
  type Tool,
  targetOf,
  type Workflow,
  workflowGraph,
} from '@x-cli/ir'
import type { NodeOptions } from '@x-cli/serve/serving'
import { didYouMean, InputError } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import { leanAndFull, listSeenIds } from './discovery.js'
import { fieldsOf, startValues } from './fields.js'
import { anyTool, configuredUrl, rowOf } from './overview.js'
import type { Graph, RuleRow, ToolDetail } from './protocol.js'
import { excerptOf, viewOf } from './view.js'
import { WORDS } from './words/index.js'

const FORMAT_LABELS: Record<Format, string> = {
  markdown: 'Markdown',
  anthropic: 'Anthropic',
  openai: 'OpenAI',
  mcp: 'MCP',
}

export async function detailOf(
  skill: SkillState,
  name: string,
  options: NodeOptions,
  role?: string,
): Promise<ToolDetail> {
  const { ir } = skill
  const tool = anyTool(ir, name)
  if (!tool) {
    const names = everyTool(ir).flatMap((known) => [shortNameOf(ir, known), known.id])
    throw new InputError(`${WORDS[ir.lang].noTool(name)}${didYouMean(name, names)}`)
  }
  if (role !== undefined && !listSeenIds(ir, role).has(tool.id))
    throw new InputError(WORDS[ir.lang].hiddenFromRole(shortNameOf(ir, tool)))
  const workflowOnly = tool.rules?.workflow_only === true
  const fields = fieldsOf(ir, tool)
  const endpoint = kindTraits(tool).request
  return {
    ...rowOf(ir, tool),
    readOnly: isReadOnly(tool),
    workflowOnly,
    api: endpoint && (endpoint.api ?? ''),
    server: configuredUrl(options, endpoint?.api) ? undefined : endpoint?.server,
    fields,
    start: startValues(tool, fields),
    formats: workflowOnly ? [] : await formatsOf(skill, tool, role),
    rules: rulesOf(ir, tool),
    graph: tool.kind === 'workflow' && tool.steps.length > 0 ? graphOf(ir, tool) : undefined,
  }
}

async function formatsOf(
  { ir, options, formats }: SkillState,
  tool: Tool,
  role?: string,
): Promise<ToolDetail['formats']> {
  const texts = Object.entries(toolTexts(ir, tool, options)).filter(([format]) => format in formats)
  const built = texts.map(async ([format, text]) => {
    const label = FORMAT_LABELS[format as Format]
    return { label, views: [await viewOf(excerptOf(label, text, format === 'openai' || format === 'mcp'))] }
  })
  return [
    ...(await Promise.all(built)),
    { label: 'describe', views: await leanAndFull(ir, 'describe', { id: tool.id }, role) },
  ]
}

/** Its own, and for a workflow the `confirm` of what it runs. */
function rulesOf(ir: Ir, { rules }: Tool): RuleRow[] {
  const inherited = everyTool(ir)
    .filter(({ id }) => rules?.confirms?.includes(id))
    .flatMap((called) => {
      const origin = called.rules?.origins.findLast(({ rule }) => rule === 'confirm')
      return origin ? { ...origin, rule: WORDS[ir.lang].confirmOf(shortNameOf(ir, called)) } : []
    })
  return [...(rules?.origins ?? []), ...inherited].map(({ rule, value, key, file, line }) => ({
    rule,
    value: stringifyJson(value),
    key,
    location: file && [file, line].filter(Boolean).join(':'),
  }))
}

function graphOf(ir: Ir, workflow: Workflow): Graph {
  const tools = workflow.steps.flatMap((step) => {
    const tool = targetOf(step, ir)
    return tool ? [[step.target, rowOf(ir, tool)]] : []
  })
  return { ...workflowGraph(workflow), tools: Object.fromEntries(tools) }
}
