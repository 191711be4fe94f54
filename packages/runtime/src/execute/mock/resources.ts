// What an operation does to remembered things, as far as its path and method tell.
import {
  type Endpoint,
  foldName,
  type Ir,
  idNameOf,
  isLookUp,
  type Param,
  type PathStep,
  singular,
  stepsOf,
} from '@x-cli/ir'
import { memoize } from '@x-cli/util'
import type { Fields } from './payload.js'

export type Action = 'read' | 'create' | 'replace' | 'change' | 'delete'

/** The operations on one kind of thing, such as `/pets` and `/pets/{petId}`. */
export interface Resource {
  /** The path's last word: `pets`. */
  noun: string
  /** Reads the collection, or the one thing at this path. */
  list?: Endpoint
  read?: Endpoint
  /** What names one of them in a path. */
  idParam?: Param
}

export interface Role {
  resource: Resource
  action: Action
  /** The steps to the collection. */
  steps: PathStep[]
  /** Set where the path ends in one thing's id. */
  idParam?: Param
  /** The path ends in a verb, as `/user/add` does. */
  hasVerb: boolean
}

const BY_METHOD: Record<string, Action> = { POST: 'create', PUT: 'replace', PATCH: 'change', DELETE: 'delete' }
const BY_VERB: [RegExp, Action][] = [
  [/^(list|page|search|query|find|get|detail)$/i, 'read'],
  [/^(create|add)$/i, 'create'],
  [/^(update|edit)$/i, 'change'],
  [/^(delete|remove)$/i, 'delete'],
]

export const rolesOf = memoize((ir: Ir): Map<Endpoint, Role> => {
  const resources = new Map<string, Resource>()
  const roles = new Map<Endpoint, Role>()
  for (const endpoint of Object.values(ir.endpoints)) {
    const steps = stepsOf({ ...endpoint, path: endpoint.path.replace(/[?#].*/, '') })
    const idParam = steps.at(-1)?.isId ? steps.pop()?.param : undefined
    const verb = steps.length > 1 ? BY_VERB.find(([pattern]) => pattern.test(steps.at(-1)?.key ?? ''))?.[1] : undefined
    if (verb) steps.pop()
    const byMethod = isLookUp(endpoint) ? 'read' : (BY_METHOD[endpoint.method] ?? 'change')
    const action = verb ?? (byMethod === 'create' && idParam ? 'change' : byMethod)
    const key = steps.map((step) => (step.param ? '{}' : step.key)).join('/')
    const resource = resources.get(key) ?? { noun: steps.findLast((step) => !step.param)?.key ?? '' }
    resources.set(key, resource)
    resource.idParam ??= idParam
    const isSingle = idParam !== undefined || /\/(get|detail)\/?$/i.test(endpoint.path)
    if (action === 'read' && ['GET', 'POST', 'QUERY'].includes(endpoint.method)) {
      const slot = isSingle ? 'read' : 'list'
      if (!resource[slot] || (!verb && endpoint.method === 'GET')) resource[slot] = endpoint
    }
    roles.set(endpoint, { resource, action, steps, idParam, hasVerb: verb !== undefined })
  }
  return roles
})

/** The fields of a thing that a path's parameter may stand for, the likeliest first. */
export function idFields(thing: Fields, { noun, idParam }: Resource): string[] {
  const name = idParam?.name ?? 'id'
  const { key } = idNameOf(name)
  const word = singular(foldName(noun))
  const isNumber = idParam?.schema.type === 'integer' || idParam?.schema.type === 'number'
  const byName = key === '' && !isNumber ? ['name', 'login', 'slug', 'key'] : []
  const wanted = [
    foldName(name),
    key,
    word + key,
    ...(key === 'index' ? ['number'] : []),
    ...byName,
    'id',
    `${word}id`,
    'uuid',
  ]
  const fields = Object.keys(thing).filter((field) => thing[field] === null || typeof thing[field] !== 'object')
  return [...new Set(wanted.flatMap((each) => fields.filter((field) => foldName(field) === each)))]
}
