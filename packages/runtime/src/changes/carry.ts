// Puts a record's real values into a write, where its caller has only seen a marker or may not set the field.

import { CallError, type Ir, isMarked, MASKED, type Role, readLevel, type Schema, shapeOf } from '@x-cli/ir'
import { foldSpelling, isRecord, mapChildren, own } from '@x-cli/util'
import { parseJson, stringifyJson } from '@x-cli/wire'
import { holdsMarker, isProse, REDACTED } from '../core/secrets.js'
import type { Arguments, CallContext, Invoker } from '../core/types.js'
import { structureIn } from '../reply/mask.js'
import { convertToInput, findRecordIn, readField, readReplyType, unwrapReply } from './fields.js'
import { findMarker, refuseMarker } from './markers.js'
import { pairItems } from './pair-items.js'
import { interpretRead, invokeAside } from './records.js'
import { enterHidden, type HiddenField, mayReplace, type Update } from './unseen.js'

/** One place of a stored record, as the caller is shown it and as it is. */
export interface Stored {
  shown: unknown
  real: unknown
}

export const refuseErasing = (keys: string[], cause: string): CallError =>
  new CallError(
    'NOT_ALLOWED',
    `The write would erase "${keys.join('.')}", which is masked or hidden: ${cause}. Nothing was written.`,
    { rule: 'mask' },
  )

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

/** A field by any spelling of the name that a write gives it. */
function readAnySpelling(record: unknown, name: string): unknown {
  if (!isRecord(record)) return undefined
  const value = readField(record, name)
  if (value !== undefined) return value
  const key = Object.keys(record).find((each) => foldSpelling(each) === foldSpelling(name))
  return key === undefined ? undefined : record[key]
}

const enterStored = ({ shown, real }: Stored, name: string): Stored => ({
  shown: readAnySpelling(shown, name),
  real: readAnySpelling(real, name),
})

