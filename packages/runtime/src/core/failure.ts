import { CallError, statusOf } from '@x-cli/ir'
import { messageOf } from '@x-cli/util'
import type { ToolResult } from './catalogue.js'

/** The answer to a call that gave no reply. */
export function failureResult(error: unknown): ToolResult {
  const {
    code,
    message,
    data,
    meta = {},
  } = error instanceof CallError ? error : new CallError('INTERNAL_ERROR', messageOf(error))
  return {
    status: statusOf(code),
    envelope: {
      data: data ?? null,
      error: { code, message },
      meta: data?.may_have_happened ? { ...meta, outcome: 'unknown' } : meta,
      relates: [],
    },
  }
}
