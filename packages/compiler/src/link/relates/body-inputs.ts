import {
  BODY_ARG,
  BODY_WRAPPERS,
  type IdParam,
  isMarked,
  isPlainScalar,
  type Schemas,
  type Shape,
  shapeOf,
} from '@x-cli/ir'
import { memoize } from '@x-cli/util'

/** A query parameter, or a field of a body, that may take an id. */
export interface Input {
  /** The argument, and the fields within it. Absent where no value can be filled in, as inside a list. */
  path: string[] | undefined
  param: IdParam
  required: boolean
  /** The values of the `type` that stands beside it, as in `{type: 'file', id}`. */
  types?: string[]
}

const ID_FIELDS = ['id', 'gid', 'uuid']
/** An object with more fields is a record that is being written, and no reference to one. */
const MAX_REFERENCE_FIELDS = 5
const MAX_DEPTH = 4

/** The fields of a body: its own, those within its wrappers and lists, and the ids of references such as `parent.id`. */
export const bodyInputsIn = memoize((schemas: Schemas) => {
  function fieldsOf({ properties, required }: Shape, path: Input['path'], isRequired: boolean, depth: number): Input[] {
    return [...properties].flatMap(([name, field]): Input[] => {
      if (isMarked(field, 'readOnly', schemas)) return []
      const input = {
        path: path && [...path, name],
        param: { name, schema: field },
        required: isRequired && required.has(name),
      }
      if (isPlainScalar(field)) return [input]
      const { items } = shapeOf(field, schemas)
      const record = shapeOf(items ?? field, schemas)
      if (record.properties.size === 0) return [input]
      const inner = items ? { ...input, path: undefined } : input
      if (depth === MAX_DEPTH) return []
      const reference = BODY_WRAPPERS.includes(name) ? undefined : referenceIn(record, inner)
      if (reference) return reference
      if (BODY_WRAPPERS.includes(name) || properties.size === 1)
        return fieldsOf(record, inner.path, isRequired, depth + 1)
      // A bare `id` in there is that record's own.
      return input.required
        ? fieldsOf(record, inner.path, true, MAX_DEPTH).filter(({ param }) => param.name !== 'id')
        : []
    })
  }

  function referenceIn({ properties }: Shape, holder: Input): Input[] | undefined {
    const key = ID_FIELDS.find((name) => properties.has(name))
    const id = key && properties.get(key)
    if (!id || properties.size > MAX_REFERENCE_FIELDS) return undefined
    const description = `${id.description ?? ''} ${holder.param.schema.description ?? ''}`
    const param = { name: `${holder.param.name}_${key}`, schema: id, description }
    const types = properties.get('type')?.enum?.filter((value) => typeof value === 'string')
    return [{ ...holder, path: holder.path && [...holder.path, key], param, types }]
  }

  return memoize((body: Shape): Input[] => fieldsOf(body, [BODY_ARG], true, 1))
})
