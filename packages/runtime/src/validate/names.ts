import { BODY_ARG, type Callable, type Schemas, shapeOf } from '@x-cli/ir'
import { didYouMean } from '@x-cli/util'
import { argumentsOf } from './kinds.js'
import { listOf, quote } from './messages.js'
import { isEmptyBody } from './values.js'

export function isUnknown(tool: Callable, name: string, value: unknown): boolean {
  if (value === undefined || argumentsOf(tool).has(name)) return false
  return !(name === BODY_ARG && isEmptyBody(value))
}

/** Says that a tool has no such argument, and where the value most likely belongs. */
export function unknownArgument(tool: Callable, name: string, schemas: Schemas): string {
  const byName = argumentsOf(tool)
  const start = `${quote(name)} is not an argument.`
  const body = byName.get(BODY_ARG)?.body
  if (body && shapeOf(body.schema, schemas).properties.has(name)) return `${start} Put it inside "${BODY_ARG}".`
  const aliased = [...byName.values()].find(({ param }) => param?.name === name)
  if (aliased) return `${start} Did you mean ${quote(aliased.arg)}?`
  const all = byName.size === 0 ? ' The tool takes none.' : ` The arguments are ${listOf([...byName.keys()])}.`
  return start + (didYouMean(name, byName.keys()) || all)
}
