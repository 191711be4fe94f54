// What a name in `fixed` or `hide` stands for in one tool.

import type { NameGuard, Param, RemovedArgument, Schema, Schemas, Tool } from '@x-cli/ir'
import {
  BODY_ARG,
  EACH_ITEM,
  isEquality,
  isMarked,
  kindTraits,
  parseArgumentName,
  type Shape,
  shapeOf,
  splitRulePath,
} from '@x-cli/ir'
import { foldSpelling, levelsAfter, memoize, splitLevels } from '@x-cli/util'

export interface FoundArgument {
  /** The same for every way to write one argument. */
  key: string
  argument: RemovedArgument
  schema: Schema
  required: boolean
  /** The server sets it, so no request holds it. */
  readOnly: boolean
  /** The name is followed by more, as in `tenantId[ne]`, so it takes another value than the name's own. */
  isVariant: boolean
  /** It lies in an object that a call may leave out, and that means something by being there. */
  isAside: boolean
  /** It is the very argument that the rule spells. */
  isDirect: boolean
  /** It only ends with the name, as `package.version` ends with `version`. */
  isNested?: boolean
}

export const formatKey = (key: string): string => key.replaceAll('\n*', '').replaceAll('\n', '.')

/** An argument or a field within one. */
interface Place extends Omit<FoundArgument, 'isVariant' | 'isDirect'> {
  location: NameGuard['in']
  /** Its path on the wire, without the body itself and without lists. */
  names: string[]
  parent?: Place
}

/** The schemas of Stripe and Microsoft Graph nest without end. What lies beyond these is guarded in each call. */
const MAX_PLACES = 1500
const MAX_FOUND = 20
/** Left out, such an object selects every record. */
const SELECTING = /^(filters?|where|query|criteria|conditions?|selector)$/i

/**
 * A name covers each parameter and field that spells it, at any depth: a tenant that is pinned in the query must not
 * stay open in the body. `query.name` or `body.name` narrows that to one location.
 */
export function findArguments(tool: Tool, written: string, schemas: Schemas): FoundArgument[] {
  const wanted = parseArgumentName(written)
  const [whole, folded] = [splitRulePath(written).join('.'), foldSpelling(wanted.name)]
  const direct = findByPath(tool, whole, schemas)
  const found = new Map<Place, FoundArgument>()
  const isWithinFound = ({ parent }: Place): boolean =>
    parent !== undefined && (found.has(parent) || isWithinFound(parent))
  for (const place of listPlaces(schemas)(tool)) {
    const path = place.names.join('.')
    const isThere = !wanted.in || wanted.in === place.location
    const isDirect = path === whole || place.key === whole || (isThere && path === wanted.name)
    const levels = isThere ? levelsAfter(place.names.flatMap(splitLevels), folded) : undefined
    const after = isDirect || (isThere && foldSpelling(path) === folded) ? [] : levels
    if (!after || path === '' || isWithinFound(place) || (found.size >= MAX_FOUND && !isDirect)) continue
    // An object of operators, such as `{ eq, ne }`, takes the value one level down.
    const fields = [...shapeOf(place.schema, schemas).properties.keys()]
    if (after.length === 0 && !isDirect && fields.some((name) => isEquality([foldSpelling(name)]))) continue
    const isNested = !isDirect && levelsAfter(place.names.flatMap(splitLevels).slice(1), folded) !== undefined
    found.set(place, { ...place, isVariant: !isEquality(after), isDirect, isNested })
  }
  const all = [...found.values()]
  return direct && !all.some(({ key }) => key === direct.key) ? [...all, direct] : all
}

/** A path that is written out may lead past the limits of a search, or through a schema that holds itself. */
function findByPath(tool: Tool, whole: string, schemas: Schemas): FoundArgument | undefined {
  const pathOf = ({ location, names }: Place): string => [location === 'body' ? BODY_ARG : [], names].flat().join('.')
  const places = listRoots(tool)
  for (const place of places) {
    const path = pathOf(place)
    if (path === whole && place.parent) return { ...place, isVariant: false, isDirect: true }
    if (whole.startsWith(`${path}.`)) places.push(...listFields(place, schemas))
  }
  return undefined
}

/** Nearest first. */
const listPlaces = memoize((schemas: Schemas) =>
  memoize((tool: Tool): Place[] => {
    const places = listRoots(tool)
    const isRepeated = (schema: Schema, outer: Place | undefined): boolean =>
      outer !== undefined &&
      (findHolder(outer.schema, schemas).shape === findHolder(schema, schemas).shape ||
        isRepeated(schema, outer.parent))
    for (const place of places) {
      if (place.parent && (places.length > MAX_PLACES || place.readOnly || isRepeated(place.schema, place.parent)))
        continue
      places.push(...listFields(place, schemas))
    }
    return places
  }),
)

function listRoots(tool: Tool): Place[] {
  const { request, aliases } = kindTraits(tool)
  const declared = new Map(aliases())
  return Object.entries(tool.input.properties).flatMap(([arg, schema]): Place[] => {
    const param: Param | undefined = request?.params.find((each) => each.arg === arg)
    if (request && !param && arg !== BODY_ARG) return []
    const root = { key: arg, required: tool.input.required?.includes(arg) ?? false, readOnly: false, isAside: false }
    if (param)
      return [{ ...root, argument: { param }, schema: param.schema, location: param.location, names: [param.name] }]
    const argument = { field: [arg], schema, ...(root.required && { required: true as const }) }
    return [
      { ...root, argument, schema, location: request && 'body', names: request ? [] : [declared.get(arg) ?? arg] },
    ]
  })
}

/** The object that a value is, or that its items are, with the steps that lead there. */
function findHolder(schema: Schema, schemas: Schemas): { shape: Shape; steps: string[] } {
  let [shape, steps] = [shapeOf(schema, schemas), [] as string[]]
  while (shape.items && shape.properties.size === 0 && steps.length < 2)
    [shape, steps] = [shapeOf(shape.items, schemas), [...steps, EACH_ITEM]]
  return { shape, steps }
}

function listFields(parent: Place, schemas: Schemas): Place[] {
  const way = 'param' in parent.argument ? [parent.argument.param.arg] : parent.argument.field
  const isOnlyField = parent.parent && findHolder(parent.parent.schema, schemas).shape.properties.size === 1
  const isEssential =
    parent.required || isOnlyField || parent.names.length === 0 || SELECTING.test(parent.names.at(-1) ?? '')
  const isAside = parent.isAside || !isEssential
  // A body may be one record or a list of them.
  const own = shapeOf(parent.schema, schemas)
  const ofItems =
    own.items && own.properties.size > 0 ? [{ shape: shapeOf(own.items, schemas), steps: [EACH_ITEM] }] : []
  return [findHolder(parent.schema, schemas), ...ofItems].flatMap(({ shape, steps }) =>
    [...shape.properties].map(([name, schema]): Place => {
      const [field, readOnly] = [[...way, ...steps, name], isMarked(schema, 'readOnly', schemas)]
      const required = shape.required.has(name) && !readOnly
      const { location, names } = parent
      return {
        key: field.join('\n'),
        argument: { field, schema },
        schema,
        required,
        readOnly,
        isAside,
        location,
        names: [...names, name],
        parent,
      }
    }),
  )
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
