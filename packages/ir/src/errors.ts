import { own } from '@x-cli/util'
import type { Meta } from './envelope.js'
/** Each code of the runtime's own errors, with its JSON-RPC number and the status that the gateway answers. */
export const ERROR_CODES = {
  PARSE_ERROR: { rpc: -32700, status: 400 },
  INVALID_REQUEST: { rpc: -32600, status: 400 },
  METHOD_NOT_FOUND: { rpc: -32601, status: 404 },
  INVALID_ARGUMENTS: { rpc: -32602, status: 400 },
  INTERNAL_ERROR: { rpc: -32603, status: 500 },
  TOOL_NOT_FOUND: { rpc: -32001, status: 404 },
  CONNECTION_FAILED: { rpc: -32002, status: 502 },
  TIMEOUT: { rpc: -32002, status: 504 },
  AUTH_FAILED: { rpc: -32003, status: 502 },
  NOT_ALLOWED: { rpc: -32004, status: 403 },
  REPLY_TOO_LARGE: { rpc: -32005, status: 502 },
  CANCELLED: { rpc: -32006, status: 499 },
  NO_BASE_URL: { rpc: -32007, status: 500 },
  CONFIRMATION_REQUIRED: { rpc: -32030, status: 428 },
  CONFIRMATION_DECLINED: { rpc: -32031, status: 403 },
  REQUEST_TOO_LARGE: { rpc: -32600, status: 413 },
  LOGIN_REQUIRED: { rpc: -32003, status: 401 },
  WORKFLOW_NOT_FOUND: { rpc: -32010, status: 404 },
  STEP_FAILED: { rpc: -32011, status: 502 },
  INVALID_WORKFLOW_INPUT: { rpc: -32012, status: 400 },
  COMMAND_NOT_FOUND: { rpc: -32020, status: 500 },
  COMMAND_FAILED: { rpc: -32021, status: 502 },
  SCRIPT_FAILED: { rpc: -32040, status: 422 },
  SCRIPT_LIMIT: { rpc: -32041, status: 422 },
  PAGING_FAILED: { rpc: -32042, status: 502 },
  OPERATION_FAILED: { rpc: -32008, status: 422 },
  UNEXPECTED_REPLY: { rpc: -32009, status: 502 },
  PLAN_CHANGED: { rpc: -32050, status: 409 },
  PLAN_NOT_FOUND: { rpc: -32051, status: 404 },
  PLAN_INTERRUPTED: { rpc: -32052, status: 409 },
  STORE_UNAVAILABLE: { rpc: -32053, status: 503 },
} as const

export type ErrorCode = keyof typeof ERROR_CODES

/** Middleware may answer with a code of its own. */
const numbersOf = (code: string): { rpc: number; status: number } => own(ERROR_CODES, code) ?? ERROR_CODES.NOT_ALLOWED

export const statusOf = (code: string): number => numbersOf(code).status
export const rpcCodeOf = (code: string): number => numbersOf(code).rpc

/** A call that gave no reply of the backend's. Its message and data reach the caller, so they hold no secret. */
export class CallError extends Error {
  /** Each entry of the package may be a bundle with its own copy of this class. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && value.name === 'CallError'
  }

  override readonly name = 'CallError'
  readonly code: ErrorCode
  readonly data: Record<string, unknown> | undefined
  /** Of a script: what it had done when it failed. */
  declare meta?: Meta
  /** The call named an argument or a body field that its tool does not have. */
  declare hasUnknownName?: boolean
  /** Of a script: one of the sandbox's checks ended it. */
  declare isMistake?: true

  constructor(code: ErrorCode, message: string, data?: Record<string, unknown>) {
    super(message)
    this.code = code
    this.data = data
  }
}
