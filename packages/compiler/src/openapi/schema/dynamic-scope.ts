// What a `$dynamicRef` means depends on the schemas that were passed on the way to it (JSON Schema 2020-12, 8.2.3.2).
// The IR has only plain references, so a generic schema is converted once for each way of filling it in.

import { isRecord, memoize } from '@x-cli/util'
import { type DocNode, fieldsOf, listChildren } from '../../load/doc-node.js'
import { percentDecoded, splitReference } from '../../load/pointer.js'
import { placeOf, type References } from '../../load/references.js'
import type { SourceFile } from '../../problems/problem.js'

/** The outermost `$dynamicAnchor` of each name. */
export type Scope = ReadonlyMap<string, DocNode>

export const NO_SCOPE: Scope = new Map()

const anchorsByResource = new WeakMap<object, Scope>()
const hasAnchors = memoize(({ text, isEdited }: SourceFile): boolean => isEdited ?? text.includes('$dynamicAnchor'))
const isResource = (node: DocNode): boolean => typeof fieldsOf(node).$id === 'string'

/** Adds the anchors of the resource around a node. Outside any `$id`, the node stands for its own resource. */
function enterResource(scope: Scope, node: DocNode): Scope {
  if (!hasAnchors(node.source)) return scope
  let resource: DocNode | undefined = node
  while (resource && !isResource(resource)) resource = resource.parent
  resource ??= node
  if (!isRecord(resource.value)) return scope
  const anchors = anchorsByResource.get(resource.value) ?? findAnchors(resource)
  anchorsByResource.set(resource.value, anchors)
  return new Map([...anchors, ...scope])
}

function findAnchors(resource: DocNode): Scope {
  const anchors = new Map<string, DocNode>()
  const nodes = [resource]
  for (const node of nodes) {
    const { $dynamicAnchor: name } = fieldsOf(node)
    if (typeof name === 'string' && !anchors.has(name)) anchors.set(name, node)
    for (const child of listChildren(node)) if (!isResource(child)) nodes.push(child)
  }
  return anchors
}

/** The scope at a node inside the schema `root`, whose own scope is given. */
export function findScope(node: DocNode, root: DocNode, scope: Scope): Scope {
  if (node === root || !node.parent || !hasAnchors(node.source)) return scope
  const outer = findScope(node.parent, root, scope)
  return isResource(node) ? enterResource(outer, node) : outer
}

/** Where a reference leads in a scope, given where it would lead without one, and the scope there. */
export function followInScope(ref: DocNode, target: DocNode, scope: Scope): [DocNode, Scope] {
  const name = ref.key === '$dynamicRef' ? percentDecoded(splitReference(String(ref.value))[1]) : undefined
  const anchor = name !== undefined && fieldsOf(target).$dynamicAnchor === name && scope.get(name)
  return anchor ? [anchor, releaseArgument(scope, anchor)] : [target, enterResource(scope, target)]
}

/** The scope of a schema that is used alone. */
export const findOwnScope = (node: DocNode): Scope => releaseArgument(enterResource(NO_SCOPE, node), node)

/** An anchor in `$defs` is a generic's argument. A page of users may hold a page of orders, which binds the name anew. */
function releaseArgument(scope: Scope, node: DocNode): Scope {
  const isArgument = node.parent?.key === '$defs' && !isResource(node)
  return isArgument ? new Map([...scope].filter(([, anchor]) => anchor.value !== node.value)) : scope
}

/** Names what a scope changes in a schema. Empty where the schema means what it does alone. */
export function describeVariant(node: DocNode, scope: Scope, references: References): string {
  if (scope.size === 0) return ''
  const alone = findOwnScope(node)
  const inherited = [...scope].filter(([name, anchor]) => alone.get(name)?.value !== anchor.value)
  if (inherited.length === 0 || !reachesDynamicRef(node, references)) return ''
  return [placeOf(node), ...inherited.map(([, anchor]) => placeOf(anchor)).sort()].join(' ')
}

function reachesDynamicRef(start: DocNode, references: References): boolean {
  const reached = new Map([[start.value, start]])
  for (const node of reached.values()) {
    if (typeof fieldsOf(node).$dynamicRef === 'string') return true
    for (const next of [...listChildren(node), references.peek(node) ?? node]) {
      if (typeof next.value === 'object') reached.set(next.value, next)
    }
  }
  return false
}
