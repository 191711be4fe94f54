import type { Endpoint, Envelope, Ir, Meta, Relate, RequestParts, Tool, Workflow } from '@x-cli/ir'
import { CallError, SELECT_ARG } from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import { joinArguments, parseJson, splitArguments } from '@x-cli/wire'
import { failureResult } from '../core/failure.js'
import type { CallContext, Catalogue, CatalogueOptions, Reply, ToolResult } from '../core/types.js'
import { relatesAfter } from '../discovery/relates.js'
import type { Sender } from '../execute/http.js'
import { runWorkflow } from '../execute/workflow/run.js'
import { type Allowed, leadsToForbidden } from '../pipeline/policy.js'
import { createRunner } from '../pipeline/runner.js'
import { envelopeOfReply, isEnvelope } from '../reply/envelope.js'
import { applySelection, parseSelection, type Selection } from '../reply/select.js'
import { createValidator } from '../validate/validator.js'

/** The ways to run a tool that policy has let through. */
interface Calls {
  tool(tool: Tool, args: unknown, context: CallContext): Promise<ToolResult>
  request(
    endpoint: Endpoint,
    parts: RequestParts,
    select: unknown,
    context: CallContext,
  ): ReturnType<Catalogue['request']>
  workflow(workflow: Workflow, inputs: unknown, context: CallContext): Promise<unknown>
}

type Arguments = Record<string, unknown>
type LocalTool = Exclude<Tool, Endpoint>

export function createCalls(
  ir: Ir,
  options: CatalogueOptions,
  backend: Sender,
  allowedFor: (context: CallContext) => Allowed,
): Calls {
  const validator = createValidator(ir, options.validate ?? 'strict')
  const runner = createRunner(ir, validator, backend, options.dryRun ?? false)

  const selectionOf = (select: unknown): Selection | undefined =>
    select == null || options.dryRun ? undefined : parseSelection(select)

  function relatesOf(tool: Tool, args: Arguments, reply: Reply, context: CallContext): Relate[] {
    if (options.relates === false || options.dryRun) return []
    return relatesAfter(
      ir,
      { tool, args, status: reply.status, headers: reply.headers, body: reply.body },
      allowedFor(context),
    )
  }

  async function callEndpoint(endpoint: Endpoint, given: unknown, context: CallContext): Promise<ToolResult> {
    const args = await validator.arguments(endpoint, given)
    return resultOf(endpoint, args, await backend.send(endpoint, splitArguments(endpoint, args), context), context)
  }

  function resultOf(tool: Tool, args: Arguments, reply: Reply, context: CallContext): ToolResult {
    const envelope = envelopeOfReply(reply)
    // A backend that gives relates of its own knows best.
    envelope.relates = isEnvelope(reply.body)
      ? envelope.relates.filter(
          (relate) => options.relates !== false && !leadsToForbidden(ir, relate, allowedFor(context)),
        )
      : relatesOf(tool, args, reply, context)
    return { envelope, status: reply.status, image: reply.image }
  }

  async function runLocal(tool: LocalTool, args: Arguments, context: CallContext): Promise<{ output: unknown } & Meta> {
    if (tool.kind === 'cli') return runner.command(tool, args, context)
    const { outputs, truncated } = await runWorkflow(tool, args, runner, context)
    return { output: outputs, truncated }
  }

  async function callLocal(tool: LocalTool, args: Arguments, context: CallContext): Promise<ToolResult> {
    const { output, truncated, note } = await runLocal(tool, args, context)
    const reply = { status: 200, headers: {}, body: output, truncated }
    // Without `outputs`, this is a step's own reply, which may be an envelope already.
    if (tool.kind === 'workflow' && !tool.outputs && isEnvelope(output)) return resultOf(tool, args, reply, context)
    const relates = relatesOf(tool, args, reply, context)
    const meta = { ...(truncated && { truncated }), ...(note && { note }) }
    return { envelope: { data: output ?? null, error: null, meta, relates }, status: 200 }
  }

  /** A caller whose arguments were refused is shown what they should be. */
  function refusal(tool: Tool, error: unknown, context: CallContext): ToolResult {
    const result = failureResult(error)
    if (result.status === 400)
      result.envelope.relates = relatesOf(tool, {}, { status: 400, headers: {}, body: null }, context)
    return result
  }

  return {
    async tool(tool, given, context) {
      const args = typeof given === 'string' ? parseArguments(given) : (given ?? {})
      const selection = selectionOf(isRecord(args) ? args[SELECT_ARG] : undefined)
      const running =
        tool.kind === 'endpoint' ? callEndpoint(tool, args, context) : callLocal(tool, args as Arguments, context)
      const result = await running.catch((error) => refusal(tool, error, context))
      return selection && !result.envelope.error
        ? { ...result, envelope: selected(result.envelope, selection) }
        : result
    },
    async request(endpoint, given, select, context) {
      const selection = selectionOf(select)
      const parts = await validator.parts(endpoint, given)
      const reply = await backend.send(endpoint, parts, context)
      const { status, headers, truncated } = reply
      const body = selection && status < 400 ? applySelection(reply.body, selection).data : reply.body
      return {
        status,
        headers,
        body,
        truncated,
        relates: relatesOf(endpoint, joinArguments(endpoint, parts), reply, context),
      }
    },
    workflow: (workflow, inputs, context) => runWorkflow(workflow, inputs, runner, context),
  }
}

/** Function-calling APIs hand over a model's arguments as JSON text. */
function parseArguments(text: string): unknown {
  try {
    return parseJson(text.trim() || '{}')
  } catch {
    throw new CallError('INVALID_ARGUMENTS', 'The arguments are not valid JSON. Nothing was sent.')
  }
}

function selected(envelope: Envelope, selection: Selection): Envelope {
  const { data, note } = applySelection(envelope.data, selection)
  return { ...envelope, data, meta: note ? { ...envelope.meta, note } : envelope.meta }
}
