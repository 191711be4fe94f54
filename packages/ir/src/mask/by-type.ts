// Where a masked field of one type can stand in the replies of tools whose fields are selected.

import type { SelectedField } from '../model.js'
import { ANY_DEPTH } from '../rules.js'
import { refTo, type Schema, type Schemas } from '../schema.js'
import { type Level, readLevel } from './fields.js'
import { PathMatcher } from './paths.js'

/** Every connection has these, so the field above them tells whose nodes they are. */
const CONNECTION_KEYS = ['nodes', 'edges', 'node']

/** Gives the paths for a root field by its result. `_select` can go anywhere, so the types are searched once for all. */
export function placeInTypes(
  path: string[],
  isHolder: (level: Level) => boolean,
  schemas: Schemas,
): (output: Schema) => string[][] {
  const fields = Object.values(schemas).flatMap((type) =>
    Object.entries(type.properties ?? {}).map(([name, schema]) => ({ type, name, level: readLevel(schema, schemas) })),
  )
  const names = new Map(Object.entries(schemas).map(([name, type]) => [type, name]))
  const holds = ({ names: held }: Level, type: Schema): boolean => held.includes(names.get(type) ?? '')
  const ways = fields.filter(({ level }) => isHolder(level)).map(({ type, name }) => ({ type, keys: [name] }))
  const anywhere = new Map<string, string[]>()
  for (const { type, keys } of ways) {
    const isShared = CONNECTION_KEYS.includes(keys[0] as string) && keys.length < CONNECTION_KEYS.length
    if (!isShared) anywhere.set(keys.join(), [ANY_DEPTH, ...keys, ...path])
    else
      for (const outer of fields)
        if (holds(outer.level, type)) ways.push({ type: outer.type, keys: [outer.name, ...keys] })
  }
  return (output) => {
    const root = readLevel(output, schemas)
    const own = ways.filter(({ type, keys }) => !anywhere.has(keys.join()) && holds(root, type))
    return [...(isHolder(root) ? [path] : []), ...own.map(({ keys }) => [...keys, ...path]), ...anywhere.values()]
  }
}

/** A masked path, with the schemas in which it begins. With none, it may begin anywhere. */
export interface TypedMask {
  path: string[]
  types: string[]
}

/** A named operation gives fields under its own aliases and in schemas of its own, so it goes by what it selects. */
export function placeInOperation(selected: SelectedField[], masks: TypedMask[]): string[][] {
  return masks.flatMap(({ path, types }) => {
    const matcher = PathMatcher.of([path])
    const starts = types.map(toTypeName)
    const isMasked = ({ names, holders }: SelectedField): boolean =>
      holders.some(
        (holder, at) =>
          (starts.length === 0 || holder.some((name) => starts.includes(name))) && endsAt(matcher, names.slice(at)),
      )
    return selected.filter(isMasked).map(({ keys }) => keys)
  })
}

/** The fields that a named operation's own mask covers, each with a type that has it. */
export function listMaskedInOperation(
  selected: SelectedField[],
  mask: string[][],
  schemas: Schemas,
): [string, Level][] {
  if (selected.length === 0) return []
  const matcher = PathMatcher.of(mask)
  return selected
    .filter(({ keys, names }) => endsAt(matcher, keys) || endsAt(matcher, names))
    .flatMap(({ names, holders }) =>
      Object.keys(schemas)
        .filter((name) => holders.at(-1)?.includes(toTypeName(name)))
        .map((name): [string, Level] => [names.at(-1) as string, readLevel({ $ref: refTo(name) }, schemas)]),
    )
}

const endsAt = (matcher: PathMatcher, keys: string[]): boolean =>
  keys.reduce<PathMatcher | undefined>((outer, key) => outer?.enterField(key), matcher)?.isEnd ?? false

/** Joining APIs may rename `Author` to `cms.Author`. */
const toTypeName = (name: string): string => name.slice(name.lastIndexOf('.') + 1)
