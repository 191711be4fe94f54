import type { Tool } from '@x-cli/ir/model'
import type { Schemas } from '@x-cli/ir/schema'
import { shapeOf } from '@x-cli/ir/shape'
import { didYouMean } from '@x-cli/ir/suggest'
import { BODY_ARG, SELECT_ARG } from '@x-cli/ir/tools'
import { listOf, quote } from './messages.js'
import { slotsOf } from './slots.js'
import { isEmptyBody } from './values.js'

export function isUnknown(tool: Tool, name: string, value: unknown): boolean {
  if (value === undefined || name === SELECT_ARG || slotsOf(tool).has(name)) return false
  return !(name === BODY_ARG && isEmptyBody(value))
}

/** Says that a tool has no such argument, and where the value most likely belongs. */
export function unknownArgument(tool: Tool, name: string, schemas: Schemas): string {
  const slots = slotsOf(tool)
  const start = `${quote(name)} is not an argument.`
  const body = slots.get(BODY_ARG)?.body
  if (body && shapeOf(body.schema, schemas).properties.has(name)) return `${start} Put it inside "${BODY_ARG}".`
  const aliased = [...slots.values()].find(({ param }) => param?.name === name)
  if (aliased) return `${start} Did you mean ${quote(aliased.arg)}?`
  const all = slots.size === 0 ? ' The tool takes none.' : ` The arguments are ${listOf([...slots.keys()])}.`
  return start + (didYouMean(name, slots.keys()) || all)
}
