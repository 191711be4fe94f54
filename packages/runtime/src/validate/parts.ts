// A call by location, as JSON-RPC's `call`, workflow steps and the gateway give it.

import type { Endpoint, RequestParts } from '@x-cli/ir'
import { CallError } from '@x-cli/ir'
import { isNameOf, PART_OF, splitArguments } from '@x-cli/wire'
import type { DeclaredArgument } from './declared.js'
import { isEmptyBody, isFields, refuseDeep } from './values.js'

/** Each map of a call's parts, by the name that callers know. */
const MAPS = { path: 'path_params', query: 'query', headers: 'headers', cookies: 'cookies' } as const

export const placeInParts = ({ param, arg }: DeclaredArgument): string =>
  param ? `${MAPS[PART_OF[param.location]]}.${param.name}` : arg

/** Refuses maps that are none, and drops the `{}` or null that stands for no body. */
export function tidyParts({ method, request_body }: Endpoint, parts: RequestParts): RequestParts {
  for (const [key, name] of Object.entries(MAPS)) {
    const map = parts[key as keyof typeof MAPS] ?? {}
    if (!isFields(map)) throw new CallError('INVALID_ARGUMENTS', `${name} must be an object of names and values.`)
    refuseDeep(map, -1)
  }
  const { body, ...maps } = parts
  refuseDeep(body)
  const expectsNone = !request_body || (method === 'GET' && !request_body.required)
  return isEmptyBody(body) && expectsNone ? maps : parts
}

/** The parts of checked arguments, with what the operation does not declare, as it was given. */
export function withUndeclared(endpoint: Endpoint, args: Record<string, unknown>, given: RequestParts): RequestParts {
  const parts = splitArguments(endpoint, args)
  for (const key of ['query', 'headers', 'cookies'] as const) {
    const isDeclared = (name: string): boolean =>
      endpoint.params.some((param) => PART_OF[param.location] === key && isNameOf(param, name))
    const undeclared = Object.entries(given[key] ?? {}).filter(([name]) => !isDeclared(name))
    if (undeclared.length > 0) parts[key] = { ...parts[key], ...Object.fromEntries(undeclared) }
  }
  return !endpoint.request_body && given.body !== undefined ? { ...parts, body: given.body } : parts
}
