import { CallError, type HttpOperation, type RequestParts } from '@x-cli/ir'
import { ArgumentError, buildRequest } from '@x-cli/wire'
import type { Outgoing } from '../core/transport.js'
import { USER_AGENT } from './connection.js'
import type { Servers } from './servers.js'

/** Frameworks let these replace the method or the path, which would reach an operation that policy hides. */
const REROUTING_HEADER = /^x[-_](http[-_]method([-_]override)?|method[-_]override|(original|rewrite)[-_]url)$/

/** The request for a call, still without credentials. */
export function outgoingOf(operation: HttpOperation, parts: RequestParts, servers: Servers): Outgoing {
  const { method, target, headers, body } = asInvalidArguments(() => buildRequest(operation, parts))
  for (const name in headers) {
    if (REROUTING_HEADER.test(name) && !operation.params.some((param) => param.name.toLowerCase() === name)) {
      throw new CallError('INVALID_ARGUMENTS', `Header "${name}" would turn the call into another operation.`)
    }
  }
  headers['user-agent'] ??= USER_AGENT
  const address = servers.locate(target, operation.server)
  return { origin: address.origin, target: address.target, method, headers, body }
}

export function asInvalidArguments<Result>(write: () => Result): Result {
  try {
    return write()
  } catch (error) {
    throw error instanceof ArgumentError ? new CallError('INVALID_ARGUMENTS', error.message) : error
  }
}
