import type { Ir, Tool } from '@x-cli/ir'
import { CallError, findTool, toolsOf } from '@x-cli/ir'
import { didYouMean } from '@x-cli/util'
import { failureResult } from '../core/failure.js'
import type { CallContext, Catalogue, CatalogueOptions } from '../core/types.js'
import { describe } from '../discovery/describe.js'
import { search } from '../discovery/search.js'
import type { Sender } from '../execute/http.js'
import { createPolicy, hiddenStep } from '../pipeline/policy.js'
import { withRouteGuard } from '../pipeline/route-guard.js'
import { capEnvelope, DEFAULT_MAX_CHARS } from '../reply/cap.js'
import { createCalls } from './calls.js'
import { capStepBodies } from './step-bodies.js'

const DEFAULT_SEARCH_RESULTS = 10
const MAX_SEARCH_RESULTS = 50

const NOUNS = { endpoint: 'endpoint', workflow: 'workflow', cli: 'CLI tool' } as const

export function createCatalogue(ir: Ir, options: CatalogueOptions, backend: Sender): Catalogue {
  const allowedFor = createPolicy(ir, options)
  const calls = createCalls(ir, options, withRouteGuard(ir, backend, allowedFor), allowedFor)
  const tools = (context?: CallContext): Tool[] => toolsOf(ir).filter(allowedFor(context))

  function find<Kind extends Tool['kind']>(name: string, context?: CallContext, kind?: Kind): Tool & { kind: Kind } {
    const isWanted = (tool: Tool): boolean => kind === undefined || tool.kind === kind
    const tool = lookUp(ir, name)
    const quoted = JSON.stringify(name.slice(0, 200))
    if (tool && isWanted(tool)) {
      if (allowedFor(context)(tool)) return tool as Tool & { kind: Kind }
      const step = hiddenStep(ir, tool, allowedFor(context))
      const cause = step ? `, since it hides what step "${step.name}" runs` : ''
      throw new CallError('NOT_ALLOWED', `This server's policy does not allow ${quoted}${cause}.`)
    }
    const remedy = tool
      ? ` It is a ${NOUNS[tool.kind]}: run it with tool.call.`
      : suggestion(name, tools(context).filter(isWanted))
    const code = kind === 'workflow' ? 'WORKFLOW_NOT_FOUND' : 'TOOL_NOT_FOUND'
    throw new CallError(code, `There is no ${kind ? NOUNS[kind] : 'tool'} ${quoted}.${remedy}`)
  }

  return {
    ir,
    tools,
    find,
    async call(name, args, context = {}) {
      const run = async (): ReturnType<Catalogue['call']> => calls.tool(find(name, context), args, context)
      const result = await run().catch(failureResult)
      const maxChars = options.maxReplyChars ?? DEFAULT_MAX_CHARS
      const isWorkflow = lookUp(ir, name)?.kind === 'workflow'
      const envelope = isWorkflow ? capStepBodies(result.envelope, maxChars) : result.envelope
      return { ...result, envelope: capEnvelope(envelope, maxChars) }
    },
    request: async (name, parts, { select } = {}, context = {}) =>
      calls.request(find(name, context, 'endpoint'), parts, select, context),
    runWorkflow: async (name, inputs, context = {}) => calls.workflow(find(name, context, 'workflow'), inputs, context),
    search: (query, limit = DEFAULT_SEARCH_RESULTS, context) =>
      search(ir, query, Math.min(limit, MAX_SEARCH_RESULTS), allowedFor(context)),
    describe: async (name, type, context) => describe(ir, find(name, context), type, allowedFor(context)),
  }
}

/** The Rust x-cli's MCP server called a workflow `workflow.<name>`. */
const lookUp = (ir: Ir, name: string): Tool | undefined =>
  findTool(ir, name) ?? ir.workflows.find(({ id }) => name === `workflow.${id}`)

/** Workflow files may name an operation by its operationId, so callers try that too. */
function suggestion(name: string, tools: Tool[]): string {
  const named = tools.find((tool) => tool.kind === 'endpoint' && tool.operation_id === name)
  const ids = tools.map(({ id }) => id)
  return named ? ` Did you mean ${JSON.stringify(named.id)}?` : didYouMean(name, ids)
}
