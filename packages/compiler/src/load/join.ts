import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { isRecord, joinPointer, mapValues } from '@x-cli/util'
import type { Where } from '../problems/problem.js'
import { at, type DocNode, fieldsOf, whereOf } from './doc-node.js'
import { isUrl } from './file-kinds.js'
import { isInResource, resolveUrl, retrievalUrl } from './identifiers.js'
import { formatPointer, percentDecoded, splitReference } from './pointer.js'
import { isFound, placeOf, type References, refOf } from './references.js'

/** Path items, operations and components lie no deeper than this. */
const JOINED_DEPTH = 3

export interface Joined {
  data: unknown
  /** Where each part came from, by its pointer in `data`. */
  origins: Map<string, Where>
  /** The keys in `data` of each part, by the place that it came from. */
  moved: Map<string, Where['pointer']>
}

/**
 * A copy of the root document that holds its path items, operations and components, also those kept in other files.
 * An overlay then selects them as it would in a single file. Nothing is shared with the files' own data.
 */
export function joinDocument(root: DocNode, references: References): Joined {
  const origins: Joined['origins'] = new Map()
  const moved: Joined['moved'] = new Map()

  const copy = (node: DocNode, keys: (string | number)[], followed: unknown[]): unknown => {
    const ref = refOf(node.value)
    const isJoined = ref !== undefined && (node.source !== root.source || !ref.startsWith('#'))
    const target = isJoined && !followed.includes(node.value) ? references.lookUp(ref, node) : undefined
    const { $ref: _, ...siblings } = fieldsOf(node)
    if (isFound(target) && canJoin(Object.keys(siblings), target, keys)) {
      origins.set(formatPointer(keys), whereOf(target))
      if (keys[0] !== 'paths' && Object.keys(siblings).every(isRemark)) moved.set(placeOf(target), keys)
      const joined = copy(target, keys, [...followed, node.value])
      if (!isRecord(joined)) return joined
      for (const key of Object.keys(siblings)) origins.set(formatPointer([...keys, key]), whereOf(at(node, key)))
      return { ...joined, ...mapValues(siblings, (_, key) => copy(at(node, key), [...keys, key], [])) }
    }
    if (ref !== undefined || !isRecord(node.value) || keys.length >= JOINED_DEPTH) {
      return node.source === root.source ? copyWithRefs(node, String) : rebased(node, root.source.file, references)
    }
    return mapValues(node.value, (_, key) => copy(at(node, key), [...keys, key], []))
  }
  return { data: copy(root, [], []), origins, moved }
}

/** What may stand beside any reference, and replaces its target's. */
export const isRemark = (key: string): boolean => ['summary', 'description', 'title'].includes(key)

/** Beside a path item's reference, a key replaces its target's. In a schema both would count. */
const canJoin = (siblings: string[], target: DocNode, keys: (string | number)[]): boolean =>
  keys[0] === 'paths' || siblings.every((key) => isRemark(key) || !(key in fieldsOf(target)))

/** A deep copy, in which `rewrite` gives the text of each reference. `onCopy` hears of each object and list. */
export function copyWithRefs(
  node: DocNode,
  rewrite: (ref: string, node: DocNode) => string,
  onCopy?: (copy: object, node: DocNode) => void,
): unknown {
  const { value } = node
  if (typeof value === 'string') return isReference(node, value) ? rewrite(value, node) : value
  if (!isRecord(value) && !Array.isArray(value)) return value
  const copyAt = (_: unknown, key: string | number): unknown => copyWithRefs(at(node, key), rewrite, onCopy)
  const copy = Array.isArray(value) ? value.map(copyAt) : mapValues(value, copyAt)
  onCopy?.(copy, node)
  return copy
}

/** A value of a discriminator's mapping is a reference, or else a schema's name. */
const isReference = ({ key, parent }: DocNode, text: string): boolean =>
  key === '$ref' ||
  (parent?.key === 'mapping' &&
    'propertyName' in fieldsOf(parent.parent ?? parent) &&
    /[#/]|\.(ya?ml|json)$/.test(text))

/** A deep copy for the file `to`, in which each reference still leads to the same place. */
export const rebased = (part: DocNode, to: string, references: References): unknown =>
  copyWithRefs(part, (ref, node) => {
    // What a reference under an `$id` means depends on that `$id`, so only its target can say where it leads.
    const target = isInResource(node) && !isUrl(ref) ? references.lookUp(ref, node) : undefined
    return isFound(target) ? retrievalUrl(target.source) + fragmentTo(target) : rebasedRef(ref, node.source.file, to)
  })

export const fragmentTo = (target: DocNode): string =>
  `#${joinPointer(whereOf(target).pointer).replace(/[%#]/g, encodeURIComponent)}`

export function rebasedRef(ref: string, from: string, to: string): string {
  if (from === to || /^[a-z][a-z\d+.-]+:/i.test(ref)) return ref
  const [address, fragment] = splitReference(ref)
  if (isUrl(from)) return `${resolveUrl(address, from)}#${fragment}`
  const file = address ? path.resolve(path.dirname(from), percentDecoded(address)) : from
  if (isUrl(to)) return `${pathToFileURL(file)}#${fragment}`
  return `${path.relative(path.dirname(to), file).replace(/[%#]/g, encodeURIComponent)}#${fragment}`
}
