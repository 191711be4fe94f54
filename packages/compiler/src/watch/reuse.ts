import { handOn, type Ir, type Part, refTo, type Schemas, schemaBudget, type Tool, toolsOf } from '@x-cli/ir'
import { own } from '@x-cli/util'
import { isUnchanged } from './unchanged.js'

/** Spares the emitters every tool and schema that is as it was in the earlier IR, with all the schemas that it reaches. */
export function reuseUnchanged(ir: Ir, earlier: Ir): void {
  if (ir.lang !== earlier.lang || schemaBudget(ir) !== schemaBudget(earlier)) return
  const changed = changedSchemas(ir.schemas, earlier.schemas)
  const byId = new Map(toolsOf(earlier).map((tool) => [tool.id, tool]))
  const isAffected = (tool: Tool): boolean => changed.size > 0 && refsIn(tool).some((ref) => changed.has(ref))
  const tools = toolsOf(ir).flatMap((tool): [Part, Part][] => {
    const before = byId.get(tool.id)
    return before && isUnchanged(tool, before) && !isAffected(tool) ? [[before, tool]] : []
  })
  const schemas = Object.entries(ir.schemas).flatMap(([name, schema]): [Part, Part][] => {
    const before = own(earlier.schemas, name)
    return before && !changed.has(refTo(name)) ? [[before, schema]] : []
  })
  handOn(earlier, ir, [...tools, ...schemas])
}

/** References to those that were edited, added or removed, and to those that reach one of them. */
function changedSchemas(schemas: Schemas, earlier: Schemas): Set<string> {
  const names = Object.keys({ ...schemas, ...earlier })
  const changed = new Set(names.filter((name) => !isUnchanged(own(schemas, name), own(earlier, name))).map(refTo))
  if (changed.size === 0) return changed
  const referrers = new Map(names.map((name) => [refTo(name), [] as string[]]))
  for (const name of names) for (const ref of refsIn(own(schemas, name))) referrers.get(ref)?.push(name)
  for (const ref of changed) for (const name of referrers.get(ref) ?? []) changed.add(refTo(name))
  return changed
}

/** It looks everywhere, so that a new place for a schema in the IR cannot be forgotten here. */
function refsIn(value: unknown, refs: string[] = []): string[] {
  if (typeof value !== 'object' || value === null) return refs
  for (const key in value) {
    const inner: unknown = value[key as keyof object]
    if (key === '$ref' && typeof inner === 'string') refs.push(inner)
    else refsIn(inner, refs)
  }
  return refs
}
