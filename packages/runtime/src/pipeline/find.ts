import { CallError, findTool, type Ir, shortNameOf, type Tool, toolsOf, toolsSharingName } from '@x-cli/ir'
import { didYouMean, memoize } from '@x-cli/util'
import type { CallContext } from '../core/types.js'
import { auditStage } from './audit.js'
import { createRoleRefusal } from './roles.js'
import type { Pipeline } from './stage.js'

const NOUNS = { endpoint: 'endpoint', workflow: 'workflow', cli: 'CLI tool', mcp: 'MCP tool' } as const

/** Throws where there is no such tool for this caller, and then suggests only what the caller may use. */
export function findNamed<Kind extends Tool['kind']>(
  pipeline: Pipeline,
  name: string,
  context: CallContext | undefined,
  kind?: Kind,
): Tool & { kind: Kind } {
  const { ir } = pipeline
  const allowed = pipeline.allowedFor(context)
  const isWanted = (tool: Tool): boolean => kind === undefined || tool.kind === kind
  // The Rust x-cli's MCP server called a workflow `workflow.<name>`.
  const named = findTool(ir, name) ?? ir.workflows.find(({ id }) => name === `workflow.${id}`)
  const tool = named && pipeline.existingFor(context)(named) ? named : undefined
  if (named && !tool && context) auditRoleRefusal(pipeline, named, context)
  if (tool && isWanted(tool)) return tool as Tool & { kind: Kind }
  const meant = tool ? [] : toolsSharingName(ir, name).filter(allowed)
  if (meant.length > 0) {
    const names = meant.map((one) => JSON.stringify(shortNameOf(ir, one))).join(' or ')
    throw new CallError('TOOL_NOT_FOUND', `${JSON.stringify(name)} is ambiguous. Say ${names}.`)
  }
  const remedy = tool
    ? ` It is a ${NOUNS[tool.kind]}: run it with tool.call.`
    : suggestion(ir, name, toolsOf(ir).filter(isWanted).filter(allowed))
  const code = kind === 'workflow' ? 'WORKFLOW_NOT_FOUND' : 'TOOL_NOT_FOUND'
  throw new CallError(
    code,
    `There is no ${kind ? NOUNS[kind] : 'tool'} ${JSON.stringify(name.slice(0, 200))}.${remedy}`,
  )
}

/** A door may look one name up twice, to learn how to answer. */
const listAudited = memoize((_: CallContext) => new Set<Tool>())

/** The caller is told that there is no such tool, but the owner's log says which rule refused it. */
function auditRoleRefusal(pipeline: Pipeline, tool: Tool, context: CallContext): void {
  if (!context.door || listAudited(context).has(tool)) return
  listAudited(context).add(tool)
  const refuse = auditStage(pipeline, () => Promise.reject(createRoleRefusal()))
  refuse({ ...pipeline.parse(tool, { arguments: {} }, context), arguments: {} }).catch(() => {})
}

/** Workflow files may name an operation by its operationId, so callers try that too. */
function suggestion(ir: Ir, name: string, tools: Tool[]): string {
  const named = tools.find((tool) => tool.operation_id === name)
  const names = tools.flatMap((tool) => [tool.id, shortNameOf(ir, tool)])
  return named ? ` Did you mean ${JSON.stringify(shortNameOf(ir, named))}?` : didYouMean(name, names)
}