/** The update's value with the real values in it, and those among them that are secret. */
export function carryOver(ir: Ir, update: Update, root: Stored): { value: unknown; secrets: unknown[] } {
  const { role } = update
  const secrets: unknown[] = []

  function reveal({ shown, real }: Stored, schema: Schema, keys: string[]): unknown {
    // The owner's middleware may have written the marker.
    if (real === undefined || real === MASKED || real === REDACTED)
      throw refuseErasing(keys, 'its value cannot be read')
    if (shown === MASKED) secrets.push(real)
    else if (typeof shown === 'string' && shown.includes(MASKED)) {
      const after = shown.length - shown.lastIndexOf(MASKED) - MASKED.length
      secrets.push(String(real).slice(shown.indexOf(MASKED), -after || undefined))
    }
    return convertToInput(real, schema, ir)
  }

  function visit(sent: unknown, stored: Stored, schema: Schema, hidden: HiddenField[], keys: string[]): unknown {
    const { shown, real } = stored
    // Repair puts a lone value into a list.
    const text = Array.isArray(sent) && sent.length === 1 && typeof shown === 'string' ? sent[0] : sent
    if (typeof text === 'string' && holdsMarker(text)) {
      if (text === shown) return shown === real && isProse(text) ? sent : reveal(stored, schema, keys)
      // People write "[redacted]" in sentences too, and this one takes the place of no secret.
      if (shown === real && isProse(text) && !text.includes(MASKED)) return sent
      throw refuseMarker(keys, 'Send the field exactly as it was read, or give a whole new value.')
    }
    if (Array.isArray(sent)) return visitItems(sent, stored, shapeOf(schema, ir.schemas).items ?? {}, hidden, keys)
    if (!isRecord(sent)) return sent
    const { properties } = shapeOf(schema, ir.schemas)
    const given = mapChildren(sent, (inner, key) => {
      const name = String(key)
      if (holdsMarker(name)) throw refuseMarker([...keys, name], 'A key cannot be carried over.')
      return visit(inner, enterStored(stored, name), properties.get(name) ?? {}, enterHidden(hidden, name), [
        ...keys,
        name,
      ])
    }) as Arguments
    const isTop = keys.length === update.keys.length
    return isRecord(real) && (!isTop || mayReplace(role)) ? addOmitted(given, stored, properties, hidden, keys) : given
  }

  function visitItems(
    sent: unknown[],
    { shown, real }: Stored,
    schema: Schema,
    hidden: HiddenField[],
    keys: string[],
  ): unknown {
    const [shownItems = [], realItems = []] = [shown, real].map((list) => (Array.isArray(list) ? list : []))
    const pairs = hidden.length > 0 || findMarker([sent, shownItems]) ? pairItems(sent, shownItems) : []
    return sent.map((item, at) => {
      const pair = pairs[at] ?? 'new'
      const visitAs = (place: number): unknown =>
        visit(item, { shown: shownItems[place], real: realItems[place] }, schema, hidden, [...keys, String(at)])
      if (pair !== 'unknown') return visitAs(pair === 'new' ? -1 : pair)
      // It matters which item this is only if one of them would give it a value.
      const isWhole = !findMarker(item) && shownItems.every((_, place) => visitAs(place) === item)
      if (isWhole) return item
      throw refuseErasing(
        [...keys, String(at)],
        'the items have no id, so change only one at a time, and keep its markers',
      )
    })
  }

  function addOmitted(
    given: Arguments,
    stored: Stored,
    properties: ReadonlyMap<string, Schema>,
    hidden: HiddenField[],
    keys: string[],
  ): Arguments {
    const added: [string, unknown][] = []
    const writable = properties.size > 0 ? [...properties.keys()] : Object.keys(stored.real as Arguments)
    for (const name of writable.filter((each) => readAnySpelling(given, each) === undefined)) {
      const [field, schema] = [enterStored(stored, name), properties.get(name) ?? {}]
      const isSecret = typeof field.shown === 'string' && holdsMarker(field.shown) && field.shown !== field.real
      if (isSecret && !isMarked(schema, 'readOnly', ir.schemas))
        added.push([name, reveal(field, schema, [...keys, name])])
    }
    for (const { path, schema } of hidden) {
      const [name = ''] = path
      const field = enterStored(stored, name)
      if (given[name] != null || field.real === null) continue
      if (field.real === undefined) requireUnset([...keys, ...path])
      else if (path.length === 1) added.push([name, reveal(field, schema, [...keys, name])])
      else if (isRecord(field.real)) {
        const kept = addOmitted({}, field, new Map([['', {}]]), enterHidden(hidden, name), [...keys, name])
        if (Object.keys(kept).length > 0 && given[name] === null)
          throw refuseErasing([...keys, ...path], `"${name}" is null`)
        if (Object.keys(kept).length > 0) added.push([name, kept])
      }
    }
    return added.length > 0 ? { ...given, ...Object.fromEntries(added) } : given
  }

  /** Many backends leave out a field that has no value, but no read shows one such as a password. */
  function requireUnset(keys: string[]): void {
    if (role.action !== 'replace' || role.endpoint.rules?.mask_exempt || !update.read) return
    let fields = [...readReplyType(ir, update.read).fields].map(([name, { schema }]): [string, Schema] => [
      name,
      schema,
    ])
    for (const step of keys.slice(update.keys.length).filter((key) => !/^\d+$/.test(key))) {
      if (fields.length === 0) return
      const schema = fields.find(([name]) => foldSpelling(name) === foldSpelling(step))?.[1]
      if (!schema || isMarked(schema, 'writeOnly', ir.schemas))
        throw refuseErasing(keys, `no read shows it. ${EXEMPTION}`)
      fields = readLevel(schema, ir.schemas).fields
    }
  }

  return { value: visit(update.value, root, update.schema, update.hidden, update.keys), secrets }
}

export const EXEMPTION = 'If the backend keeps it, the owner can give this tool "mask: []"'
