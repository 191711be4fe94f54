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
  MASKED,
  type RemovedArgument,
  type Tool,
  toolById,
  variablesIn,
} from '@x-cli/ir'
import { isRecord, mapChildren, memoize } from '@x-cli/util'
import type { Fields } from '../core/run.js'
import { REDACTED, withoutCredentials } from '../core/secrets.js'
import { Mask } from '../reply/mask.js'
import { Echoes } from '../reply/mask-echoes.js'

const findMasksAtAnyDepth = memoize((ir: Ir) =>
  everyTool(ir).flatMap(({ rules }) => rules?.mask?.filter(([step]) => step === ANY_DEPTH) ?? []),
)

/** A field that any of a resource's operations masks is private in all of them, under any wrapper. */
const findMask = memoize((ir: Ir) =>
  memoize((tool: Tool): Mask | undefined => {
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
    return all.length > 0 ? Mask.of(all) : undefined
  }),
)

/** A copy with markers in place of credentials and masked values, also where another field repeats one. */
export function concealValues<Value>(ir: Ir, tool: Tool, value: Value): Value {
  const taken: string[] = []
  const plain = withoutCredentials(value, taken)
  const shown = findMask(ir)(tool)?.apply(plain, taken) ?? plain
  return (taken.length > 0 ? new Echoes(taken).from(shown) : shown) as Value
}

/** Whether a value is, or holds, a marker. Backends and middleware often write asterisks for a secret. */
export function isConcealed(value: unknown): boolean {
  if (typeof value === 'string')
    return value.includes(MASKED) || value.includes(REDACTED) || /^\S*[*•]{3}\S*$/.test(value)
  return (isRecord(value) || Array.isArray(value)) && Object.values(value).some(isConcealed)
}

/** The last name of a fixed or hidden argument, folded. */
export const foldRemovedName = (removed: RemovedArgument): string =>
  foldKey('param' in removed ? removed.param.name : (removed.field.at(-1) ?? ''))

/** A record as it may be shown and stored. `fixed` has this caller's values, which the record may hold under any name. */
export function concealRecord(ir: Ir, tool: Endpoint, record: Fields, fixed: FixedArgument[] = []): Fields {
  const shown = concealValues(ir, tool, removeFixedFields(tool, record))
  const values = fixed.filter((_, at) => variablesIn(tool.rules?.fixed?.[at]?.value).length > 0)
  return values.length > 0 ? (new Echoes(values.map(({ value }) => value)).from(shown) as Fields) : shown
}

/** A record without the fields that the operation's `fixed` rule sets. */
export function removeFixedFields({ rules }: Endpoint, record: Fields): Fields {
  const names = rules?.fixed?.map(foldRemovedName)
  if (!names) return record
  const visit = (value: unknown): unknown =>
    mapChildren(value, (inner, key) => (names.includes(foldKey(String(key))) ? undefined : visit(inner)))
  return visit(record) as Fields
}
