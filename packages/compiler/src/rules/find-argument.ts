// What a name in `fixed` or `hide` stands for in one operation.

import type { Endpoint, Param, RemovedArgument, Schema, Schemas } from '@x-cli/ir'
import { BODY_ARG, EACH_ITEM, isMarked, shapeOf } from '@x-cli/ir'

export interface FoundArgument {
  /** The same for every way to write one argument. */
  key: string
  argument: RemovedArgument
  schema: Schema
  required: boolean
  /** The server sets it, so no request holds it. */
  readOnly: boolean
}

/** Lists are no level of a path, however the author marks them. */
export const stepsIn = (written: string): string[] =>
  written
    .trim()
    .replace(/\[\*?\]/g, '')
    .replace(/^\$?\./, '')
    .split('.')

/**
 * A bare name covers every parameter and top-level body field that has it: a tenant that is pinned in the query must
 * not stay open in the body. `query.name` or `body.name` means that one alone.
 */
export function findArguments(endpoint: Endpoint, written: string, schemas: Schemas): FoundArgument[] {
  const steps = stepsIn(written)
  const params = endpoint.params.filter((param) => isNameOf(param, written.trim())).map(foundParam)
  const root = endpoint.input
  const inner = steps.length > 1 ? findField(root, steps, [], schemas) : undefined
  const inBody = findField(root, [BODY_ARG, steps.join('.')], [], schemas)
  return [...params, ...[inner ?? inBody].filter((found) => found !== undefined)]
}

function isNameOf({ name, arg, location }: Param, written: string): boolean {
  const fold = (text: string): string => (location === 'header' ? text.toLowerCase() : text)
  return written === arg || [name, `${location}.${name}`].some((spelling) => fold(spelling) === fold(written))
}

const foundParam = (param: Param): FoundArgument => ({
  key: param.arg,
  argument: { param },
  schema: param.schema,
  required: param.required,
  readOnly: false,
})

function findField(parent: Schema, steps: string[], way: string[], schemas: Schemas): FoundArgument | undefined {
  const { properties, required, items } = shapeOf(parent, schemas)
  // A field's own name may hold dots.
  for (let length = steps.length; length > 0; length--) {
    const name = steps.slice(0, length).join('.')
    const schema = properties.get(name)
    const field = [...way, name]
    if (!schema || (way.length === 0 && length === steps.length)) continue
    if (length < steps.length) return findField(schema, steps.slice(length), field, schemas)
    const readOnly = isMarked(schema, 'readOnly', schemas)
    const argument = { field, schema }
    return { key: field.join('\n'), argument, schema, required: required.has(name) && !readOnly, readOnly }
  }
  const isEndless = way.at(-1) === EACH_ITEM && way.at(-2) === EACH_ITEM
  return items && !isEndless ? findField(items, steps, [...way, EACH_ITEM], schemas) : undefined
}

/** The paths of a schema's fields, to suggest one. */
export function fieldPaths(schema: Schema, schemas: Schemas, depth: number): string[] {
  const shape = shapeOf(schema, schemas)
  const { properties } = shape.items && shape.properties.size === 0 ? shapeOf(shape.items, schemas) : shape
  return [...properties].flatMap(([name, field]) => [
    name,
    ...(depth > 1 ? fieldPaths(field, schemas, depth - 1).map((inner) => `${name}.${inner}`) : []),
  ])
}
