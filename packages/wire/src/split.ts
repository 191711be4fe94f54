import type { HttpOperation, RequestParts } from '@x-cli/ir'
import { fieldOf } from './values.js'

/** Where in a call's parts the parameters of each location lie. */
export const PART_OF = {
  path: 'path',
  query: 'query',
  querystring: 'query',
  header: 'headers',
  cookie: 'cookies',
  variable: 'variables',
} as const

/** Sorts a tool's flat arguments by location, under their names on the wire. Unknown arguments are left out. */
export function splitArguments(operation: HttpOperation, args: Record<string, unknown>): RequestParts {
  const parts: RequestParts = {}
  for (const { name, location, arg } of operation.params) {
    const value = fieldOf(args, arg)
    if (value === undefined) continue
    // A computed key makes a field even of `__proto__`.
    parts[PART_OF[location]] = { ...parts[PART_OF[location]], [name]: value }
  }
  const accept = operation.formats && fieldOf(args, '_accept')
  if (accept) parts.headers = { ...parts.headers, accept }
  const body = operation.protocol ? undefined : fieldOf(args, 'body')
  return body === undefined ? parts : { ...parts, body }
}
