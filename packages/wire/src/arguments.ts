import type { HttpOperation, HttpParam, RequestParts } from '@x-cli/ir/http'
import { fieldOf } from './values.js'

/** Where in a call's parts the parameters of each location lie. */
export const PART_OF = {
  path: 'path',
  query: 'query',
  querystring: 'query',
  header: 'headers',
  cookie: 'cookies',
} as const

/** Sorts a tool's flat arguments by location, under their names on the wire. Unknown arguments are left out. */
export function splitArguments(operation: HttpOperation, args: Record<string, unknown>): RequestParts {
  const parts: RequestParts = {}
  for (const { name, location, arg } of operation.params) {
    const value = fieldOf(args, arg)
    if (value !== undefined) parts[PART_OF[location]] = { ...parts[PART_OF[location]], [name]: value }
  }
  const body = fieldOf(args, 'body')
  return body === undefined ? parts : { ...parts, body }
}

/** The flat arguments that a call's parts give. What the operation does not declare is left out. */
export function joinArguments(operation: HttpOperation, parts: RequestParts): Record<string, unknown> {
  const entries = operation.params.map((param): [string, unknown] => [param.arg, valueIn(parts, param)])
  if (operation.request_body) entries.push(['body', parts.body])
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined))
}

function valueIn(parts: RequestParts, param: HttpParam): unknown {
  return Object.entries(parts[PART_OF[param.location]] ?? {}).find(([key]) => isNameOf(param, key))?.[1]
}

/** A header's name matches in any letter case. */
export const isNameOf = ({ name, location }: HttpParam, key: string): boolean =>
  key === name || (location === 'header' && key.toLowerCase() === name.toLowerCase())
