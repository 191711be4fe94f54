// A named operation gives fields under its own aliases and in schemas of its own, so masks go by what it selects.

import { PathMatcher } from '../mask/paths.js'
import type { SelectedField } from './model.js'

/** A masked path, with the schemas in which it begins. With none, it may begin anywhere. */
export interface TypedMask {
  path: string[]
  types: string[]
}

export function placeInOperation(selected: SelectedField[], masks: TypedMask[]): string[][] {
  return masks.flatMap(({ path, types }) => {
    const matcher: PathMatcher | undefined = PathMatcher.of([path])
    // Joining APIs renames `Author` to `cms.Author`.
    const starts = types.map((name) => name.split('.').at(-1))
    const isMasked = ({ names, holders }: SelectedField): boolean =>
      holders.some(
        (holder, at) =>
          (starts.length === 0 || holder.some((name) => starts.includes(name))) &&
          names.slice(at).reduce<PathMatcher | undefined>((outer, name) => outer?.enterField(name), matcher)?.isEnd,
      )
    return selected.filter(isMasked).map(({ keys }) => keys)
  })
}
