import { CONFIRM_ARG, describeScripts, findTool, SCRIPT_TOOLS } from '@x-cli/ir'
import { memoize } from '@x-cli/util'
import type { CallContext, Catalogue, ToolResult } from '../../core/types.js'
import { hasRule } from '../../pipeline/rules/used.js'
import { optionalFlag, readCallParams, text } from '../rpc/params.js'
import type { FixedTool } from './fixed-tools.js'

/** Runs `{code, read_only}`, as JSON-RPC and the gateway take it. */
export function scriptFrom(catalogue: Catalogue, given: unknown, caller: CallContext): Promise<ToolResult> {
  const [params, context] = readCallParams(given, { code: text, read_only: optionalFlag }, caller)
  return catalogue.run(params.code, params.read_only, context)
}

/** A tool of the skill's own keeps its name, even one of these. */
export const listScriptTools = memoize(({ ir, scriptTimeoutMs }: Catalogue): Record<string, FixedTool> => {
  const confirm = hasRule(ir, 'confirm') && { [CONFIRM_ARG]: { type: 'array', items: { type: 'string' } } as const }
  const free = Object.entries(SCRIPT_TOOLS).filter(([name]) => !findTool(ir, name))
  const tools = free.map(([name, { inputSchema, ...tool }]): [string, FixedTool] => [
    name,
    {
      ...tool,
      ...(name === 'run_script' && { description: describeScripts(scriptTimeoutMs) }),
      inputSchema: { ...inputSchema, properties: { ...inputSchema.properties, ...confirm } },
      async run(catalogue, given, caller) {
        const [{ code }, context] = readCallParams(given, { code: text }, caller)
        return catalogue.run(code, tool.annotations.readOnlyHint, context)
      },
    },
  ])
  return Object.fromEntries(tools)
})
