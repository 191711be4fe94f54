// The arguments of a read: ids from the replies so far, and the rest from the document.
import { exampleArguments } from '@x-cli/compiler'
import {
  EACH_ITEM,
  type Endpoint,
  findRole,
  foldName,
  type Ir,
  idNameOf,
  listEnumValues,
  type Param,
  resolve,
  shapeOf,
  singular,
  stepsOf,
  WRAPPERS,
  wordsOf,
} from '@x-cli/ir'
import { type Arguments, type Outcome, readPage } from '@x-cli/runtime'
import { isRecord, own, splitPointer, valueAt } from '@x-cli/util'

/** A successful reply, with the records that it holds. */
interface Source {
  endpoint: Endpoint
  reply: Outcome
  isList: boolean
  records: Arguments[]
}

/** A made-up address would have the backend call it. */
const ADDRESS = /(url|uri|host(name)?|domain|address|endpoint|server|callback|email)s?$/i

const isId = (value: unknown): boolean => ['string', 'number', 'bigint'].includes(typeof value) && value !== ''

/** The first, the last and one between come first, since neighbours are often alike. */
const spread = <Item>(items: Item[]): Item[] =>
  [...new Set([0, items.length - 1, items.length >> 1, 1, 2])].flatMap((at) => items.slice(at, at + 1))

const listPathParams = (endpoint: Endpoint): Param[] => stepsOf(endpoint).flatMap(({ param }) => param ?? [])

/** The path before a placeholder, or all of it, with the placeholders unnamed. */
function routeBefore(endpoint: Endpoint, param?: Param): string {
  const steps = stepsOf(endpoint)
  const before = param
    ? steps.slice(
        0,
        steps.findIndex((step) => step.param === param),
      )
    : steps
  return [endpoint.api, ...before.map((step) => (step.param ? '{}' : step.key)), ''].join('/')
}

const readField = (record: Arguments, names: string[]): unknown =>
  names.map((name) => record[Object.keys(record).find((key) => foldName(key) === foldName(name)) ?? '']).find(isId)

function listAt(value: unknown, [key, ...rest]: string[]): unknown[] {
  if (key === undefined) return [value]
  if (key !== EACH_ITEM) return listAt(valueAt(value, [key]), rest)
  return Array.isArray(value) ? spread(value).flatMap((item) => listAt(item, rest)) : []
}

export class ArgumentFinder {
  readonly #ir: Ir
  readonly #sources: Source[] = []

  constructor(ir: Ir) {
    this.#ir = ir
  }

