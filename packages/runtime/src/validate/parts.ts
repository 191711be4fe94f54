// A call by location, as JSON-RPC's `call`, workflow steps and the gateway give it.

import { CallError, type Endpoint, type RequestParts } from '@x-cli/ir'
import { isNameOf, PART_OF, splitArguments } from '@x-cli/wire'
import type { DeclaredArgument } from './declared.js'
import { isEmptyBody, isFields, refuseDeep } from './values.js'

/** Each map of a call's parts, by the name that callers know. */
const MAPS = {
  path: 'path_params',
  query: 'query',
  headers: 'headers',
  cookies: 'cookies',
  variables: 'variables',
} as const

const UNDECLARED_MAPS = ['query', 'headers', 'cookies'] as const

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

/** What a call by location gives that the operation does not declare. */
export function undeclaredIn(endpoint: Endpoint, given: RequestParts): RequestParts {
  const undeclared: RequestParts = endpoint.request_body || given.body === undefined ? {} : { body: given.body }
  for (const key of UNDECLARED_MAPS) {
    const isDeclared = (name: string): boolean =>
      endpoint.params.some((param) => PART_OF[param.location] === key && isNameOf(param, name))
    const entries = Object.entries(given[key] ?? {}).filter(([name]) => !isDeclared(name))
    if (entries.length > 0) undeclared[key] = Object.fromEntries(entries)
  }
  return undeclared
}

/** Names that no request could carry. A GraphQL server may also take its query from the URL, past every rule. */
export function listUnsendable(
  { protocol, params }: Endpoint,
  { variables = {}, query, body }: RequestParts,
): string[] {
  const isDeclared = (key: string): boolean =>
    params.some(({ name, location }) => location === 'variable' && name === key)
  const unknown = Object.keys(variables ?? {}).filter((name) => !isDeclared(name))
  const isMisplaced = protocol && (body !== undefined || Object.keys(query ?? {}).length > 0)
  return [
    ...unknown.map((name) => `The operation has no variable ${JSON.stringify(name)}.`),
    ...(isMisplaced ? ['This tool takes its arguments in "variables".'] : []),
  ]
}

/** The parts of checked arguments, with what the operation does not declare. */
export function partsToSend(
  endpoint: Endpoint,
  args: Record<string, unknown>,
  undeclared?: RequestParts,
): RequestParts {
  const parts = splitArguments(endpoint, args)
  if (!undeclared) return parts
  for (const key of UNDECLARED_MAPS) if (undeclared[key]) parts[key] = { ...parts[key], ...undeclared[key] }
  return undeclared.body === undefined ? parts : { ...parts, body: undeclared.body }
}
