import type { BodyAlternative, ValueKind } from '@x-cli/ir'
import { fieldOf, isBytes, isFields, isGiven } from './values.js'

type FileTest = (value: unknown) => boolean

/** The other media type in which a value is sent, if there is one for it. */
export function alternativeFor<Alternative extends BodyAlternative>(
  value: unknown,
  alternatives: Alternative[] | undefined,
  isFile: FileTest = isBytes,
): Alternative | undefined {
  if (!alternatives) return undefined
  const kind = valueKind(value, isFile)
  const field = (name: string): unknown => fieldOf(value as Record<string, unknown>, name)
  return alternatives.find(
    ({ when, with: needed = [], without, without_text = [] }) =>
      when === kind &&
      needed.every((name) => field(name) !== undefined) &&
      !without_text.some((name) => typeof field(name) === 'string') &&
      !(without && (without.some((name) => isGiven(field(name))) || holdsFile(value, isFile))),
  )
}

function valueKind(value: unknown, isFile: FileTest): ValueKind | undefined {
  if (isFile(value)) return 'file'
  if (Array.isArray(value)) return 'list'
  if (isFields(value)) return 'object'
  return typeof value === 'string' ? 'text' : undefined
}

const holdsFile = (value: unknown, isFile: FileTest): boolean =>
  isFile(value) ||
  ((isFields(value) || Array.isArray(value)) && Object.values(value).some((inner) => holdsFile(inner, isFile)))
