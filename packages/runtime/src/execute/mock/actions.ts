// Carries out a valid call on what the mock remembers.
import { BODY_ARG, MOCK_IGNORED_HEADER, type Role, resolve, schemaAt, shapeOf } from '@x-cli/ir'
import { isRecord, own, valueAt, withValueAt } from '@x-cli/util'
import { Collection, recordKeys, sampleRecord, type World } from './collection.js'
import { applyFilters, type Filter, listFilters } from './filters.js'
import type { Fields } from './memory.js'
import { pageHeaders, pageOf, withPageFacts } from './pages.js'
import type { Answer } from './replies.js'
import type { Call } from './request.js'
import { readSent, type Sent } from './sent.js'

export const act = (world: World, call: Call, usual: Answer): Answer => new Action(world, call, usual).run()

class Action {
  readonly #world: World
  readonly #call: Call
  /** What the document alone would answer. */
  readonly #usual: Answer
  readonly #role: Role
  readonly #collection: Collection
  readonly #sent: Sent
  /** The filters that have not been applied. */
  #filters: Filter[]

  constructor(world: World, call: Call, usual: Answer) {
    this.#world = world
    this.#call = call
    this.#usual = usual
    this.#role = call.role
    this.#filters = listFilters(call, world.ir)
    this.#collection = new Collection(world, call)
    const { noun, read } = this.#collection
    this.#sent = readSent(call, [noun, ...(call.role.wrapper ?? []), ...(read?.wrapper ?? [])], world.ir)
  }

  run(): Answer {
    const answer = this.#answer()
    const ignored = this.#filters.map(({ name }) => encodeURIComponent(name.replace(/\p{Cs}/gu, ''))).join(', ')
    return ignored ? { ...answer, headers: { ...answer.headers, [MOCK_IGNORED_HEADER]: ignored } } : answer
  }

