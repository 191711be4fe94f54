import type { Ir, Tool } from '@x-cli/ir/model'
import { fittedInputSchema, toolDescription } from '@x-cli/ir/tool-definition'
import { toolsOf } from '@x-cli/ir/tools'
import type { OutputFile } from '../output-file.js'
import type { Reporter } from '../problems/problem.js'
import type { EmitContext } from './context.js'
import { strictParameters } from './openai-strict.js'
import { firstFew, toolListFile, toolListTokens, warnOfShortenedSchemas, withJsonField } from './tool-list.js'

/** Chat Completions refuses a request with more. */
const MAX_TOOLS = 128

export function emitOpenai(ir: Ir, { options, reporter }: EmitContext): OutputFile[] {
  const { shape = 'chat', strict = false } = options.openai ?? {}
  const strictJson = strict ? strictSchemas(ir, reporter) : new Map<Tool, string>()
  const tools = toolsOf(ir).map((tool) => {
    const head = { name: tool.tool_name, description: toolDescription(ir, tool) }
    const parameters = strictJson.get(tool) ?? fittedInputSchema(ir, tool).json
    const mode = { strict: strictJson.has(tool) }
    // The Responses API tries strict mode unless it is told not to.
    if (shape === 'responses') return withJsonField({ type: 'function', ...head, ...mode }, 'parameters', parameters)
    const definition = withJsonField({ ...head, ...(strict && mode) }, 'parameters', parameters)
    return withJsonField({ type: 'function' }, 'function', definition)
  })
  warnOfShortenedSchemas(ir, reporter)
  if (tools.length > MAX_TOOLS) {
    reporter.warn(
      'too-many-tools',
      `functions.json has ${tools.length} tools (about ${toolListTokens(ir).toLocaleString('en')} tokens), and ` +
        `OpenAI takes ${MAX_TOOLS} in a request. Narrow it with include or exclude, or send only the tools that a task needs.`,
    )
  }
  return [{ path: 'functions.json', content: toolListFile(tools) }]
}

/** The strict schema of each tool that can have one. The others get a warning for each kind of obstacle. */
function strictSchemas(ir: Ir, reporter: Reporter): Map<Tool, string> {
  const schemas = new Map<Tool, string>()
  const refused = new Map<string, string[]>()
  for (const tool of toolsOf(ir)) {
    const result = strictParameters(ir, tool)
    if ('schema' in result) schemas.set(tool, JSON.stringify(result.schema))
    else {
      const names = refused.get(result.obstacle) ?? []
      names.push(result.at ? `${tool.tool_name} (${result.at})` : tool.tool_name)
      refused.set(result.obstacle, names)
    }
  }
  for (const [obstacle, names] of refused) {
    reporter.warn('not-strict', `Strict mode cannot express ${obstacle}, so these are not strict: ${firstFew(names)}.`)
  }
  return schemas
}
