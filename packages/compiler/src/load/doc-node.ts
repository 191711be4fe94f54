import { isRecord } from '@x-cli/util'
import type { SourceFile, Where } from '../problems/problem.js'

/** A value in a document, and the way to it. The value is undefined where the document has none. */
export interface DocNode {
  value: unknown
  source: SourceFile
  parent: DocNode | undefined
  key: string | number
}

export const rootOf = (source: SourceFile): DocNode => ({ value: source.data, source, parent: undefined, key: '' })

export function at(parent: DocNode, key: string | number): DocNode {
  const container = parent.value as Record<string, unknown> | null
  const value = typeof container === 'object' ? container?.[key] : undefined
  // Parsed data inherits only functions and `__proto__`, and this is quicker than asking for each key.
  const isInherited = typeof value === 'function' || value === Object.prototype || value === Array.prototype
  return { value: isInherited ? undefined : value, source: parent.source, parent, key }
}

export const descend = (node: DocNode, keys: readonly (string | number)[]): DocNode => keys.reduce(at, node)

/** An object's fields; anything else has none. */
export const fieldsOf = (node: DocNode): Record<string, unknown> => (isRecord(node.value) ? node.value : {})

export const membersOf = (node: DocNode): (DocNode & { key: string })[] =>
  isRecord(node.value) ? Object.keys(node.value).map((key) => at(node, key) as DocNode & { key: string }) : []

export const itemsOf = (node: DocNode): DocNode[] =>
  Array.isArray(node.value) ? node.value.map((_, index) => at(node, index)) : []

export const listChildren = (node: DocNode): DocNode[] => [...membersOf(node), ...itemsOf(node)]

export function whereOf(node: DocNode): Where {
  const pointer: (string | number)[] = []
  for (let step = node; step.parent; step = step.parent) pointer.unshift(step.key)
  return { file: node.source.file, pointer }
}

export const whereKeyOf = (node: DocNode): Where => ({ ...whereOf(node), atKey: true })
