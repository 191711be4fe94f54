import { CONFIRM_ARG, findTool, type Ir, SCRIPT_TOOLS } from '@x-cli/ir'
import { memoize } from '@x-cli/util'
import type { CallContext, Catalogue, ToolResult } from '../../core/types.js'
import { hasRule } from '../../pipeline/rules/used.js'
import { callParams, optionalFlag, requiredText } from '../rpc/params.js'
import type { FixedTool } from './fixed-tools.js'

/** Runs `{code, read_only}`, as JSON-RPC and the gateway take it. */
export function scriptFrom(catalogue: Catalogue, given: unknown, caller: CallContext): Promise<ToolResult> {
  const [params, context] = callParams(given, ['code', 'read_only'], caller)
  return catalogue.run(requiredText(params, 'code'), optionalFlag(params, 'read_only'), context)
}

/** A tool of the skill's own keeps its name, even one of these. */
export const scriptToolsOf = memoize((ir: Ir): Record<string, FixedTool> => {
  const confirm = hasRule(ir, 'confirm') && { [CONFIRM_ARG]: { type: 'array', items: { type: 'string' } } as const }
  const free = Object.entries(SCRIPT_TOOLS).filter(([name]) => !findTool(ir, name))
  const tools = free.map(([name, { inputSchema, ...tool }]): [string, FixedTool] => [
    name,
    {
      ...tool,
      inputSchema: { ...inputSchema, properties: { ...inputSchema.properties, ...confirm } },
      async run(catalogue, given, caller) {
        const [params, context] = callParams(given, ['code'], caller)
        return catalogue.run(requiredText(params, 'code'), tool.annotations.readOnlyHint, context)
      },
    },
  ])
  return Object.fromEntries(tools)
})
