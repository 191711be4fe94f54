import { isAnnotation, refName, refTo, type Schema, type Schemas } from '@x-cli/ir'
import { own } from '@x-cli/util'
import type { SchemaStore } from './store.js'

/**
 * A parent that is the union of its children, each of which extends it, would have a validator go round for ever.
 * Its own fields move to a schema `<Parent>Base`, and the children extend that.
 */
export function separateParents(store: SchemaStore): void {
  const { named } = store
  const links = Object.keys(named).map((name) => ({ name, toParent: linksToParent(name, named) }))
  const separated = links.filter(({ toParent }) => toParent.some((found) => found.length > 0))
  for (const { name, toParent } of separated) {
    const parent = named[name] as Schema
    const { oneOf, anyOf, ...base } = parent
    const baseName = store.names.claim(`${name}Base`)
    named[baseName] = base
    store.inexact.add(base)
    for (const link of toParent.flat()) link.$ref = refTo(baseName)
    if (toParent.some((found) => found.length === 0)) continue
    const annotations = Object.entries(base).filter(([keyword]) => isAnnotation(keyword))
    named[name] = { ...Object.fromEntries(annotations), ...(oneOf && { oneOf }), ...(anyOf && { anyOf }) }
  }
}

/** For each branch of a named union, the references by which it extends that union. */
function linksToParent(name: string, named: Schemas): Schema[][] {
  const { oneOf = [], anyOf = [] } = named[name] as Schema
  return [...oneOf, ...anyOf].map((branch) => {
    const parts = new Set([branch])
    const links: Schema[] = []
    for (const part of parts) {
      for (const inner of part.allOf ?? []) parts.add(inner)
      if (part.$ref === undefined) continue
      if (refName(part.$ref) === name) links.push(part)
      else parts.add(own(named, refName(part.$ref)) ?? {})
    }
    return links
  })
}