  learn(endpoint: Endpoint, reply: Outcome): void {
    const { list } = readPage(this.#ir, endpoint, reply.arguments, reply)
    const { body } = reply
    const wrapped = WRAPPERS.sure.map((key) => valueAt(body, [key]))
    // A listing of names or ids has no records.
    const items = spread(list?.items ?? []).map((item) => (isId(item) ? { id: item } : item))
    const isList = findRole(this.#ir, endpoint).action === 'list' || Boolean(list && !endpoint.path.endsWith('}'))
    const records = (isList ? items : [...items.filter((_, at) => isRecord(list?.items[at])), ...wrapped, body]).filter(
      isRecord,
    )
    this.#sources.push({ endpoint, reply, isList, records })
  }

  /** Each way to call it, the likeliest first. */
  *listCalls(endpoint: Endpoint): Generator<Arguments> {
    const others = this.#listOthers(endpoint).map((param) => [param.arg, this.#findOther(endpoint, param)] as const)
    if (others.some(([, value]) => value === undefined)) return
    const { body } = exampleArguments(this.#ir, endpoint)
    const rest = { ...(body !== undefined && { body }), ...Object.fromEntries(others) }
    const params = listPathParams(endpoint)
    for (const values of this.#listPaths(endpoint, params))
      yield { ...rest, ...Object.fromEntries(params.map(({ arg }, at) => [arg, values[at]])) }
  }

  /** The name of the first argument for which no value is known. */
  findMissing(endpoint: Endpoint): string | undefined {
    const params = listPathParams(endpoint)
    const inPath = params.find((_, at) => this.#listPaths(endpoint, params.slice(0, at + 1)).next().done)
    return (inPath ?? this.#listOthers(endpoint).find((param) => this.#findOther(endpoint, param) === undefined))?.name
  }

  #listOthers(endpoint: Endpoint): Param[] {
    const [idArg] = findRole(this.#ir, endpoint).id_arg ?? []
    const isNeeded = ({ arg, required }: Param): boolean => required || (arg === idArg && /^ids?$/i.test(arg))
    return endpoint.params.filter((param) => param.location !== 'path' && isNeeded(param))
  }

  #findOther(endpoint: Endpoint, param: Param): unknown {
    const { resource, id_arg } = findRole(this.#ir, endpoint)
    const siblings = this.#sources.filter((source) =>
      resource.operations.some(({ tool }) => tool === source.endpoint.id),
    )
    const ownIds = id_arg?.[0] === param.arg ? siblings.flatMap((source) => this.#listIds(source, endpoint, param)) : []
    const [value] = ownIds.length > 0 ? ownIds : this.#listLoose(endpoint, param)
    if (value !== undefined) return value
    const isOpen = !idNameOf(param.name).key && !ADDRESS.test(param.name) && param.location !== 'header'
    return isOpen ? exampleArguments(this.#ir, endpoint)[param.arg] : undefined
  }

  /** Values for the first placeholders of a path. Those of one list belong together, as a comment does to its issue. */
  *#listPaths(endpoint: Endpoint, params: Param[]): Generator<unknown[]> {
    const param = params.at(-1)
    if (!param) return yield []
    const route = routeBefore(endpoint, param)
    const readSent = ({ endpoint: called, reply }: Source): unknown[] =>
      listPathParams(called).map(({ arg }) => reply.arguments[arg])
    let isListed = false
    for (const source of this.#sources) {
      const sent = readSent(source)
      const { resource } = findRole(this.#ir, source.endpoint)
      if (!source.isList || sent.length !== params.length - 1) continue
      const collections = [routeBefore(source.endpoint), `${source.endpoint.api ?? ''}${resource.path}/`]
      // `/flows/name/{name}` finds a record of `/flows` by that field.
      const isByField =
        collections.includes(route.replace(/[^/]+\/$/, '')) && foldName(route).endsWith(`${foldName(param.name)}/`)
      const values = isByField ? source.records.map((record) => readField(record, [param.name])).filter(isId) : []
      const ids = collections.includes(route) ? this.#listIds(source, endpoint, param) : values
      isListed ||= ids.length > 0
      for (const id of ids) yield [...sent, id]
    }
    for (const source of this.#sources)
      if (routeBefore(source.endpoint).startsWith(`${route}{}/`)) yield readSent(source).slice(0, params.length)
    for (const source of this.#sources) {
      const columns = params.map((each) => this.#listRelated(source, endpoint, each))
      for (const at of columns[0]?.keys() ?? [])
        if (columns.every((column) => isId(column[at]))) yield columns.map((column) => column[at])
    }
    const loose = [...new Set(this.#listLoose(endpoint, param))].slice(0, 5)
    if (isListed || loose.length === 0) return
    for (const outer of this.#listPaths(endpoint, params.slice(0, -1)))
      for (const value of loose) yield [...outer, value]
  }

  /** The ids of a listing's own records. */
  #listIds(source: Source, endpoint: Endpoint, { name, arg }: Param): unknown[] {
    const { operations } = findRole(this.#ir, source.endpoint).resource
    const role = findRole(this.#ir, endpoint)
    const known = [...(role.id_arg?.[0] === arg ? [role] : []), ...operations].flatMap(({ id_field }) => id_field ?? [])
    const { key } = idNameOf(name)
    const names = [...new Set([...known, name, ...(key ? [key, 'id'] : ['id', 'name'])])]
    const columns = names.map((each) => source.records.map((record) => readField(record, [each])).filter(isId))
    // Flask-AppBuilder lists the ids beside the records.
    const beside = listAt(source.reply.body, ['ids', EACH_ITEM]).filter(isId)
    const [likeliest = [], other = []] = [...columns, beside].filter((column) => column.length > 0)
    return [...likeliest.slice(0, 3), ...other.slice(0, 1), ...likeliest.slice(3)]
  }

  #listRelated({ endpoint: called, reply }: Source, endpoint: Endpoint, { arg }: Param): unknown[] {
    const places = own(own(this.#ir.relates, called.id)?.find(({ id }) => id === endpoint.id)?.from, arg) ?? []
    const columns = places.map((place) => listAt(reply.body, place.startsWith('/') ? splitPointer(place) : [place]))
    return columns.find((column) => column.some(isId)) ?? []
  }

  /** Values that belong to no listing at this path: the document's own, and those of fields with a fitting name. */
  *#listLoose(endpoint: Endpoint, param: Param): Generator<unknown> {
    const { schemas } = this.#ir
    const schema = resolve(param.schema, schemas)
    const written = [
      param.example,
      schema.default,
      ...(schema.examples ?? []),
      ...(listEnumValues(schema, schemas) ?? []),
    ]
    const { entity, key } = idNameOf(param.name)
    const isAddress = ADDRESS.test(param.name)
    const isList = shapeOf(schema, schemas).types.has('array')
    const sources = isAddress ? [] : this.#sources.filter((source) => source.endpoint.api === endpoint.api)
    const found = sources.flatMap((source) => {
      const noun = wordsOf(source.endpoint.path.replace(/\{[^}]*\}/g, ''))
        .map(singular)
        .join(' ')
      const isNamed = entity !== '' && source.isList && ` ${noun}`.endsWith(` ${entity}`)
      const names = [...(entity ? [param.name] : []), ...(isNamed ? [key || 'name'] : [])]
      return [
        ...this.#listRelated(source, endpoint, param),
        ...source.records.map((record) => readField(record, names)),
      ]
    })
    yield* written.filter((value) => value != null && !isAddress).slice(0, 2)
    // A tree of files has no listing but its root, as in Jupyter.
    if (param.location === 'path' && /path$/i.test(param.name)) yield '/'
    for (const value of found.filter(isId)) yield isList ? [value] : value
  }
}
