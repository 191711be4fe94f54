import { resolve, type Schema, type Schemas } from '@x-cli/ir'
import { isEqual, own, setOwn } from '@x-cli/util'

export const MAX_ALTERNATIVES = 256

/** The keywords that tell about a value, and refuse none. */
export const ANNOTATIONS = ['title', 'description', 'examples', 'x-meanings', 'deprecated']
const MERGED = ['required', 'properties', 'items', ...ANNOTATIONS]

/** A schema as the plain forms that its value may take: no reference or union is left at their top. */
export function alternativesOf(schema: Schema, schemas: Schemas, followed: readonly string[] = []): Schema[] {
  if (schema.$ref !== undefined && followed.includes(schema.$ref)) return [{}]
  const path = schema.$ref === undefined ? followed : [...followed, schema.$ref]
  const { allOf = [], oneOf, anyOf, ...plain } = resolve(schema, schemas)
  let forms: Schema[] = [plain]
  for (const choice of [...allOf.map((part) => [part]), oneOf, anyOf]) {
    if (!choice) continue
    const branches = choice.flatMap((branch) => alternativesOf(branch, schemas, path))
    forms = forms.flatMap((form) => branches.map((branch) => merge(form, branch))).slice(0, MAX_ALTERNATIVES)
  }
  return forms
}

function merge(one: Schema, other: Schema): Schema {
  const merged = { ...one, ...other }
  // Both values of a keyword hold, so the one that is overwritten is kept aside.
  const overwritten = Object.entries(one).filter(
    ([key, value]) => !MERGED.includes(key) && !isEqual(value, merged[key as keyof Schema]),
  )
  if (overwritten.length > 0) merged.allOf = [...(merged.allOf ?? []), Object.fromEntries(overwritten)]
  if (one.items && other.items) merged.items = { allOf: [one.items, other.items] }
  if (one.required && other.required) merged.required = [...new Set([...one.required, ...other.required])]
  if (one.properties && other.properties) {
    merged.properties = { ...one.properties }
    for (const [name, field] of Object.entries(other.properties)) {
      const known = own(one.properties, name)
      setOwn(merged.properties, name, known ? { allOf: [known, field] } : field)
    }
  }
  return merged
}