  #answer(): Answer {
    const { action, resource, id_arg, wrapper = [], many } = this.#role
    if (this.#world.memory.isOrphan(this.#collection.path)) return this.#refuse(404, 'The parent record was deleted.')
    // A list that has no members of its own, such as a repository's topics, is set as a whole.
    const isWhole = !resource.operations.some((each) => each.id_arg || each.action === 'create')
    const stored = this.#world.memory.singles.get(this.#collection.path)
    if (action === 'list' && stored && !this.#collection.read) return this.#show(stored)
    if (action === 'list') return many ? this.#list(wrapper, this.#listed(wrapper)) : this.#usual
    if (isWhole) return this.#onSingle(stored)
    if (action === 'create') return this.#create()
    const ids = [valueAt(this.#call.args, id_arg ?? [BODY_ARG, 'id']) ?? []].flat()
    const answers = ids.map((id) => this.#onOne(id))
    return answers.find(({ status }) => status === 404) ?? answers[0] ?? this.#usual
  }

  /** A list of plain values stays as the document has it. */
  #listed(keys: string[]): unknown[] {
    const samples = [valueAt(this.#usual.body, keys) ?? []].flat()
    const [first = {}] = samples
    if (!isRecord(first)) return samples
    return this.#collection.living().map(({ fields, isSample }) => (isSample ? fields : { ...first, ...fields }))
  }

  #list(keys: string[], all: unknown[]): Answer {
    const { ir, replies } = this.#world
    const { declared, body } = this.#usual
    const list = schemaAt(declared?.schema, keys, ir.schemas)
    const { items: item = {} } = shapeOf(list, ir.schemas)
    const sample = declared && replies.sampleOf(declared)
    // A filter must see the values that the reply will show, and a required field that is missing is made up.
    const shown = this.#filters.length > 0 ? all.map((each) => replies.sampler.conform(item, each)) : all
    const { items, ignored } = applyFilters(this.#filters, shown, [valueAt(sample, keys)].flat()[0])
    this.#filters = ignored
    const page = pageOf(this.#call, items, resolve(list, ir.schemas).maxItems)
    const framed = withPageFacts(this.#role, page, body, sample)
    const listed = replies.conform(declared, withValueAt(framed, keys, page.items))
    return { ...this.#usual, body: listed, headers: pageHeaders(page, declared?.headers) }
  }

  #create(): Answer {
    const { endpoint } = this.#role
    const { args, url } = this.#call
    const [read, reply] = [sampleRecord(this.#world, this.#collection.read), sampleRecord(this.#world, this.#role)]
    const isBatch = Array.isArray(args[BODY_ARG])
    const made: Fields[] = []
    let location = ''
    for (const given of isBatch ? (args[BODY_ARG] as unknown[]).filter(isRecord) : [this.#sent.fields]) {
      const whole = {
        ...this.#collection.withKnownValues({ ...read.fields, ...reply.fields }),
        ...this.#sent.omitted,
        ...given,
      }
      const { id, fields } = this.#collection.identified(whole, given, { allOf: [reply.schema, read.schema] })
      const [duplicate] = this.#collection.living(id)
      if (duplicate && !duplicate.isSample && endpoint.responses.some(({ status }) => status === 409))
        return this.#refuse(409, `${id} exists already.`)
      if (duplicate) this.#world.memory.setFields(this.#collection.noun, duplicate, fields)
      const record = duplicate ?? this.#collection.add(id, fields)
      this.#world.memory.setDeleted(record, false)
      made.push(fields)
      location = `${url.pathname.replace(/\/$/, '')}/${encodeURIComponent(id)}`
    }
    if (isBatch && Array.isArray(this.#usual.body))
      return { ...this.#usual, body: this.#world.replies.conform(this.#usual.declared, made) }
    const isAtCollection = this.#collection.idParam && url.pathname.replace(/\/$/, '').endsWith(this.#collection.path)
    return { ...this.#show(made.at(-1) ?? {}), ...(isAtCollection && { headers: { location } }) }
  }

  /** An id that the mock has not met is taken to exist, so that any example can be tried. */
  #onOne(id: unknown): Answer {
    const { action, endpoint } = this.#role
    const found = this.#collection.find(`${id}`)
    const mayCreate = action === 'replace' && endpoint.responses.some(({ status }) => status === 201)
    if (found?.isDeleted && !mayCreate) return this.#refuse(404, `${id} was deleted.`)
    const sample = {
      ...sampleRecord(this.#world, this.#collection.read).fields,
      ...sampleRecord(this.#world, this.#role).fields,
    }
    const old = found?.fields ?? this.#collection.withId(sample, id)
    if (action === 'read') {
      const isTheExample =
        (!found || found.isSample) &&
        this.#hasExample() &&
        this.#collection.idFields(sample).some((field) => `${sample[field]}` === `${id}`)
      return isTheExample ? this.#usual : this.#show(old, found?.id ?? id)
    }
    const record = found ?? this.#collection.add(`${id}`, old)
    this.#world.memory.setDeleted(record, action === 'delete')
    if (action === 'delete') return this.#show(old, record.id)
    const ids = this.#collection.idFields(old).filter((field) => field === 'id' || `${old[field]}` === record.id)
    const kept = ids
      .filter((field) => field === 'id' || own(this.#sent.fields, field) == null)
      .map((field) => [field, old[field]])
    const fields = { ...this.#sent.appliedTo(old), ...Object.fromEntries(kept) }
    this.#world.memory.setFields(this.#collection.noun, record, fields)
    return this.#show(fields, record.id)
  }

  #onSingle(stored: Fields | null | undefined): Answer {
    const { action } = this.#role
    const { path, list } = this.#collection
    const setsList = own(this.#sent.fields, list?.wrapper?.[0] ?? '') !== undefined
    const read = this.#collection.read ?? (setsList ? list : undefined)
    if (action === 'read' && stored === null) return this.#refuse(404, 'It was deleted.')
    if (action === 'read') return stored ? this.#show(stored) : this.#usual
    // With nothing to read it back, a POST is a command, and its example says best what it answers.
    if (action === 'run' && this.#hasExample()) return this.#usual
    const fields = action === 'delete' ? null : this.#sent.appliedTo(stored ?? sampleRecord(this.#world, read).fields)
    if (read) this.#world.memory.singles.set(path, fields)
    return fields ? this.#show(fields) : this.#usual
  }

  #hasExample(): boolean {
    const { declared } = this.#usual
    return !!declared && this.#world.replies.hasExample(declared)
  }

  /** The usual reply with this record in it. Some envelopes have the id beside the record. */
  #show(fields: Fields, id = this.#idOf(fields)): Answer {
    const { declared, body } = this.#usual
    const keys = recordKeys(this.#role)
    if (!isRecord(body)) return this.#usual
    const framed = keys.length > 0 && 'id' in body ? { ...body, id: id ?? body.id } : body
    const shown = withValueAt(framed, keys, { ...(valueAt(body, keys) as Fields), ...fields })
    // A reply such as `{code, data: 7}` gives the new id alone.
    const isIdAlone =
      keys.length === 0 &&
      this.#role.action === 'create' &&
      !('id' in body) &&
      /^(number|string)$/.test(typeof body.data)
    return {
      ...this.#usual,
      body: this.#world.replies.conform(
        declared,
        isIdAlone && id !== undefined && !('data' in this.#sent.fields) ? { ...body, data: id } : shown,
      ),
    }
  }

  #idOf(fields: Fields): unknown {
    return fields[this.#collection.idFields(fields)[0] ?? 'id']
  }

  #refuse(status: number, reason: string): Answer {
    return this.#world.replies.refusal(this.#role.endpoint, status, reason)
  }
}
