import { pathToFileURL } from 'node:url'
import { isRecord, memoize } from '@x-cli/util'
import type { SourceFile } from '../problems/problem.js'
import { type DocNode, listChildren, rootOf } from './doc-node.js'
import { isUrl } from './file-kinds.js'
import { splitReference } from './pointer.js'

/** Where a source was read from, as a URL. */
export const retrievalUrl = memoize((source: SourceFile): string =>
  isUrl(source.file) ? source.file : pathToFileURL(source.file).href,
)

export const resolveUrl = (address: string, base: string): string | undefined =>
  URL.canParse(address, base) ? splitReference(new URL(address, base).href)[0] : undefined

/** Whether anything in it has a name of its own. Few documents do, and the others are spared the search. */
const hasIdentifiers = ({ text, isEdited }: SourceFile): boolean =>
  isEdited || /\$(?:id|self|anchor|dynamicAnchor)\b/.test(text)

/** Whether a `$self` or an `$id` around the node changes what its references mean. */
export const isInResource = (node: DocNode | undefined): boolean =>
  node !== undefined && (ownId(node) !== undefined || isInResource(node.parent))

/** What relative references at this node start from: the nearest `$id`, the document's `$self`, or the file. */
export function baseUrlAt(node: DocNode): string {
  const outer = node.parent ? baseUrlAt(node.parent) : retrievalUrl(node.source)
  const id = ownId(node)
  return (id && resolveUrl(id, outer)) || outer
}

function ownId(node: DocNode): string | undefined {
  const fields = node.value as { $id?: unknown; $self?: unknown } | null | undefined
  const id = node.parent ? fields?.$id : (fields?.$self ?? fields?.$id)
  return typeof id === 'string' && !id.startsWith('#') ? id : undefined
}

/** All that has a `$self`, an `$id` or an anchor in one source, by absolute URL. */
export const identifiersIn = memoize((source: SourceFile): ReadonlyMap<string, DocNode> => {
  const found = new Map<string, DocNode>()
  const visit = (node: DocNode): void => {
    if (isRecord(node.value)) {
      const { $id, $anchor, $dynamicAnchor } = node.value
      const anchor = $anchor ?? $dynamicAnchor ?? (typeof $id === 'string' && $id.startsWith('#') && $id.slice(1))
      if (ownId(node) && !found.has(baseUrlAt(node))) found.set(baseUrlAt(node), node)
      if (typeof anchor === 'string') found.set(`${baseUrlAt(node)}#${anchor}`, node)
    }
    for (const child of listChildren(node)) visit(child)
  }
  if (hasIdentifiers(source)) visit(rootOf(source))
  return found
})
