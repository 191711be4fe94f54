// Which operations read the record that a tool acts on, and with which of its arguments.

import {
  type Availability,
  BODY_ARG,
  EACH_ITEM,
  type Endpoint,
  findRole,
  type Ir,
  idNameOf,
  isReadOnly,
  kindTraits,
  literalNoun,
  type PathStep,
  PER_REQUEST,
  type Role,
  shapeOf,
  stepsOf,
  type Tool,
} from '@x-cli/ir'
import { didYouMean, foldSpelling, memoize } from '@x-cli/util'
import { fieldPaths } from '../find-argument.js'
import { listNames } from '../match.js'
import { nameOf } from '../statement.js'
import { findPlaces } from './arguments.js'

type Bindings = Availability['args']

interface Place {
  path: string[]
  name: string
}

export interface Reader {
  role: Role
  args: Bindings
}

const listReads = memoize((ir: Ir): Role[] =>
  Object.values(ir.endpoints)
    .map((endpoint) => findRole(ir, endpoint))
    .filter(({ action, endpoint, many }) => action === 'read' && !many && endpoint.effect === 'read'),
)

/** The reads of the tool's own record. A parent's may have a field of the same name, so it counts only where it is named. */
export function findReaders(ir: Ir, tool: Tool): Reader[] {
  const { request } = kindTraits(tool)
  const lastId = request && stepsOf(request).findLast(({ isId }) => isId)?.param?.arg
  return listCandidates(ir, tool).filter(({ args }) => !lastId || args.some(({ from }) => from[0] === lastId))
}

/** The nearest first. A path says most, so names count only where it says nothing. */
function listCandidates(ir: Ir, tool: Tool): Reader[] {
  const { request } = kindTraits(tool)
  const reads = listReads(ir).filter(({ endpoint }) => !request || endpoint.api === request.api)
  const bindAll = (bind: (role: Role) => Bindings | undefined): Reader[] =>
    reads.flatMap((role) => {
      const own = bind(role)
      const args = own && completeArguments(ir, tool, role.endpoint, own)
      return args && findUnbound(role, args) === undefined ? { role, args } : []
    })
  const byPath = request ? bindAll((role) => bindByPath(findRole(ir, request), role)) : []
  if (byPath.length > 0) return byPath.sort((a, b) => stepsOf(b.role.endpoint).length - stepsOf(a.role.endpoint).length)
  const byName = bindAll((role) => bindByName(ir, tool, role, reads))
  // A tool that takes the ids of two kinds of record may be about either.
  return new Set(byName.map(({ role }) => role.resource)).size === 1 ? byName : []
}

/** The reader that the owner names, or why it cannot be one. */
export function findNamedReader(
  ir: Ir,
  tool: Tool,
  { read, args: stated = {} }: { read: string; args?: Record<string, string> },
): Reader[] | string {
  const endpoints = Object.values(ir.endpoints)
  const named = endpoints.filter((each) => listNames(each).includes(read))
  const endpoint = named.find(({ api }) => api === tool.api) ?? named[0]
  if (!endpoint) return `there is no operation "${read}".${didYouMean(read, endpoints.flatMap(listNames))}`
  if (!isReadOnly(endpoint)) return `"${read}" is not known only to read. If it does, give it the rule readOnly.`
  const role = findRole(ir, endpoint)
  const own: Bindings = []
  for (const pair of Object.entries(stated)) {
    const sides = [endpoint, tool].map((owner, side) => {
      const name = pair[side] as string
      const advice = (): string => didYouMean(name, fieldPaths(owner.input, ir.schemas, 2))
      return findPlaces(owner, name, ir.schemas)[0]?.path ?? `${nameOf(owner)} has no argument "${name}".${advice()}`
    })
    const fault = sides.find((side) => typeof side === 'string')
    if (fault) return fault
    own.push({ to: sides[0] as string[], from: sides[1] as string[] })
  }
  const inferred = own.length === 0 ? listCandidates(ir, tool).find((reader) => reader.role === role)?.args : undefined
  const args = inferred ?? completeArguments(ir, tool, endpoint, own, true)
  const unbound = findUnbound(role, args)
  return unbound === undefined ? [{ role, args }] : `say in "args" which argument gives "${unbound}" of "${read}".`
}

