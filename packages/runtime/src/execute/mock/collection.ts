// The things at one collection's path: the document's samples at first, and then what callers make of them.
import { type Endpoint, type Ir, resolve, type Schema, shapeOf } from '@x-cli/ir'
import { isRecord, own, valueAt } from '@x-cli/util'
import { pagingOf, positionFields } from '../../discovery/paging/arguments.js'
import type { Memory, Thing } from './memory.js'
import { type Fields, listKeys, thingKeys } from './payload.js'
import { type Replies, usualResponse } from './replies.js'
import { idFields, type Resource } from './resources.js'

const MADE_UP_THINGS = 2
const PLACEHOLDER = /^\w+-\d+$/
const MOST_ID_ATTEMPTS = 100

export interface World {
  ir: Ir
  replies: Replies
  memory: Memory
}

export const schemaAt = ({ schemas }: Ir, schema: Schema | null | undefined, keys: string[]): Schema =>
  keys.reduce((outer: Schema, key) => shapeOf(outer, schemas).properties.get(key) ?? {}, schema ?? {})

/** The keys to the list in an operation's reply, if it gives one. */
export function listKeysOf(
  { ir, replies }: World,
  endpoint: Endpoint,
  { noun, idParam, list }: Resource,
): string[] | undefined {
  const { declared } = usualResponse(endpoint)
  if (!declared) return undefined
  const paging = pagingOf(ir, endpoint)
  const isExpected = positionFields(paging).length > 0 || (idParam !== undefined && endpoint === list)
  const found = [replies.bodyOf(declared), replies.sampleOf(declared)].map((body) => listKeys(body, noun, isExpected))
  return paging.rule.items?.split('.') ?? found[0] ?? found[1]
}

/** The one thing in an operation's usual reply. */
export function thingIn(
  { ir, replies }: World,
  endpoint: Endpoint | undefined,
  noun: string,
): { fields: Fields; schema: Schema } {
  const declared = endpoint && usualResponse(endpoint).declared
  const body = declared && replies.bodyOf(declared)
  const keys = thingKeys(body, noun)
  const fields = valueAt(body, keys)
  return { fields: isRecord(fields) ? fields : {}, schema: schemaAt(ir, declared?.schema, keys) }
}

export class Collection {
  readonly path: string
  readonly #world: World
  readonly #resource: Resource

  constructor(world: World, resource: Resource, path: string) {
    this.path = path
    this.#world = world
    this.#resource = resource
    if (world.memory.open(path)) for (const fields of this.#samples()) this.#addSample(this.withKnownValues(fields))
  }

  living(): Thing[] {
    const { memory } = this.#world
    return this.#all().filter((thing) => !thing.isDeleted && !memory.isOrphan(thing.collection))
  }

  /** Also a deleted one. */
  find(id: string): Thing | undefined {
    const things = this.#all()
    const hasId = ({ fields }: Thing): boolean =>
      idFields(fields, this.#resource).some((field) => `${fields[field]}` === id)
    return things.findLast((thing) => thing.id === id) ?? things.findLast(hasId)
  }

  add(id: string, fields: Fields): Thing {
    return this.#world.memory.add(this.#resource.noun, { collection: this.path, id, fields })
  }

  /** The fields, with this id in its place. */
  withId(fields: Fields, id: unknown): Fields {
    const [field = 'id'] = idFields(fields, this.#resource)
    return { ...fields, [field]: id }
  }

  /** The fields with new ids, except those that `given` has. An id suits both its field and the path's parameter. */
  identified(fields: Fields, given: Fields, schema: Schema): { id: string; fields: Fields } {
    const { ir, memory, replies } = this.#world
    const { noun, idParam } = this.#resource
    const [main = 'id'] = idFields(fields, this.#resource)
    const renewed = { ...fields }
    const others = memory.all(noun)
    for (const field of new Set([main, ...('id' in fields ? ['id'] : [])])) {
      if (own(given, field) != null) continue
      const parts = [schemaAt(ir, schema, [field]), ...(field === main && idParam ? [idParam.schema] : [])].map(
        (part) => resolve(part, ir.schemas),
      )
      const taken = new Set(
        others.flatMap((thing) => [`${thing.fields[field]}`, ...(field === main ? [thing.id] : [])]),
      )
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
      for (let variant = others.length; variant < others.length + MOST_ID_ATTEMPTS; variant++) {
        const id = replies.sampler.sample(
          isDigits && !isNumber ? { type: 'integer' } : wanted,
          variant,
          field === 'id' ? noun.replace(/\W/g, '') : field,
        )
        renewed[field] = id
        if (!taken.has(`${id}`)) break
      }
    }
    return { id: `${renewed[main]}`, fields: renewed }
  }

  /** Where only a list's filter says what a field may be, a made-up value takes its default, so that the filter finds it. */
  withKnownValues(sample: Fields): Fields {
    const known = (this.#resource.list?.params ?? []).flatMap(({ name, schema }) => {
      const { enum: values = [], default: usual } = resolve(schema, this.#world.ir.schemas)
      const value = [usual, ...values].find((each) => each !== 'all' && values.includes(each))
      return value !== undefined && PLACEHOLDER.test(`${own(sample, name)}`) ? [[name, value]] : []
    })
    return { ...sample, ...Object.fromEntries(known) }
  }

  #all(): Thing[] {
    return this.#world.memory.in(this.#resource.noun, this.path)
  }

  #samples(): Fields[] {
    const { ir, replies } = this.#world
    const { list, read, noun } = this.#resource
    const keys = list && listKeysOf(this.#world, list, this.#resource)
    const declared = list && usualResponse(list).declared
    if (!keys || !declared) return []
    const shown = valueAt(replies.bodyOf(declared), keys)
    const written = Array.isArray(shown) ? shown.filter(isRecord) : []
    if (replies.hasExample(declared) || written.length !== 1) return written
    const { items = {} } = shapeOf(schemaAt(ir, declared.schema, keys), ir.schemas)
    const madeUp = Array.from({ length: MADE_UP_THINGS - 1 }, (_, at) => replies.sampler.sample(items, at + 1))
    const single = read && usualResponse(read).declared
    const example = single && replies.hasExample(single) ? thingIn(this.#world, read, noun).fields : {}
    return [{ ...written[0], ...example }, ...madeUp.filter(isRecord)]
  }

  #addSample(sample: Fields): void {
    const [main] = idFields(sample, this.#resource)
    const isTaken = main === undefined || this.#all().some((thing) => thing.id === `${sample[main]}`)
    const { id, fields } = this.identified(sample, isTaken ? {} : sample, {})
    this.add(id, main === undefined ? sample : fields).isSample = true
  }
}
