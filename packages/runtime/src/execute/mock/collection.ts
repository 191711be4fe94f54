// The records at one collection's path: the document's samples at first, and then what callers make of them.
import {
  findOperation,
  foldName,
  type Ir,
  idNameOf,
  type Param,
  type Role,
  resolve,
  type Schema,
  schemaAt,
  shapeOf,
  singular,
  stepsOf,
} from '@x-cli/ir'
import { isRecord, own, valueAt } from '@x-cli/util'
import { type Fields, isScalar, type Memory, type StoredRecord } from './memory.js'
import { type Replies, usualResponse } from './replies.js'
import type { Call } from './request.js'

const MADE_UP_RECORDS = 2
const PLACEHOLDER = /^\w+-\d+$/
const MAX_ID_ATTEMPTS = 100

export interface World {
  ir: Ir
  replies: Replies
  memory: Memory
}

/** The keys to the one record in an operation's reply. */
export const recordKeys = ({ wrapper = [], many }: Role): string[] => (many ? [] : wrapper)

/** The one record in an operation's usual reply. */
export function sampleRecord({ ir, replies }: World, role: Role | undefined): { fields: Fields; schema: Schema } {
  const declared = role && usualResponse(role.endpoint).declared
  if (!declared) return { fields: {}, schema: {} }
  const fields = valueAt(replies.bodyOf(declared), recordKeys(role))
  return { fields: isRecord(fields) ? fields : {}, schema: schemaAt(declared.schema, recordKeys(role), ir.schemas) }
}

export class Collection {
  /** With the call's values: `/owners/7/pets`. */
  readonly path: string
  /** The path's last word: `pets`. */
  readonly noun: string
  readonly list: Role | undefined
  readonly read: Role | undefined
  /** What picks one record in a path. */
  readonly idParam: Param | undefined
  readonly #world: World
  readonly #idNames: string[]

