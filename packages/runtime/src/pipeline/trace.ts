// One span for each call, by OpenTelemetry's conventions for generative AI and MCP.
import { type Attributes, context as ambient, SpanKind, SpanStatusCode, trace } from '@opentelemetry/api'
import { CallError } from '@x-cli/ir'
import { VERSION } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import { headersOf, spanContextOf } from '../core/trace.js'
import { hasFailed, replyStatus } from '../reply/envelope.js'
import { isPutOff } from './put-off.js'
import type { Invocation, Stage } from './stage.js'

/** The variable with which OpenTelemetry's instrumentations are told to record content. */
const RECORD_ARGUMENTS = 'OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT'

export const traceStage: Stage = ({ options }, next) => {
  const recordsArguments = options.env?.[RECORD_ARGUMENTS]?.toLowerCase() === 'true'
  return async (call) => {
    const { tool, context } = call
    // A held write is none, and the real run has its own span for it.
    if (context.gate?.rehearsal && tool.effect !== 'read') return next(call)
    const caller = context.trace && { ...spanContextOf(context.trace), isRemote: context.within === undefined }
    const parent = caller ? trace.setSpanContext(ambient.active(), caller) : ambient.active()
    const isMcp = context.door === 'mcp' && context.within === undefined
    // An SDK may be registered at any time, so the tracer is not kept.
    const span = trace
      .getTracer('x-cli', VERSION)
      .startSpan(
        `${isMcp ? 'tools/call' : 'execute_tool'} ${tool.tool_name}`,
        { kind: isMcp ? SpanKind.SERVER : SpanKind.INTERNAL, attributes: listAttributes(call, isMcp) },
        parent,
      )
    const headers = headersOf(span.spanContext(), context.trace)
    if (!headers) return next(call)
    const fail = (type: string): void =>
      void span.setAttribute('error.type', type).setStatus({ code: SpanStatusCode.ERROR })
    try {
      if (recordsArguments && span.isRecording()) span.setAttribute('gen_ai.tool.call.arguments', formatArguments(call))
      const traced = { ...call, context: { ...context, trace: headers } }
      const outcome = await ambient.with(trace.setSpan(parent, span), next, undefined, traced)
      span.setAttributes({ 'http.response.status_code': replyStatus(tool, outcome) })
      if (hasFailed(outcome, tool)) fail(outcome.fault ?? String(outcome.status))
      return outcome
    } catch (error) {
      if (isPutOff(call, error)) span.setAttribute('x_cli.put_off', true)
      // The code alone, since a message may quote an argument.
      else fail(error instanceof CallError ? error.code : 'INTERNAL_ERROR')
      throw error
    } finally {
      span.end()
    }
  }
}

const listAttributes = ({ tool, context }: Invocation, isMcp: boolean): Attributes => ({
  'gen_ai.operation.name': 'execute_tool',
  'gen_ai.tool.name': tool.tool_name,
  'gen_ai.tool.type': 'extension',
  'mcp.method.name': isMcp ? 'tools/call' : undefined,
  'x_cli.tool.kind': tool.kind,
  'x_cli.door': context.door,
})

const formatArguments = ({ input }: Invocation): string =>
  stringifyJson('parts' in input ? input.parts : (input.arguments ?? {}))
