// Puts a record's real values into a write, where its caller has only seen a marker or may not set the field.

import { type Ir, isMarked, MASKED, readLevel, type Schema, shapeOf } from '@x-cli/ir'
import { foldSpelling, isRecord, mapChildren } from '@x-cli/util'
import { holdsMarker, isProse, REDACTED } from '../core/secrets.js'
import type { Arguments } from '../core/types.js'
import { convertToInput, readField, readReplyType } from './fields.js'
import { EXEMPTION, findMarker, refuseErasing, refuseMarker } from './markers.js'
import { pairItems } from './pair-items.js'
import type { Stored } from './stored.js'
import { enterHidden, type HiddenField, mayReplace, type Update } from './unseen.js'

type Entry = [name: string, value: unknown]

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
  const isExempt = role.endpoint.rules?.mask_exempt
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
    if (!isRecord(real) || (isTop && !mayReplace(role))) return given
    const added = [...listMasked(given, stored, properties, keys), ...listHidden(given, stored, hidden, keys)]
    return added.length > 0 ? { ...given, ...Object.fromEntries(added) } : given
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
    return mapChildren(sent, (item, at) => {
      const pair = pairs[Number(at)] ?? 'new'
      const visitAs = (place: number): unknown =>
        visit(item, { shown: shownItems[place], real: realItems[place] }, schema, hidden, [...keys, String(at)])
      if (pair !== 'unknown') return visitAs(pair === 'new' ? -1 : pair)
      // It matters which item this is only if one of them would give it a value.
      const isWhole = !findMarker(item) && (isExempt || shownItems.every((_, place) => visitAs(place) === item))
      if (isWhole) return item
      throw refuseErasing(
        [...keys, String(at)],
        'the items have no id, so change only one at a time, and keep its markers',
      )
    })
  }

  /** The masked fields that an object leaves out, with their real values. */
  function listMasked(
    given: Arguments,
    stored: Stored,
    properties: ReadonlyMap<string, Schema>,
    keys: string[],
  ): Entry[] {
    const writable = properties.size > 0 ? [...properties.keys()] : Object.keys(stored.real as Arguments)
    return writable.flatMap((name): Entry[] => {
      const [field, schema] = [enterStored(stored, name), properties.get(name) ?? {}]
      const isSecret = typeof field.shown === 'string' && holdsMarker(field.shown) && field.shown !== field.real
      const isLeftOut =
        isSecret && readAnySpelling(given, name) === undefined && !isMarked(schema, 'readOnly', ir.schemas)
      return isLeftOut ? [[name, reveal(field, schema, [...keys, name])]] : []
    })
  }

  /** The same for its hidden fields, and for the objects that it leaves out and that hold some. */
  function listHidden(given: Arguments, stored: Stored, hidden: HiddenField[], keys: string[]): Entry[] {
    return hidden.flatMap(({ path, schema }): Entry[] => {
      const [name = ''] = path
      const field = enterStored(stored, name)
      if (field.real === undefined && given[name] == null) requireUnset([...keys, ...path])
      if (given[name] != null || field.real == null) return []
      if (path.length === 1) return [[name, reveal(field, schema, [...keys, name])]]
      const inner = isRecord(field.real) ? listHidden({}, field, enterHidden(hidden, name), [...keys, name]) : []
      if (inner.length > 0 && given[name] === null) throw refuseErasing([...keys, ...path], `"${name}" is null`)
      return inner.length > 0 ? [[name, Object.fromEntries(inner)]] : []
    })
  }

  /** Many backends leave out a field that has no value, but no read shows one such as a password. */
  function requireUnset(keys: string[]): void {
    if (role.action !== 'replace' || isExempt || !update.read) return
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
