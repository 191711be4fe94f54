// Conversion itself is not reused: it names and finishes schemas in place, in the document's order, and skipping all
// that an edit does not reach would save at most a quarter of GitHub's rebuild.
import {
  handOn,
  type Ir,
  kindTraits,
  type Part,
  perPart,
  refTo,
  type Schemas,
  schemaBudget,
  type Tool,
  toolsOf,
} from '@x-cli/ir'
import { own } from '@x-cli/util'
import { isUnchanged } from './unchanged.js'

/** Hands on what was derived from each tool and schema that is as it was, with all the schemas that it reaches. */
export function reuseUnchanged(ir: Ir, earlier: Ir): void {
  if (ir.lang !== earlier.lang || schemaBudget(ir) !== schemaBudget(earlier)) return
  const changed = findChangedSchemas(ir.schemas, earlier)
  const byId = new Map(toolsOf(earlier).map((tool) => [tool.id, tool]))
  const isAffected = (tool: Tool): boolean =>
    changed.size > 0 && listRefs(earlier, tool).some((ref) => changed.has(ref))
  const tools = toolsOf(ir).flatMap((tool): [Part, Part][] => {
    const before = byId.get(tool.id)
    return before && isSameTool(tool, before) && !isAffected(before) ? [[before, tool]] : []
  })
  const schemas = Object.entries(ir.schemas).flatMap(([name, schema]): [Part, Part][] => {
    const before = own(earlier.schemas, name)
    return before && !changed.has(refTo(name)) ? [[before, schema]] : []
  })
  handOn(earlier, ir, [...tools, ...schemas])
}

/** A request's `input` repeats its parameters and its body. */
const isSameTool = (now: Tool, before: Tool): boolean =>
  now === before ||
  (kindTraits(now).request
    ? isUnchanged({ ...now, input: null }, { ...before, input: null })
    : isUnchanged(now, before))

/** References to those that were edited, added or removed, and to those that reach one of them. */
function findChangedSchemas(schemas: Schemas, earlier: Ir): Set<string> {
  if (schemas === earlier.schemas) return new Set()
  const names = Object.keys({ ...schemas, ...earlier.schemas })
  const edited = names.filter((name) => !isUnchanged(own(schemas, name), own(earlier.schemas, name)))
  const changed = new Set(edited.map(refTo))
  if (changed.size === 0) return changed
  const referrers = new Map(names.map((name) => [refTo(name), [] as string[]]))
  // An unedited schema has the references that it had, and an edited one counts already.
  for (const [name, schema] of Object.entries(earlier.schemas))
    for (const ref of listRefs(earlier, schema)) referrers.get(ref)?.push(name)
  for (const ref of changed) for (const name of referrers.get(ref) ?? []) changed.add(refTo(name))
  return changed
}

const listRefs = perPart((_ir, part: Part) => [...new Set(refsIn(part))])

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
