// The tools and arguments that a script writes out are checked before it runs, so that no write comes before the failure.

import { BODY_ARG, CallError, findScriptUses, type Ir, type ScriptUse, type Tool } from '@x-cli/ir'
import type { Observation } from '../../core/sandbox.js'
import type { Arguments } from '../../core/types.js'
import { argumentsOf, byOwnNames } from '../../validate/kinds.js'
import { unknownArgument } from '../../validate/names.js'

export function findUnknownName(ir: Ir, code: string, find: (name: string) => Tool): Observation | undefined {
  for (const use of findScriptUses(code, Object.keys(ir.apis ?? {})).uses.filter(({ isCall }) => isCall)) {
    try {
      const unknown = findUnknownArgument(ir, find(use.name), use)
      if (unknown) return unknown
    } catch (error) {
      if (!(error instanceof CallError)) throw error
      // A refusal by policy is left to the call, where the audit log sees it.
      const { code, message } = error
      if (code === 'TOOL_NOT_FOUND') return { kind: 'mistake', line: use.position.line, message, code }
    }
  }
  return undefined
}

function findUnknownArgument(ir: Ir, tool: Tool, use: ScriptUse): Observation | undefined {
  // A fixed or hidden argument is missing from `input`, and its rule answers for it.
  if (tool.rules?.fixed || tool.rules?.hide) return undefined
  const isKnown = (name: string): boolean =>
    Object.keys(byOwnNames(tool, { [name]: '' }) as Arguments).every((own) => argumentsOf(tool).has(own))
  const unknown = use.args.find(({ name }) => !name.startsWith('_') && name !== BODY_ARG && !isKnown(name))
  if (!unknown) return undefined
  const message = `${use.name}: ${unknownArgument(tool, unknown.name, ir.schemas)}`
  return { kind: 'mistake', line: unknown.position.line, message }
}
