import type { HttpOperation, HttpParam, RequestParts } from '@x-cli/ir'
import { PART_OF } from './split.js'

export { PART_OF, splitArguments } from './split.js'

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
