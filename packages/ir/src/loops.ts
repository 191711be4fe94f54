// A schema may reach itself without stepping into a field or an item: a parent lists its children in `oneOf`, and
// each child names the parent in `allOf`. A validator would never end on that, and TypeScript refuses it.
import { memoize, own } from '@x-cli/util'
import { listBranches, mapSubschemas, refName, type Schema, type Schemas } from './schema.js'

/** The keywords whose schemas describe the same value as their parent. */
const SAME_VALUE_KEYWORDS: ReadonlySet<string> = new Set([
  'allOf',
  'anyOf',
  'oneOf',
  'not',
  'if',
  'then',
  'else',
  'dependentSchemas',
])

interface Link {
  name: string
  /** Whether the value must meet it, as opposed to its being a branch or a condition. */
  binding: boolean
}

const linksOf = memoize((schema: Schema): Link[] => {
  const { $ref, allOf = [] } = schema
  return [
    ...($ref === undefined ? [] : [{ name: refName($ref), binding: true }]),
    ...allOf.flatMap(linksOf),
    ...listBranches(schema)
      .flatMap(linksOf)
      .map(({ name }) => ({ name, binding: false })),
  ]
})

function reaches(from: string, to: string, schemas: Schemas, follows = (_link: Link): boolean => true): boolean {
  const names = new Set([from])
  for (const name of names) {
    for (const link of linksOf(own(schemas, name) ?? {})) if (follows(link)) names.add(link.name)
  }
  return names.has(to)
}

/** A named schema with such loops cut: a child takes its parent's fields, but not the parent's list of children. */
export function withoutLoops(name: string, schemas: Schemas): Schema {
  const inherited = new Set([name])
  const cut = (schema: Schema, binding: boolean, inParent: boolean): Schema => {
    const copy = mapSubschemas(schema, (inner, keyword) =>
      SAME_VALUE_KEYWORDS.has(keyword) ? cut(inner, binding && keyword === 'allOf', inParent) : inner,
    )
    const { $ref, ...rest } = copy
    const target = $ref === undefined ? undefined : refName($ref)
    if (target === undefined || !reaches(target, name, schemas)) return copy
    if (!binding) return inParent || reaches(target, name, schemas, (link) => !link.binding) ? rest : copy
    if (inherited.has(target)) return rest
    inherited.add(target)
    return { ...rest, allOf: [cut(own(schemas, target) ?? {}, true, true), ...(rest.allOf ?? [])] }
  }
  const schema = own(schemas, name) ?? {}
  return linksOf(schema).some((link) => reaches(link.name, name, schemas)) ? cut(schema, true, false) : schema
}