  constructor(world: World, { role: { resource, endpoint }, args }: Call) {
    const { ir, memory } = world
    const values = stepsOf(endpoint).flatMap(({ param }) => (param ? encodeURIComponent(`${args[param.arg]}`) : []))
    this.path = resource.path.replaceAll('{}', () => values.shift() ?? '')
    this.noun = resource.path.split('/').findLast((step) => step !== '{}') ?? ''
    this.list = findOperation(ir, resource, 'list')
    this.read = findOperation(ir, resource, 'read')
    this.idParam = resource.operations
      .flatMap(({ tool, id_arg }) => own(ir.endpoints, tool)?.params.filter(({ arg }) => arg === id_arg?.[0]) ?? [])
      .find(({ location }) => location === 'path')
    this.#world = world
    // Where the document does not say which field is the id, the mock still needs one.
    const { name = 'id', schema = {} } = this.idParam ?? {}
    const { key } = idNameOf(name)
    const guesses =
      key || schema.type === 'integer' ? [key, singular(this.noun) + key] : ['name', 'login', 'slug', 'key']
    const stated = resource.operations.flatMap(({ id_field }) => id_field ?? [])
    this.#idNames = [...stated, name, ...guesses, 'id', `${singular(this.noun)}id`, 'uuid'].map(foldName)
    if (memory.open(this.path)) for (const fields of this.#samples()) this.#addSample(this.withKnownValues(fields))
  }

  /** The fields of a record that may be its id, the likeliest first. */
  idFields(fields: Fields): string[] {
    const scalars = Object.keys(fields).filter((field) => isScalar(fields[field]))
    return [...new Set(this.#idNames.flatMap((name) => scalars.filter((field) => foldName(field) === name)))]
  }

  /** Without an id, all of them. */
  living(id?: string): StoredRecord[] {
    const { memory } = this.#world
    const records = id === undefined ? this.#keepOwn(memory.all(this.noun)) : this.#findAll(id)
    return records.filter((record) => !record.isDeleted && !memory.isOrphan(record.collection))
  }

  /** Also a deleted one. */
  find(id: string): StoredRecord | undefined {
    const hasId = ({ fields }: StoredRecord): boolean =>
      this.idFields(fields).some((field) => `${fields[field]}` === id)
    return this.#findAll(id).at(-1) ?? this.#keepOwn(this.#world.memory.holding(this.noun, id)).findLast(hasId)
  }

  add(id: string, fields: Fields): StoredRecord {
    return this.#world.memory.add(this.noun, this.path, id, fields)
  }

  /** The fields, with this id in its place. */
  withId(fields: Fields, id: unknown): Fields {
    const [field = 'id'] = this.idFields(fields)
    return { ...fields, [field]: id }
  }

  /** The fields with new ids, except those that `given` has. An id suits both its field and the path's parameter. */
  identified(fields: Fields, given: Fields, schema: Schema): { id: string; fields: Fields } {
    const { ir, memory, replies } = this.#world
    const { noun, idParam } = this
    const [main = 'id'] = this.idFields(fields)
    const renewed = { ...fields }
    const others = memory.all(noun)
    for (const field of new Set([main, ...('id' in fields ? ['id'] : [])])) {
      if (own(given, field) != null) continue
      const parts = [schemaAt(schema, [field], ir.schemas), ...(field === main && idParam ? [idParam.schema] : [])].map(
        (part) => resolve(part, ir.schemas),
      )
      const isTaken = (id: string): boolean =>
        memory
          .holding(noun, id)
          .some((record) => `${record.fields[field]}` === id || (field === main && record.id === id))
      const old = fields[field]
      const isNumber =
        typeof old === 'number' ||
        typeof old === 'bigint' ||
        (old == null && parts.every(({ type }) => type !== 'string'))
      const isUuid = /^[\da-f]{8}-[\da-f-]{27}$/i.test(`${old}`)
      const rules = parts.map(({ type: _, examples: __, default: ___, ...rest }) => rest)
      const wanted: Schema = {
        allOf: [...rules, { type: isNumber ? 'integer' : 'string', ...(isUuid && { format: 'uuid' }) }],
      }
      const isDigits = isNumber || parts.some(({ type }) => type === 'integer')
      for (let variant = others.length; variant < others.length + MAX_ID_ATTEMPTS; variant++) {
        const id = replies.sampler.sample(
          isDigits && !isNumber ? { type: 'integer' } : wanted,
          variant,
          field === 'id' ? noun.replace(/\W/g, '') : field,
        )
        renewed[field] = id
        if (!isTaken(`${id}`)) break
      }
    }
    return { id: `${renewed[main]}`, fields: renewed }
  }

  /** Where only a list's filter says what a field may be, a made-up value takes its default, so that the filter finds it. */
  withKnownValues(sample: Fields): Fields {
    const known = (this.list?.endpoint.params ?? []).flatMap(({ name, schema }) => {
      const { enum: values = [], default: usual } = resolve(schema, this.#world.ir.schemas)
      const value = [usual, ...values].find((each) => each !== 'all' && values.includes(each))
      return value !== undefined && PLACEHOLDER.test(`${own(sample, name)}`) ? [[name, value]] : []
    })
    return { ...sample, ...Object.fromEntries(known) }
  }

  /** What was put under `/projects/1/tasks` is among `/tasks` too. */
  #keepOwn(records: StoredRecord[]): StoredRecord[] {
    const { noun, path } = this
    const parent = path.endsWith(`/${noun}`) ? path.slice(0, -noun.length) : `${path}/`
    return records.filter(
      ({ collection, isSample }) => collection === path || (!isSample && collection.startsWith(parent)),
    )
  }

  #findAll(id: string): StoredRecord[] {
    return this.#keepOwn(this.#world.memory.holding(this.noun, id)).filter((record) => record.id === id)
  }

  #samples(): Fields[] {
    const { ir, replies } = this.#world
    const { list, read } = this
    const declared = list?.many && usualResponse(list.endpoint).declared
    if (!declared) return []
    const keys = list.wrapper ?? []
    const shown = valueAt(replies.bodyOf(declared), keys)
    const written = Array.isArray(shown) ? shown.filter(isRecord) : []
    if (replies.hasExample(declared) || written.length !== 1) return written
    const { items = {} } = shapeOf(schemaAt(declared.schema, keys, ir.schemas), ir.schemas)
    const madeUp = Array.from({ length: MADE_UP_RECORDS - 1 }, (_, at) => replies.sampler.sample(items, at + 1))
    const single = read && usualResponse(read.endpoint).declared
    const example = single && replies.hasExample(single) ? sampleRecord(this.#world, read).fields : {}
    return [{ ...written[0], ...example }, ...madeUp.filter(isRecord)]
  }

  #addSample(sample: Fields): void {
    const [main] = this.idFields(sample)
    const isTaken = main === undefined || this.#findAll(`${sample[main]}`).length > 0
    const { id, fields } = this.identified(sample, isTaken ? {} : sample, {})
    this.add(id, main === undefined ? sample : fields).isSample = true
  }
}
