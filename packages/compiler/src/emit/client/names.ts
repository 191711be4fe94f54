import type { Endpoint } from '@x-cli/ir'
import { capitalize, identifierWords, startAsName } from '@x-cli/ir'

/** Gives each name once. A name that is taken gets the fallback, and then a number. */
export type Namer = (name: string, fallback?: string) => string

export function createNamer(reserved: Iterable<string>): Namer {
  const taken = new Set(reserved)
  const counts = new Map<string, number>()
  return (name, fallback = name) => {
    let free = taken.has(name) ? fallback : name
    while (taken.has(free)) {
      const count = (counts.get(fallback) ?? 1) + 1
      counts.set(fallback, count)
      free = `${fallback}${count}`
    }
    taken.add(free)
    return free
  }
}

/** `repos/get-content` as `reposGetContent`, `HTTPCheck` as `httpCheck`, `LIST_PETS` as `listPets`. */
export function camelCase(text: string): string {
  const [first, ...rest] = identifierWords(text).map((word) =>
    word === word.toUpperCase() ? word.toLowerCase() : word,
  )
  if (first === undefined) return ''
  const start = first.replace(/^[A-Z]+?(?=[A-Z][a-z]{2}|[^A-Z]|$)/, (capitals) => capitals.toLowerCase())
  return startAsName(start + rest.map(capitalize).join(''))
}

/** `GET /pets/{petId}` as `getPetsByPetId`. */
const routeName = ({ method, path }: Endpoint): string =>
  camelCase(`${method.toLowerCase()} ${path.replaceAll('{', ' by ')}`)

/** An object or a module with a `then` would be taken for a promise, and a module's `default` is special. */
export const UNUSABLE_METHODS = ['then', 'default']

/** Each endpoint's method. An operationId that needs no change has the first claim to its name, and others the next. */
export function methodNames(endpoints: Endpoint[]): Map<Endpoint, string> {
  const taken = new Set([...UNUSABLE_METHODS, 'createClient'])
  const claim = createNamer(taken)
  const wishes = endpoints.map((endpoint) => {
    const wish = camelCase(endpoint.operation_id ?? '')
    return { endpoint, wish, rank: wish === '' ? 2 : Number(wish !== endpoint.operation_id) }
  })
  const names = new Map(endpoints.map((endpoint) => [endpoint, '']))
  for (const { endpoint, wish } of wishes.sort((a, b) => a.rank - b.rank)) {
    const isFree = wish !== '' && !taken.has(wish)
    const name = claim(isFree ? wish : routeName(endpoint))
    names.set(endpoint, name)
    taken.add(name)
  }
  return names
}
