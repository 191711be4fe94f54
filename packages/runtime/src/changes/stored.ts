// A record's real values, which only the write that must keep them gets to see.

import type { Ir, Role } from '@x-cli/ir'
import { mapChildren, own } from '@x-cli/util'
import { parseJson, stringifyJson } from '@x-cli/wire'
import { REDACTED } from '../core/secrets.js'
import type { Arguments, CallContext, Invoker } from '../core/types.js'
import { structureIn } from '../reply/mask.js'
import { findRecordIn, unwrapReply } from './fields.js'
import { interpretRead, invokeAside } from './records.js'

/** One place of a stored record, as the caller is shown it and as it is. */
export interface Stored {
  shown: unknown
  real: unknown
}

/** Reads the record through the pipeline. Nothing where that is refused or fails. */
export async function readStored(
  invoker: Invoker & { ir: Ir },
  read: Role,
  args: Arguments,
  context: CallContext,
): Promise<Stored | undefined> {
  const { ir } = invoker
  let [unmasked, unredacted]: unknown[] = []
  const unseen = {
    onUnmasked(body: unknown): void {
      unmasked = body
    },
    // Redaction changes a reply in place.
    onUnredacted(body: unknown): void {
      unredacted = parseJson(stringifyJson(body ?? null))
    },
  }
  const outcome = await invokeAside({ invoker }, read.endpoint, args, { ...context, unseen }).catch(() => undefined)
  if (!outcome) return undefined
  const { record, isAbsent } = interpretRead(ir, read, outcome)
  if (isAbsent) return { shown: undefined, real: undefined }
  const unwrap = (body: unknown): unknown => {
    const value = typeof body === 'string' ? structureIn(body) : body
    return record ? findRecordIn(ir, read, value) : unwrapReply(ir, read, value)
  }
  const stored = { shown: unwrap(outcome.body), real: unwrap(undoRedaction(unmasked ?? outcome.body, unredacted)) }
  return record || (outcome.status < 300 && !outcome.fault && !outcome.truncated && Array.isArray(stored.shown))
    ? stored
    : undefined
}

/** The owner's middleware has had its say on the rest, so only the redacted texts come from the backend's own reply. */
function undoRedaction(value: unknown, original: unknown): unknown {
  if (typeof value === 'string') return value.includes(REDACTED) && original != null ? original : value
  return mapChildren(value, (inner, key) => undoRedaction(inner, own(original as Arguments, String(key))))
}
