import { pathToFileURL } from 'node:url'
import { isRecord, memoize } from '@x-cli/util'
import type { SourceFile } from '../problems/problem.js'
import { isUrl } from './file-kinds.js'
import { splitReference } from './pointer.js'
import { itemsOf, membersOf, rootOf, type Spot } from './spot.js'

/** Where a source was read from, as a URL. */
export const retrievalUrl = memoize((source: SourceFile): string =>
  isUrl(source.file) ? source.file : pathToFileURL(source.file).href,
)

export const resolveUrl = (address: string, base: string): string | undefined =>
  URL.canParse(address, base) ? splitReference(new URL(address, base).href)[0] : undefined

/** Whether anything in it has a name of its own. Few documents do, and the others are spared the search. */
const hasIdentifiers = ({ text }: SourceFile): boolean => /\$(?:id|self|anchor|dynamicAnchor)\b/.test(text)

/** Whether a `$self` or an `$id` around the spot changes what its references mean. */
export const isInResource = (spot: Spot | undefined): boolean =>
  spot !== undefined && (ownId(spot) !== undefined || isInResource(spot.parent))

/** What relative references at this spot start from: the nearest `$id`, the document's `$self`, or the file. */
export function baseUrlAt(spot: Spot): string {
  const outer = spot.parent ? baseUrlAt(spot.parent) : retrievalUrl(spot.source)
  const id = ownId(spot)
  return (id && resolveUrl(id, outer)) || outer
}

function ownId(spot: Spot): string | undefined {
  const fields = spot.value as { $id?: unknown; $self?: unknown } | null | undefined
  const id = spot.parent ? fields?.$id : (fields?.$self ?? fields?.$id)
  return typeof id === 'string' && !id.startsWith('#') ? id : undefined
}

/** All that has a `$self`, an `$id` or an anchor in one source, by absolute URL. */
export const identifiersIn = memoize((source: SourceFile): ReadonlyMap<string, Spot> => {
  const found = new Map<string, Spot>()
  const visit = (spot: Spot): void => {
    if (isRecord(spot.value)) {
      const { $id, $anchor, $dynamicAnchor } = spot.value
      const anchor = $anchor ?? $dynamicAnchor ?? (typeof $id === 'string' && $id.startsWith('#') && $id.slice(1))
      if (ownId(spot) && !found.has(baseUrlAt(spot))) found.set(baseUrlAt(spot), spot)
      if (typeof anchor === 'string') found.set(`${baseUrlAt(spot)}#${anchor}`, spot)
    }
    for (const child of [...membersOf(spot), ...itemsOf(spot)]) visit(child)
  }
  if (hasIdentifiers(source)) visit(rootOf(source))
  return found
})
