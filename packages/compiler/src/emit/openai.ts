import type { Ir, Tool } from '@x-cli/ir'
import { fittedInputSchema, OPERATION_TOOLS, SCRIPT_TOOLS, toolDescription, toolsOf } from '@x-cli/ir'
import { withCommas } from '@x-cli/util'
import type { SkillOptions } from '../options.js'
import type { OutputFile } from '../output-file.js'
import type { Reporter } from '../problems/problem.js'
import type { EmitContext } from './context.js'
import { strictParameters } from './openai-strict.js'
import { firstFew, toolListFile, toolListTokens, warnOfShortenedSchemas, withJsonField } from './tool-list.js'

/** Chat Completions refuses a request with more. */
const MAX_TOOLS = 128

export function emitOpenai(ir: Ir, { options, reporter }: EmitContext): OutputFile[] {
  const tools = toolsOf(ir).map((tool) => openaiToolJson(ir, tool, options.openai))
  if (options.openai?.strict) warnOfFallbacks(ir, reporter)
  warnOfShortenedSchemas(ir, reporter)
  if (tools.length > MAX_TOOLS) {
    reporter.warn(
      'too-many-tools',
      `functions.json has ${tools.length} tools (about ${withCommas(toolListTokens(ir))} tokens), and ` +
        `OpenAI takes ${MAX_TOOLS} in a request. Send those of functions-search.json instead, or narrow it with include or exclude.`,
    )
  }
  return [
    { path: 'functions.json', content: toolListFile(tools) },
    { path: 'functions-search.json', content: toolListFile(searchTools(options.openai)) },
  ]
}

/** The few tools that stand in for all others. None is strict, since `arguments` is an open map. */
function searchTools({ shape }: SkillOptions['openai'] = {}): string[] {
  return Object.entries({ ...OPERATION_TOOLS, ...SCRIPT_TOOLS }).map(([name, { description, inputSchema }]) => {
    const definition = { name, description, parameters: inputSchema }
    const rest = shape === 'responses' ? { ...definition, strict: false } : { function: definition }
    return JSON.stringify({ type: 'function', ...rest })
  })
}

export function openaiToolJson(ir: Ir, tool: Tool, { shape, strict }: SkillOptions['openai'] = {}): string {
  const head = { name: tool.tool_name, description: toolDescription(ir, tool) }
  const result = strict ? strictParameters(ir, tool) : undefined
  const strictSchema = result && 'schema' in result ? result.schema : undefined
  const parameters = strictSchema ? JSON.stringify(strictSchema) : fittedInputSchema(ir, tool).json
  const mode = { strict: strictSchema !== undefined }
  // The Responses API tries strict mode unless it is told not to.
  if (shape === 'responses') return withJsonField({ type: 'function', ...head, ...mode }, 'parameters', parameters)
  const definition = withJsonField({ ...head, ...(strict && mode) }, 'parameters', parameters)
  return withJsonField({ type: 'function' }, 'function', definition)
}

/** One warning for each kind of obstacle to strict mode. */
function warnOfFallbacks(ir: Ir, reporter: Reporter): void {
  const refused = new Map<string, string[]>()
  for (const tool of toolsOf(ir)) {
    const result = strictParameters(ir, tool)
    if ('schema' in result) continue
    const names = refused.get(result.obstacle) ?? []
    names.push(result.at ? `${tool.tool_name} (${result.at})` : tool.tool_name)
    refused.set(result.obstacle, names)
  }
  for (const [obstacle, names] of refused) {
    reporter.warn('not-strict', `Strict mode cannot express ${obstacle}, so these are not strict: ${firstFew(names)}.`)
  }
}
