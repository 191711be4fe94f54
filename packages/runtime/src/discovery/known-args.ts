import {
  type Endpoint,
  findRole,
  type Ir,
  MASKED,
  parsePointer,
  type Relation,
  type Schema,
  type Schemas,
  schemaAt,
  shapeOf,
  sharedSteps,
  stepsOf,
  type Tool,
} from '@x-cli/ir'
import { own, withValueAt } from '@x-cli/util'
import { lacksRecord, namedValues, valueInReply } from './reply-values.js'

/** How a page was asked for and shown, beyond the operation's own arguments. */
export interface Viewing {
  select?: unknown
  link?: unknown
  /** How many of the page's rows the caller has now seen, where the size limit cut the rest. */
  shown?: number
}

/** A finished call. */
export interface Call {
  tool: Tool
  /** Its flat arguments. */
  args: Record<string, unknown>
  status: number
  headers: Record<string, string>
  body: unknown
  viewing?: Viewing
}

/** The arguments of a relation's tool that a call gives, or nothing if the reply lacks what the relation is about. */
type KnownArgs = (call: Call) => Record<string, unknown> | undefined

/** One argument, or one field of the body, and where its value may be. */
interface Binding {
  /** The argument, and the fields within it. */
  path: string[]
  schema: Schema
  /** The caller's argument that means the same. */
  carried?: string
  paths: string[][]
  names: string[]
  /** Matches the value at the end of a `Location` header. */
  location?: RegExp
}

/** A longer value is no id, and would use up the relates' budget. */
const MAX_ID_LENGTH = 256

/** The arguments that a relation takes from a reply, each by its path, with where the reply may hold it. */
export function repliedArgs({ from = {}, nested_from = {} }: Relation): [path: string[], places: string[]][] {
  return [
    ...Object.entries(from).map(([key, places]): [string[], string[]] => [key.split(/\/(.*)/s, 2), places]),
    ...Object.entries(nested_from).map(([key, places]): [string[], string[]] => [parsePointer(key), places]),
  ]
}

export function knownArgs(ir: Ir, source: Tool, target: Tool, relation: Relation): KnownArgs {
  const [from, to] = [source, target].map((tool) => findRole(ir, tool)?.endpoint)
  const carried = carriedArgs(from, to)
  const replied = repliedArgs(relation)
  const bindingOf = (path: string[], places: string[] | undefined): Binding => ({
    path,
    schema: schemaAt(target.input, path, ir.schemas),
    carried: carried.get(path.join('/')),
    paths: places?.filter((place) => place.startsWith('/')).map((pointer) => parsePointer(pointer)) ?? [],
    names: places?.filter((place) => !place.startsWith('/')) ?? [],
    location: places && to && locationPattern(to, path.join('/')),
  })
  const bindings = [
    ...[...carried.keys()].map((arg) => bindingOf([arg], own(relation.from ?? {}, arg))),
    ...replied.filter(([path]) => !carried.has(path.join('/'))).map(([path, places]) => bindingOf(path, places)),
  ]
  return (call) => {
    let args: unknown = {}
    for (const binding of bindings) {
      const needsReply = call.status < 400 && binding.paths.length > 0 && !binding.carried
      if (needsReply && binding.paths.every((path) => lacksRecord(path, call.body))) return undefined
      const value = valueFor(binding, call, ir.schemas)
      if (value !== undefined) args = withValueAt(args, binding.path, value)
    }
    return args as Record<string, unknown>
  }
}

/** By the target's argument, the source's that holds the same place in the path. */
function carriedArgs(source?: Endpoint, target?: Endpoint): Map<string, string> {
  const carried = new Map<string, string>()
  if (!source || !target || source.api !== target.api) return carried
  const shared = stepsOf(target).slice(0, sharedSteps(source, target))
  for (const [index, { param }] of shared.entries()) {
    const given = stepsOf(source)[index]?.param
    if (param && given) carried.set(param.arg, given.arg)
  }
  return carried
}

function locationPattern(target: Endpoint, arg: string): RegExp | undefined {
  const steps = stepsOf(target)
  const at = steps.findIndex(({ param }) => param?.arg === arg)
  const collection = steps[at - 1]
  if (!collection || collection.param || steps[at + 1]?.param) return undefined
  return new RegExp(`(?:^|/)${collection.key.replace(/[^\w-]/g, '\\$&')}/([^/?#]+)/?(?:[?#]|$)`)
}

function valueFor(binding: Binding, call: Call, schemas: Schemas): unknown {
  const candidates = call.status < 400 ? valuesInReply(binding, call) : []
  if (binding.carried) candidates.push(own(call.args, binding.carried))
  for (const candidate of candidates) {
    const value = fitted(candidate, binding.schema, schemas)
    if (value !== undefined) return value
  }
  return undefined
}

function valuesInReply({ paths, names, location }: Binding, { args, body, headers, status }: Call): unknown[] {
  const values = paths.map((path) => valueInReply(path, body))
  if (names.length > 0) values.push(...namedValues(body, names))
  const created = status === 201 && headers.location && location?.exec(headers.location)?.[1]
  if (created && !created.includes('%')) values.push(created)
  // What is created with no reply goes by the name that it was given.
  if (status === 201 && !body)
    values.push(
      ...namedValues(
        args.body,
        names.filter((name) => !name.endsWith('id')),
      ),
    )
  return values
}

/** The value as the schema wants it, or nothing where it cannot be that id. */
function fitted(value: unknown, schema: Schema, schemas: Schemas): unknown {
  if (typeof value !== 'string' && typeof value !== 'number' && typeof value !== 'bigint') return undefined
  const text = String(value)
  if (text === '' || text.includes(MASKED) || text.length > MAX_ID_LENGTH) return undefined
  const { types, items } = shapeOf(schema, schemas)
  if (types.has('array') && !types.has('string')) {
    const item = fitted(value, { ...items, items: undefined }, schemas)
    return item === undefined ? undefined : [item]
  }
  if (schema.format === 'uuid' && !/^[\da-f-]{32,36}$/i.test(text)) return undefined
  const takesNumber = types.has('integer') || types.has('number')
  if (types.size === 0 || (typeof value !== 'string' && takesNumber)) return value
  if (types.has('string')) return text
  if (!takesNumber || !/^-?(0|[1-9]\d*)$/.test(text)) return undefined
  return Number.isSafeInteger(Number(text)) ? Number(text) : BigInt(text)
}
