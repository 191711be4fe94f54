// NAME=VALUE words to a tool's arguments. Each value is read by the schema at its name.
import { type Schema, type Schemas, shapeOf, takesFile } from '@x-cli/ir'
import { ifPossible, isRecord, own, setOwn, UsageError } from '@x-cli/util'
import { parseJson } from '@x-cli/wire'
import type { NamedFiles } from './named-files.js'

type Holder = Record<string, unknown>

interface Reading {
  schemas: Schemas
  files: Pick<NamedFiles, 'upload' | 'text'>
}

/** Adds the words to `args`, in which they replace what is there. A name given again adds an item to its list. */
export function assignValues(args: Holder, words: string[], root: Schema, reading: Reading): void {
  const assigned = new Set<string>()
  for (const word of words) {
    const [, name, text = ''] = /^([^=]+)=(.*)$/s.exec(word) ?? []
    if (name === undefined) throw new UsageError(`Give each argument as NAME=VALUE, in quotes if it holds a space.`)
    const { keys, schema } = locate(name, root, reading.schemas)
    const holder = holderAt(args, keys, name)
    const key = keys.at(-1)?.key as string
    const value = valueFor(text, schema, reading)
    const earlier = assigned.has(name) ? own(holder, key) : undefined
    if (earlier !== undefined && !(Array.isArray(earlier) && Array.isArray(value))) {
      throw new UsageError(`${name} is given twice, and is no list.`)
    }
    setOwn(holder, key, earlier === undefined ? value : [earlier, value].flat())
    assigned.add(name)
  }
}

interface Key {
  key: string
  isIndex: boolean
}

/** A declared name may hold dots or brackets itself, so the longest that is declared wins. */
function locate(name: string, root: Schema, schemas: Schemas): { keys: Key[]; schema: Schema } {
  const keys: Key[] = []
  let schema = root
  let rest = name
  do {
    const { properties, items, additional, types } = shapeOf(schema, schemas)
    const beginsRest = (field: string): boolean => rest.startsWith(field) && /^($|[.[])/.test(rest.slice(field.length))
    const [declared] = [...properties.keys()].filter(beginsRest).sort((one, other) => other.length - one.length)
    const [step = rest, bracketed] = declared ? [declared] : (/^\[([^\]]*)\]|^[^.[]+/.exec(rest) ?? [])
    const key = bracketed ?? step
    const isIndex = !declared && /^\d+$/.test(key) && (types.has('array') || types.size === 0)
    keys.push({ key, isIndex })
    schema = properties.get(key) ?? (isIndex ? items : additional) ?? {}
    rest = rest.slice(step.length).replace(/^\./, '')
  } while (rest !== '')
  return { keys, schema }
}

function holderAt(args: Holder, keys: Key[], name: string): Holder {
  let holder = args
  for (const [at, { key, isIndex }] of keys.entries()) {
    if (Array.isArray(holder) && (!isIndex || Number(key) > holder.length)) {
      throw new UsageError(`In ${name}, number the items of a list from 0, in order.`)
    }
    const next = keys[at + 1]
    if (!next) break
    const inner = own(holder, key) ?? (next.isIndex ? [] : {})
    if (!isRecord(inner) && !Array.isArray(inner)) throw new UsageError(`In ${name}, ${key} has a value already.`)
    setOwn<unknown>(holder, key, inner)
    holder = inner as Holder
  }
  return holder
}

function valueFor(given: string, schema: Schema, reading: Reading): unknown {
  const { schemas, files } = reading
  const { types, items = {} } = shapeOf(schema, schemas)
  const isList = types.has('array') && !types.has('string')
  if (!/^@(?!@)/.test(given)) return parsed(given.replace(/^@@/, '@'), schema, schemas)
  if (takesFile(schema, schemas)) return files.upload(given.slice(1))
  return isList && takesFile(items, schemas)
    ? [files.upload(given.slice(1))]
    : parsed(files.text(given.slice(1)), schema, schemas)
}

/** Text stays text wherever the schema takes text. What fits nothing is left for the validator to word. */
function parsed(text: string, schema: Schema, schemas: Schemas): unknown {
  const { types, items = {} } = shapeOf(schema, schemas)
  const json = ifPossible(() => parseJson(text))
  const isTaken = (Array.isArray(json) && types.has('array')) || (isRecord(json) && types.has('object'))
  if (isTaken || (json === null && types.has('null'))) return json
  if (types.has('string')) return text
  if (types.has('array') && types.size <= (types.has('null') ? 2 : 1)) {
    // A list that is broken, or an empty value, must not pass for one item.
    if (text === '' || /^\s*\[/.test(text)) return text
    const item = shapeOf(items, schemas).types
    const isNumeric = item.size > 0 && !item.has('string') && !item.has('object')
    return (isNumeric ? text.split(',') : [text]).map((one) => parsed(one, items, schemas))
  }
  // Without a type, "1.10" is a version, which as a number would lose its last digit.
  return json === undefined || (types.size === 0 && typeof json === 'number' && String(json) !== text) ? text : json
}
