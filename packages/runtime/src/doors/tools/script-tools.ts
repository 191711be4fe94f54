import { CallError, CONFIRM_ARG, describeScripts, findTool, SCRIPT_TOOLS } from '@x-cli/ir'
import { memoize } from '@x-cli/util'
import type { Catalogue, ToolResult } from '../../core/catalogue.js'
import type { CallContext } from '../../core/types.js'
import { usesConsent } from '../../core/used-rules.js'
import { optionalFlag, optionalText, readCallParams, text } from '../rpc/params.js'
import type { FixedTool } from './fixed-tools.js'

const SCRIPT_PARAMS = { code: optionalText, plan: optionalFlag, apply: optionalText }

/** Runs or plans `code`, or applies a plan. */
function runParams(
  catalogue: Catalogue,
  { code, plan, apply }: { code?: string; plan?: boolean; apply?: string },
  readOnly: boolean,
  context: CallContext,
): Promise<ToolResult> {
  // Some models fill each parameter that they do not mean with an empty text.
  if (!apply) {
    if (code === undefined) throw new CallError('INVALID_ARGUMENTS', '"code" is required.')
    return catalogue.run(code, readOnly, plan ? { ...context, mode: 'plan' } : context)
  }
  if (code || plan || readOnly)
    throw new CallError('INVALID_ARGUMENTS', 'Give "apply" alone: the plan has its own code. Nothing was written.')
  return catalogue.apply(apply, context)
}

/** Takes `{code, read_only, plan}` or `{apply}`, as JSON-RPC and the gateway give them. */
export function scriptFrom(catalogue: Catalogue, given: unknown, caller: CallContext): Promise<ToolResult> {
  const [params, context] = readCallParams(given, { ...SCRIPT_PARAMS, read_only: optionalFlag }, caller)
  return runParams(catalogue, params, params.read_only, context)
}

/** A tool of the skill's own keeps its name, even one of these. */
export const listScriptTools = memoize(({ ir, scriptTimeoutMs }: Catalogue): Record<string, FixedTool> => {
  const confirm = usesConsent(ir) && {
    [CONFIRM_ARG]: { type: 'array', items: { type: 'string' } } as const,
  }
  const free = Object.entries(SCRIPT_TOOLS).filter(([name]) => !findTool(ir, name))
  const tools = free.map(([name, { inputSchema, ...tool }]): [string, FixedTool] => [
    name,
    {
      ...tool,
      ...(name === 'run_script' && { description: describeScripts(scriptTimeoutMs) }),
      inputSchema: { ...inputSchema, properties: { ...inputSchema.properties, ...confirm } },
      async run(catalogue, given, caller) {
        const { readOnlyHint } = tool.annotations
        const [params, context] = readCallParams(given, readOnlyHint ? { code: text } : SCRIPT_PARAMS, caller)
        return runParams(catalogue, params, readOnlyHint, context)
      },
    },
  ])
  return Object.fromEntries(tools)
})
