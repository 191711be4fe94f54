// Carries out a valid call on what the mock remembers.
import { BODY_ARG, foldName, idNameOf, resolve } from '@x-cli/ir'
import { isRecord, own, valueAt } from '@x-cli/util'
import { Collection, listKeysOf, schemaAt, thingIn, type World } from './collection.js'
import { filtered, pageHeaders, pageOf, withPageFacts } from './pages.js'
import { type Fields, thingKeys, withValueAt } from './payload.js'
import type { Answer } from './replies.js'
import type { Call } from './request.js'
import { idFields, type Role, rolesOf } from './resources.js'
import { type Sent, sentIn } from './sent.js'

export const act = (world: World, call: Call, usual: Answer): Answer => new Action(world, call, usual).run()

class Action {
  readonly #world: World
  readonly #call: Call
  /** What the document alone would answer. */
  readonly #usual: Answer
  readonly #role: Role
  readonly #things: Collection
  readonly #sent: Sent

  constructor(world: World, call: Call, usual: Answer) {
    this.#world = world
    this.#call = call
    this.#usual = usual
    this.#role = rolesOf(world.ir).get(call.endpoint) as Role
    this.#sent = sentIn(call, this.#role, world.ir)
    const names = this.#role.steps.map(({ key, param }) =>
      param ? encodeURIComponent(`${call.args[param.arg]}`) : key,
    )
    this.#things = new Collection(world, this.#role.resource, `/${names.join('/')}`)
  }

  run(): Answer {
    const { action, resource, idParam, hasVerb } = this.#role
    const { endpoint, args } = this.#call
    if (this.#world.memory.isOrphan(this.#things.path)) return this.#refuse(404, 'What this belongs to was deleted.')
    const keys = action === 'read' ? listKeysOf(this.#world, endpoint, resource) : undefined
    if (idParam) return keys?.length === 0 ? this.#list(keys, this.#samplesAt(keys)) : this.#onOne(args[idParam.arg])
    if (keys) return this.#list(keys, this.#listed(keys))
    const hasMany = hasVerb || resource.idParam || (resource.list && listKeysOf(this.#world, resource.list, resource))
    if (!hasMany) return this.#onSingle()
    if (action === 'create') return this.#create()
    const answers = this.#idsGiven().map((id) => this.#onOne(id))
    return answers.find(({ status }) => status === 404) ?? answers[0] ?? this.#usual
  }

  #samplesAt(keys: string[]): unknown[] {
    return [valueAt(this.#usual.body, keys) ?? []].flat()
  }

  /** A list of plain values, or of another kind than the collection's, stays as the document has it. */
  #listed(keys: string[]): unknown[] {
    const samples = this.#samplesAt(keys)
    const [first = {}] = samples
    if (!isRecord(first)) return samples
    const things = this.#things.living().map(({ fields, isSample }) => (isSample ? fields : { ...first, ...fields }))
    return this.#role.resource.list ? things : [...samples, ...things]
  }

  #list(keys: string[], all: unknown[]): Answer {
    const { ir, replies } = this.#world
    const { declared, body } = this.#usual
    const page = pageOf(
      ir,
      this.#call,
      filtered(ir, this.#call, all),
      resolve(schemaAt(ir, declared?.schema, keys), ir.schemas).maxItems,
    )
    const framed = withPageFacts(ir, this.#call, page, body, declared && replies.sampleOf(declared))
    const listed = replies.conform(declared, withValueAt(framed, keys, page.items))
    return { ...this.#usual, body: listed, headers: pageHeaders(page, declared?.headers) }
  }

  #create(): Answer {
    const { resource } = this.#role
    const { endpoint, args, url } = this.#call
    const [read, reply] = [
      thingIn(this.#world, resource.read, resource.noun),
      thingIn(this.#world, endpoint, resource.noun),
    ]
    const isBatch = Array.isArray(args[BODY_ARG])
    const made: Fields[] = []
    let location = ''
    for (const given of isBatch ? (args[BODY_ARG] as unknown[]).filter(isRecord) : [this.#sent.fields]) {
      const whole = {
        ...this.#things.withKnownValues({ ...read.fields, ...reply.fields }),
        ...this.#sent.omitted,
        ...given,
      }
      const { id, fields } = this.#things.identified(whole, given, { allOf: [reply.schema, read.schema] })
      const twin = this.#things.living().find((thing) => thing.id === id)
      if (twin && !twin.isSample && endpoint.responses.some(({ status }) => status === 409))
        return this.#refuse(409, `${id} exists already.`)
      const thing = twin ? Object.assign(twin, { fields }) : this.#things.add(id, fields)
      this.#world.memory.setDeleted(thing, false)
      made.push(fields)
      location = `${url.pathname.replace(/\/$/, '')}/${encodeURIComponent(id)}`
    }
    if (isBatch && Array.isArray(this.#usual.body))
      return { ...this.#usual, body: this.#world.replies.conform(this.#usual.declared, made) }
    return {
      ...this.#show(made.at(-1) ?? {}),
      ...(resource.idParam && !this.#role.hasVerb && { headers: { location } }),
    }
  }

  /** An id that the mock has not met is taken to exist, so that any example can be tried. */
  #onOne(id: unknown): Answer {
    const { action, resource } = this.#role
    const { endpoint } = this.#call
    const found = this.#things.find(`${id}`)
    const mayCreate = action === 'replace' && endpoint.responses.some(({ status }) => status === 201)
    if (found?.isDeleted && !mayCreate) return this.#refuse(404, `${id} was deleted.`)
    const sample = {
      ...thingIn(this.#world, resource.read, resource.noun).fields,
      ...thingIn(this.#world, endpoint, resource.noun).fields,
    }
    const old = found?.fields ?? this.#things.withId(sample, id)
    if (action === 'read') {
      const isTheExample =
        (!found || found.isSample) &&
        this.#hasExample() &&
        idFields(sample, resource).some((field) => `${sample[field]}` === `${id}`)
      return isTheExample ? this.#usual : this.#show(old, found?.id ?? id)
    }
    const thing = found ?? this.#things.add(`${id}`, old)
    this.#world.memory.setDeleted(thing, action === 'delete')
    if (action === 'delete') return this.#show(old, thing.id)
    const ids = idFields(old, resource).filter((field) => field === 'id' || `${old[field]}` === thing.id)
    const kept = ids
      .filter((field) => field === 'id' || own(this.#sent.fields, field) == null)
      .map((field) => [field, old[field]])
    thing.fields = { ...this.#sent.appliedTo(old), ...Object.fromEntries(kept) }
    return this.#show(thing.fields, thing.id)
  }

  #onSingle(): Answer {
    const { action, resource } = this.#role
    const { singles } = this.#world.memory
    const { path } = this.#things
    const stored = singles.get(path)
    if (action === 'read' && stored === null) return this.#refuse(404, 'It was deleted.')
    if (action === 'read') return stored ? this.#show(stored) : this.#usual
    // With nothing to read it back, a POST is a command, and its example says best what it answers.
    if (action === 'create' && !resource.list && this.#hasExample()) return this.#usual
    const fields =
      action === 'delete'
        ? null
        : this.#sent.appliedTo(stored ?? thingIn(this.#world, resource.list, resource.noun).fields)
    if (resource.list) singles.set(path, fields)
    return fields ? this.#show(fields) : this.#usual
  }

  /** The ids in the query or the body, as in `PUT /pets {id}` and `POST /pets/delete {ids}`. */
  #idsGiven(): unknown[] {
    const { [BODY_ARG]: body, ...params } = this.#call.args
    const given = { ...params, ...(isRecord(body) && body) }
    const [list] = Object.keys(given).filter(
      (key) => Array.isArray(given[key]) && /ids?$/.test(foldName(key)) && idNameOf(key).entity === '',
    )
    const [field = list] = idFields(given, this.#role.resource)
    return field === undefined ? [] : [given[field]].flat()
  }

  #hasExample(): boolean {
    const { declared } = this.#usual
    return !!declared && this.#world.replies.hasExample(declared)
  }

  /** The usual reply with this thing in it. Some envelopes have the id beside the thing. */
  #show(fields: Fields, id = this.#idOf(fields)): Answer {
    const { declared, body } = this.#usual
    const keys = thingKeys(body, this.#role.resource.noun)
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
    return fields[idFields(fields, this.#role.resource)[0] ?? 'id']
  }

  #refuse(status: number, reason: string): Answer {
    return this.#world.replies.refusal(this.#call.endpoint, status, reason)
  }
}
