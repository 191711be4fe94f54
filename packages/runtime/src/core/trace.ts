// W3C Trace Context, as it travels with a call. It is passed on with or without an OpenTelemetry SDK.
import { isSpanContextValid, type SpanContext, trace } from '@opentelemetry/api'

export interface TraceHeaders {
  traceparent: string
  tracestate?: string
}

const TRACEPARENT = /^00-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}$/
const TRACESTATE = /^[ -~]{1,512}$/

/** What a caller sent. As the standard says, a malformed value is ignored. */
export function traceOf(traceparent: unknown, tracestate?: unknown): TraceHeaders | undefined {
  if (typeof traceparent !== 'string' || !TRACEPARENT.test(traceparent)) return undefined
  return typeof tracestate === 'string' && TRACESTATE.test(tracestate) ? { traceparent, tracestate } : { traceparent }
}

/** Where the server around a door is traced, its own span already descends from these headers, and is the parent. */
export const traceInHeaders = (header: (name: string) => string | undefined): TraceHeaders | undefined =>
  trace.getActiveSpan() ? undefined : traceOf(header('traceparent'), header('tracestate'))

export function spanContextOf({ traceparent }: TraceHeaders): SpanContext {
  const [, traceId = '', spanId = '', flags = ''] = traceparent.split('-')
  return { traceId, spanId, traceFlags: Number.parseInt(flags, 16) }
}

export function headersOf(span: SpanContext, parent: TraceHeaders | undefined): TraceHeaders | undefined {
  if (!isSpanContextValid(span)) return undefined
  const traceparent = `00-${span.traceId}-${span.spanId}-${span.traceFlags.toString(16).padStart(2, '0')}`
  return traceOf(traceparent, span.traceState?.serialize() ?? parent?.tracestate)
}
