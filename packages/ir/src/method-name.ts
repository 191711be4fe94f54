import type { Endpoint } from './model.js'
import { capitalize, identifierWords, startAsName } from './typescript/syntax.js'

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
export const routeName = ({ method, path }: Pick<Endpoint, 'method' | 'path'>): string =>
  camelCase(`${method.toLowerCase()} ${path.replaceAll('{', ' by ')}`)

/** An object or a module with a `then` would be taken for a promise, and a module's `default` is special. */
export const UNUSABLE_METHODS = ['then', 'default']
