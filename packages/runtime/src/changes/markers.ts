// `[masked]` and `[redacted]` stand for values that the caller may not see. Sent back, they would replace those values.

import { CallError, MASKED } from '@x-cli/ir'
import { isRecord, own } from '@x-cli/util'
import type { Fields } from '../core/run.js'
import { holdsMarker, REDACTED } from '../core/secrets.js'
import { isConcealed } from './conceal.js'

/** The keys that lead to the first marker, in a value or in a key. */
export function findMarker(value: unknown, counts: (text: string) => boolean = holdsMarker): string[] | undefined {
  if (typeof value === 'string') return counts(value) ? [] : undefined
  if (ArrayBuffer.isView(value) || !(isRecord(value) || Array.isArray(value))) return undefined
  for (const [key, inner] of Object.entries(value)) {
    const rest = counts(key) ? [] : findMarker(inner, counts)
    if (rest) return [key, ...rest]
  }
  return undefined
}

export const refuseMarker = (keys: string[], advice: string): CallError =>
  new CallError(
    'INVALID_ARGUMENTS',
    `"${keys.join('.')}" holds "${MASKED}" or "${REDACTED}", which is not the real value. ${advice} Nothing was sent.`,
    { rule: 'mask' },
  )

/** Whether a write leaves each masked value in a field where it is, by sending its marker or by leaving it out. */
export function keepsMarkers(old: unknown, sent: unknown): boolean {
  if (!isConcealed(old)) return !isConcealed(sent)
  if (typeof old === 'string') return old.includes(MASKED) && (sent === undefined || sent === old)
  const isAlike = Array.isArray(old) ? Array.isArray(sent) : isRecord(sent)
  return isAlike && Object.entries(old as object).every(([key, inner]) => keepsMarkers(inner, own(sent as Fields, key)))
}

export const refuseErasing = (keys: string[], cause: string): CallError =>
  new CallError(
    'NOT_ALLOWED',
    `The write would erase "${keys.join('.')}", which is masked or hidden: ${cause}. Nothing was written.`,
    { rule: 'mask' },
  )

export const EXEMPTION = 'If the backend keeps it, the owner can give this tool "mask: []"'
