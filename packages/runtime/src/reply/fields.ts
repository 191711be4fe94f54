import { isRecord } from '@x-cli/util'

const MAX_HINT_LENGTH = 400

/** ` Fields: a, b.`, naming what can be selected from a value or its items, or nothing. */
export function fieldHint(value: unknown): string {
  const sample = Array.isArray(value) ? value[0] : value
  if (!isRecord(sample)) return ''
  const names: string[] = []
  let length = 0
  for (const name of Object.keys(sample)) {
    length += name.length + 2
    if (length > MAX_HINT_LENGTH) return ` Fields: ${[...names, '…'].join(', ')}`
    names.push(name)
  }
  return names.length > 0 ? ` Fields: ${names.join(', ')}.` : ''
}
