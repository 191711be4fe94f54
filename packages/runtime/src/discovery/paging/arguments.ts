// The paging arguments of one call.
import { foldKey, type PagingField } from '@x-cli/ir'
import { isRecord, valueAt, withValueAt } from '@x-cli/util'
import type { Args } from './types.js'

export const givenValue = (args: Args, field: PagingField | undefined): unknown => field && valueAt(args, field.keys)

/** A copy of the arguments with one field set. */
export function withValue(args: Args, { keys, type }: PagingField, value: unknown): Args {
  const isNumber = typeof value === 'number' || typeof value === 'bigint'
  return withValueAt(args, keys, type === 'string' && isNumber ? `${value}` : value) as Args
}

export function withoutValue(args: Args, { keys }: PagingField): Args {
  const holder = valueAt(args, keys.slice(0, -1))
  if (!isRecord(holder)) return args
  const { [keys.at(-1) ?? '']: _, ...others } = holder
  return withValueAt(args, keys.slice(0, -1), others) as Args
}

/** The folded name of its innermost key. */
export const fieldName = (field: PagingField | undefined): string => foldKey(field?.keys.at(-1) ?? '')