/** `/tickets/{id}` reads the record of `/tickets/{id}/resolve`, and `/order/get?id` that of `/order/update?id`. */
export function bindByPath(action: Role, read: Role): Bindings | undefined {
  const [own, steps] = [stepsOf(action.endpoint), stepsOf(read.endpoint)]
  const apart = steps.findIndex((step, at) => !isSameStep(step, own[at], steps[at - 1]))
  const shared = apart < 0 ? steps.length : apart
  const bindings = steps.slice(0, shared).flatMap(({ param }, at) => {
    const from = own[at]?.param
    return param && from ? { to: [param.arg], from: [from.arg] } : []
  })
  if (shared === steps.length && read.id_arg?.join() === (read.id_arg && steps.at(-1)?.param?.arg)) return bindings
  const isSameId = !action.id_field || !read.id_field || action.id_field === read.id_field
  if (action.resource !== read.resource || !action.id_arg || !read.id_arg || !isSameId) return undefined
  return [...bindings.filter(({ to }) => to.join() !== read.id_arg?.join()), { to: read.id_arg, from: action.id_arg }]
}

/** Laravel's `/tickets/{ticket}` takes what `/tickets/{id}` does. */
function isSameStep(one: PathStep, other: PathStep | undefined, collection: PathStep | undefined): boolean {
  const keys = ['{id}', `{${literalNoun(collection?.key ?? '')}}`]
  return one.key === other?.key || (keys.includes(one.key) && keys.includes(other?.key ?? ''))
}

/** A bare `id` names a ticket only under the path of tickets, or where there is no other record. */
function bindByName(ir: Ir, tool: Tool, read: Role, reads: Role[]): Bindings | undefined {
  const { resource } = read
  const isNear =
    kindTraits(tool).request?.path.startsWith(`${resource.path}/`) ?? reads.every((each) => each.resource === resource)
  const found = listIdBindings(listPlaces(ir, tool), read, isNear)
  return found.length === 1 ? found : undefined
}

/** The arguments, and the fields of a body, of its items or of a GraphQL `input`. Each has its folded, singular name. */
export function listPlaces({ schemas }: Ir, { input: { properties } }: Tool): Place[] {
  const fields = [BODY_ARG, 'input'].flatMap((arg) => {
    const shape = shapeOf(properties[arg] ?? {}, schemas)
    const [holder, { properties: inner }] = shape.items
      ? [[arg, EACH_ITEM], shapeOf(shape.items, schemas)]
      : [[arg], shape]
    return [...inner.keys()].map((field) => [...holder, field])
  })
  return [...Object.keys(properties).map((arg) => [arg]), ...fields].map((path) => ({
    path,
    name: foldSpelling(path.at(-1) ?? '').replace(/(?<=id)s$/, ''),
  }))
}

/** The places that name the read's record, as `ticketId` does. With `isNear`, a bare `id` counts too. */
export function listIdBindings(places: Place[], { id_arg, resource }: Role, isNear: boolean): Bindings {
  if (!id_arg) return []
  const name = id_arg.at(-1) ?? ''
  const { entity, key } = idNameOf(name)
  const noun = literalNoun(resource.path.slice(resource.path.lastIndexOf('/') + 1))
  const names = [noun + (key || 'id'), ...(entity || isNear ? [name] : []), ...(isNear ? [key] : [])].map(foldSpelling)
  return places.filter((place) => names.includes(place.name)).map(({ path }) => ({ to: id_arg, from: path }))
}

/** Adds the parameters that both take under one name, such as a tenant. The id is bound so only on the owner's word. */
export function completeArguments(ir: Ir, tool: Tool, read: Endpoint, own: Bindings, bindsId = false): Bindings {
  const idArg = findRole(ir, read).id_arg?.[0]
  const others = read.params.flatMap(({ arg, name }) => {
    const isBound = own.some(({ to }) => to[0] === arg) || (arg === idArg && !bindsId) || PER_REQUEST.test(name)
    const from = isBound ? undefined : findPlaces(tool, name, ir.schemas).find(({ path }) => path.length === 1)?.path
    return from ? { to: [arg], from } : []
  })
  return [...own, ...others]
}

export const findUnbound = ({ endpoint, id_arg }: Role, args: Bindings): string | undefined =>
  [...(endpoint.input.required ?? []), ...(id_arg?.slice(0, 1) ?? [])].find(
    (arg) => !args.some(({ to }) => to[0] === arg),
  )
