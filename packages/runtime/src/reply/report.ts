import { CallError, type ErrorCode } from '@x-cli/ir'
import { stringifyJson } from '@x-cli/wire'
import { shorten } from './shrink.js'

const MAX_QUOTED_CHARS = 500

/** An error that holds a server's own words in `report`, and quotes them after the first colon and space of its message. */
export function withReport(code: ErrorCode, lead: string, report: unknown, data?: CallError['data']): CallError {
  const text = typeof report === 'string' ? report : stringifyJson(report)
  return new CallError(code, `${lead}: ${shorten(text, MAX_QUOTED_CHARS)}`, { ...data, report })
}
