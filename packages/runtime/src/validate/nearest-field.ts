import { resolve, type Schema, type Schemas, shapeOf } from '@x-cli/ir'
import { nearest } from '@x-cli/util'

const MAX_SEARCHED = 2000
const MAX_SUGGESTED = 3
/** In a path, this stands for any item of a list. */
export const ANY_ITEM = '[]'

/** The paths of a schema's fields at every level, the shallowest first. */
function listFieldPaths(root: Schema, start: string[], schemas: Schemas): string[][] {
  const paths: string[][] = []
  const waiting: [schema: Schema, path: string[], around: unknown[]][] = [[root, start, []]]
  for (const [schema, path, around] of waiting) {
    const identity = schema.$ref ?? schema
    if (waiting.length > MAX_SEARCHED || around.includes(identity) || resolve(schema, schemas).readOnly) continue
    const { properties, items } = shapeOf(schema, schemas)
    if (items) waiting.push([items, [...path, ANY_ITEM], [...around, identity]])
    for (const [name, field] of properties) {
      paths.push([...path, name])
      waiting.push([field, [...path, name], [...around, identity]])
    }
  }
  return paths
}

/** Where an unknown field most likely belongs. `holder` is the schema of the object at `path`, which has the field. */
export function findNearestFields(
  { root, holder, path, field }: { root: Schema; holder: Schema; path: string[]; field: string },
  schemas: Schemas,
): string[][] {
  const pattern = path.map((key) => (/^\d+$/.test(key) ? ANY_ITEM : key))
  const outside = listFieldPaths(root, [], schemas).filter(
    (other) => other.length <= path.length || pattern.some((key, at) => other[at] !== key),
  )
  const paths = [...listFieldPaths(holder, path, schemas), ...outside]
  const named = (name: string | undefined): string[][] => paths.filter((one) => one.at(-1) === name)
  const sibling = nearest(field, Object.keys(holder.properties ?? {}))
  const found = [...named(field).slice(0, MAX_SUGGESTED), ...(sibling === undefined ? [] : [[...path, sibling]])]
  if (found.length > 0) return found
  const names = paths.map((one) => one.at(-1) as string)
  return named(nearest(field, names)).slice(0, 1)
}
