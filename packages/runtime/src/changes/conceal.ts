// What a change may not show or store: credentials, and the values that rules mask or fix.

import {
  ANY_DEPTH,
  ANY_FIELD,
  type Endpoint,
  everyTool,
  type FixedArgument,
  findRole,
  foldKey,
  type Ir,
  PathMatcher,
  type RemovedArgument,
  type Tool,
  toolById,
  variablesIn,
} from '@x-cli/ir'
import { isRecord, mapChildren, memoize } from '@x-cli/util'
import type { Fields } from '../core/run.js'
import { holdsMarker, withoutCredentials } from '../core/secrets.js'
import { applyMask, type Taken } from '../reply/mask.js'
import { Echoes } from '../reply/mask-echoes.js'

/** A field that any tool masks at every depth is private wherever it is sent. */
export const findMasksAtAnyDepth = memoize((ir: Ir): string[][] => {
  const paths = everyTool(ir).flatMap(({ rules }) => rules?.mask?.filter(([step]) => step === ANY_DEPTH) ?? [])
  return [...new Map(paths.map((path) => [JSON.stringify(path), path])).values()]
})

/** A field that any of a resource's operations masks is private in all of them, under any wrapper. */
const findMask = memoize((ir: Ir) =>
  memoize((tool: Tool): PathMatcher | undefined => {
    const operations = findRole(ir, tool)?.resource.operations ?? [{ tool: tool.id, wrapper: [] }]
    const paths = operations.flatMap(({ tool: id, wrapper = [] }) =>
      (toolById(ir, id)?.rules?.mask ?? []).map((path) => {
        const isOuter = (step: string, at: number): boolean =>
          step === wrapper[at] || step === ANY_FIELD || step === ANY_DEPTH || step === 'attributes'
        const start = path.findIndex((step, at) => !isOuter(step, at))
        return [ANY_DEPTH, ...path.slice(Math.max(start, 0))]
      }),
    )
    const all = [...paths, ...findMasksAtAnyDepth(ir)]
    return all.length > 0 ? PathMatcher.of(all) : undefined
  }),
)

/** A copy with markers in place of credentials and masked values, also where another field repeats one. */
export function concealValues<Value>(ir: Ir, tool: Tool, value: Value): Value {
  const credentials: string[] = []
  const plain = withoutCredentials(value, credentials)
  const taken: Taken[] = credentials.map((each) => ({ value: each }))
  const mask = findMask(ir)(tool)
  const shown = mask ? applyMask(mask, plain, taken) : plain
  return (taken.length > 0 ? new Echoes(taken).from(shown) : shown) as Value
}

/** Whether a value is, or holds, a marker. Backends and middleware often write asterisks for a secret. */
export function isConcealed(value: unknown): boolean {
  if (typeof value === 'string') return holdsMarker(value) || /^\S*[*•]{3}\S*$/.test(value)
  return (isRecord(value) || Array.isArray(value)) && Object.values(value).some(isConcealed)
}

/** The last name of a fixed or hidden argument, folded. */
const foldRemovedName = (removed: RemovedArgument): string =>
  foldKey('param' in removed ? removed.param.name : (removed.field.at(-1) ?? ''))

/** A record as it may be shown and stored. `fixed` has this caller's values, which the record may hold under any name. */
export function concealRecord(ir: Ir, tool: Endpoint, record: Fields, fixed: FixedArgument[] = []): Fields {
  const shown = concealValues(ir, tool, removeFixedFields(tool, record))
  const values = fixed.filter((_, at) => variablesIn(tool.rules?.fixed?.[at]?.value).length > 0)
  return values.length > 0 ? (new Echoes(values).from(shown) as Fields) : shown
}

/** A record without the fields that the operation's `fixed` rule sets. */
export function removeFixedFields({ rules }: Endpoint, record: Fields): Fields {
  const names = rules?.fixed?.map(foldRemovedName)
  if (!names) return record
  const visit = (value: unknown): unknown =>
    mapChildren(value, (inner, key) => (names.includes(foldKey(String(key))) ? undefined : visit(inner)))
  return visit(record) as Fields
}
