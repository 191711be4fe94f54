import { createRuntimeOn, type Runtime, type RuntimeOptions } from '@x-cli/runtime'

export type { Envelope } from '@x-cli/ir'
export type {
  AuditEntry,
  Call,
  CallOptions,
  CallResult,
  ConfirmCall,
  Middleware,
  Runtime,
  RuntimeOptions,
} from '@x-cli/runtime'
export { createMockFetch } from '@x-cli/runtime'

/** Runs a skill inside your own program, on any host that has `fetch`. */
export const createRuntime = <Context = unknown>(options: RuntimeOptions<Context>): Runtime<Context> =>
  createRuntimeOn({}, options)
