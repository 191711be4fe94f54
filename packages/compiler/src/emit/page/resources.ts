// The kinds of record that an API is about, by its paths. They name reference pages and fill a skill's description.
import { type Endpoint, findRole, type Ir, stepsOf, VERB_BY_ACTION } from '@x-cli/ir'
import { memoize } from '@x-cli/util'

export type Verb = 'read' | 'create' | 'update' | 'delete'

export interface Resource {
  name: string
  /** How many operations lie at or below it. */
  size: number
  verbs: Set<Verb>
  /** The writes that are none of the usual ones, such as a merge. */
  actions: Endpoint[]
  listings: Endpoint[]
}

const PREFIX = /^(api|rest|v\d[\w.]*|[\d.]+|\W*)$/i

const literalsOf = memoize((endpoint: Endpoint): string[] =>
  stepsOf(endpoint)
    .filter(({ key, param }) => !param && !PREFIX.test(key))
    .map(({ key }) => key),
)

/** The path words after which some operation has an id. */
const collectionsOf = memoize((ir: Ir) => {
  const names = new Set<string>()
  for (const steps of Object.values(ir.endpoints).map(stepsOf)) {
    for (const { key } of steps.filter(({ param }, at) => !param && steps[at + 1]?.isId)) names.add(key)
  }
  return names
})

function collectionsIn(ir: Ir, endpoint: Endpoint): string[] {
  const collections = collectionsOf(ir)
  return literalsOf(endpoint).filter((name) => collections.has(name))
}

/** The innermost collection in its path, or else the path's first word. */
export function resourceOf(ir: Ir, endpoint: Endpoint): string {
  const collections = collectionsOf(ir)
  const literals = literalsOf(endpoint)
  return literals.findLast((name) => collections.has(name)) ?? literals[0] ?? ''
}

export const lastWordOf = (endpoint: Endpoint): string => literalsOf(endpoint).at(-1) ?? ''

/** The largest first. A tag in another script is the team's own word for the record, and wins over the path's. */
export const resourcesOf = memoize((ir: Ir): Resource[] => {
  const resources = new Map<string, Resource>()
  const named = (name: string): Resource => {
    const resource = resources.get(name) ?? { name, size: 0, verbs: new Set(), actions: [], listings: [] }
    resources.set(name, resource)
    return resource
  }
  for (const endpoint of Object.values(ir.endpoints)) {
    const own = resourceOf(ir, endpoint)
    const isTagged = /[^\p{ASCII}]/u.test(endpoint.domain)
    const resource = named(isTagged ? endpoint.domain : own)
    for (const name of new Set(isTagged ? [resource.name] : [own, ...collectionsIn(ir, endpoint)])) named(name).size++
    const role = findRole(ir, endpoint)
    if (role.action === 'list' && lastWordOf(endpoint) === own) resource.listings.push(endpoint)
    // An action on the collection itself creates, as a `POST /tickets` with no list beside it does.
    const verb = role.action === 'run' ? 'create' : VERB_BY_ACTION[role.action]
    // A write to a part, as `PUT /pets/{id}/photo` is, does not update the whole.
    const isOnWhole = lastWordOf(endpoint) === own || (role.action !== 'run' && role.resource.path.endsWith(`/${own}`))
    if (verb === 'read' || isOnWhole) resource.verbs.add(verb)
    else if (verb !== 'delete' && !endpoint.deprecated) resource.actions.push(endpoint)
  }
  resources.delete('')
  return [...resources.values()].sort((one, other) => other.size - one.size)
})
