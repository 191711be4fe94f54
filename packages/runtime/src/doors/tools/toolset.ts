// The tools that a model is offered and how they are run, for MCP and the AI SDK alike.

import { CallError, findTool, type Ir, kindTraits, mcpTool, shortNameOf, type ToolMode } from '@x-cli/ir'
import { extend, isRecord, own } from '@x-cli/util'
import type { ServedSkill } from '../../core/catalogue.js'
import { failureResult } from '../../core/failure.js'
import type { CallContext } from '../../core/types.js'
import type { Reader } from '../../views/lean/reply.js'
import { FIXED_TOOLS, type FixedTool } from './fixed-tools.js'
import { listGuideTool, renderInstructions } from './guide.js'
import { isKnown } from './hidden.js'
import { leanTool, listedName, toolsByListedName, withoutDefaults } from './lean-listing.js'
import { type Presented, present } from './present.js'
import { listScriptTools } from './script-tools.js'
import { shortenListing } from './small-schemas.js'

export interface Toolset {
  skill: Pick<ServedSkill, 'catalogue' | 'lean'>
  /** Answer for a model alone. Default: what the build recorded. */
  lean?: boolean
  /** Where all calls belong to one conversation: the tools that lean answers have offered in it. */
  offered?: Set<string>
  /** `auto`, the default, is the mode that the build recorded. */
  tools?: 'auto' | ToolMode
  /** Whether the script tools are offered; `auto`: in search mode, and under lean. Default: false. */
  scripts?: boolean | 'auto'
  /** A larger schema is listed with shorter descriptions, and `describe` is offered for the rest. */
  maxSchemaBytes?: number
}

export type ToolDefinition = { name: string; title?: string; description?: string; inputSchema: { type: 'object' } }

function modeOf(toolset: Toolset): ToolMode {
  const { skill, tools = 'auto', scripts } = toolset
  const { tool_mode, lean_tool_mode = tool_mode } = skill.catalogue.ir
  return tools !== 'auto' ? tools : scripts && isLean(toolset) ? lean_tool_mode : tool_mode
}

const isLean = ({ skill, lean }: Toolset): boolean => lean ?? skill.lean ?? skill.catalogue.ir.lean === true

const hasScripts = (toolset: Toolset): boolean =>
  toolset.scripts === 'auto' ? modeOf(toolset) === 'search' || isLean(toolset) : toolset.scripts === true

function fixedToolsOf(toolset: Toolset): Record<string, FixedTool> {
  const scripts = hasScripts(toolset) && listScriptTools(toolset.skill.catalogue)
  const { ir } = toolset.skill.catalogue
  const describes = toolset.maxSchemaBytes && !findTool(ir, 'describe') && { describe: FIXED_TOOLS.describe }
  return { ...(modeOf(toolset) === 'search' ? FIXED_TOOLS : describes), ...scripts, ...listGuideTool(ir) }
}

export function instructions(toolset: Toolset): string {
  const finding = modeOf(toolset) === 'search' ? ' Use search, then describe, then read or call.' : ''
  const results =
    'A result is {data, error, meta, relates}; relates are likely next calls, with the args already known.'
  return renderInstructions(toolset.skill.catalogue.ir, isLean(toolset) ? '' : `${finding} ${results}`)
}

export function listTools(toolset: Toolset, context?: CallContext): ToolDefinition[] {
  const { catalogue } = toolset.skill
  const isSearch = modeOf(toolset) === 'search'
  const fixed = Object.entries(fixedToolsOf(toolset)).map(([name, { run: _, ...tool }]) => ({ name, ...tool }))
  const allowed = catalogue.tools(context)
  const listed = allowed.filter((tool) => !isSearch || kindTraits(tool).calls)
  // A search may miss what a model would pick from a list, and the names of a small API cost little.
  const describe =
    isSearch && isLean(toolset) && catalogue.ir.lean_tool_mode && fixed.find(({ name }) => name === 'describe')
  if (describe)
    describe.description += ` The ids: ${allowed.map((tool) => shortNameOf(catalogue.ir, tool)).join(', ')}.`
  const tools: ToolDefinition[] = isLean(toolset)
    ? [...fixed.map(withoutDefaults), ...listed.map((tool) => leanTool(catalogue.ir, tool))]
    : [...fixed, ...listed.map((tool) => mcpTool(catalogue.ir, tool))]
  const { maxSchemaBytes } = toolset
  return maxSchemaBytes ? tools.map((tool) => shortenListing(tool, maxSchemaBytes)) : tools
}

export const isFixedTool = (toolset: Toolset, name: string): boolean => Object.hasOwn(fixedToolsOf(toolset), name)

/** The operation that a call names, itself or through a fixed tool. */
export function operationNamed(toolset: Toolset, name: string, args: unknown): string {
  return isFixedTool(toolset, name) && isRecord(args) && typeof args.id === 'string' ? args.id : name
}

/** Throws only TOOL_NOT_FOUND, for `name` itself. Any other failure is a result, which the model sees and can fix. */
export async function runTool(toolset: Toolset, name: string, args: unknown, context: CallContext): Promise<Presented> {
  const { catalogue } = toolset.skill
  const fixed = own(fixedToolsOf(toolset), name)
  const id = fixed ? name : knownName(toolset, name, context)
  const lean = isLean(toolset)
  const caller = extend(context, { lean })
  const running = fixed ? fixed.run(catalogue, args, caller) : catalogue.call(id, args, caller)
  const result = await running.catch(failureResult)
  return present(result, lean ? readerOf(toolset, catalogue.ir) : undefined, hasScripts(toolset))
}

export function readerOf(toolset: Toolset, ir: Ir): Reader {
  const naming = modeOf(toolset) === 'search' ? shortNameOf : listedName
  return { ir, nameOf: (tool) => naming(ir, tool), offered: toolset.offered }
}

/** A name that the catalogue knows for the tool. One that policy hides is refused later, in a result. */
export function knownName({ skill: { catalogue } }: Toolset, name: string, context: CallContext): string {
  try {
    catalogue.find(name, context)
  } catch (error) {
    if (!(error instanceof CallError && error.code === 'TOOL_NOT_FOUND')) return name
    const listed = toolsByListedName(catalogue.ir).get(name)
    if (!listed || !isKnown(catalogue, listed.id, context)) throw error
    return listed.id
  }
  return name
}
