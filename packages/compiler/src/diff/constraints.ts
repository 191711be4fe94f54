import { type JsonType, LOWER_BOUNDS, ownTypes, type Schema, UPPER_BOUNDS } from '@x-cli/ir'

export interface Finding {
  /** Whether a value that was accepted may now be refused, or mean something else. */
  narrows: boolean
  text: string
}

const RULES = ['pattern', 'multipleOf', 'uniqueItems'] as const

/** The keywords that `compareConstraints` has words for. */
export const CONSTRAINTS = [...LOWER_BOUNDS, ...UPPER_BOUNDS, ...RULES, 'enum', 'const', 'additionalProperties']

const listedValues = (schema: Schema): string[] | undefined =>
  ('const' in schema ? [schema.const] : schema.enum)?.map((value) => JSON.stringify(value))

const shown = (items: string[]): string => items.slice(0, 8).join(', ') + (items.length > 8 ? ', …' : '')

/** The types of a form; `undefined` stands for any. */
export const typesOf = (schema: Schema): (JsonType | undefined)[] =>
  ownTypes(schema).length > 0 ? ownTypes(schema) : [undefined]

export const admitsType = (schema: Schema, type: JsonType | undefined): boolean =>
  typesOf(schema).some(
    (allowed) => allowed === undefined || allowed === type || (allowed === 'number' && type === 'integer'),
  )

/** How the rules on a value itself differ, leaving aside its type, fields and items. */
export function compareConstraints(old: Schema, now: Schema): Finding[] {
  const findings = compareValues(listedValues(old), listedValues(now))
  const note = (key: keyof Schema, narrows: boolean): void => {
    const text = now[key] === undefined ? `no longer has ${key}` : `now has ${key} ${now[key]}`
    if ((old[key] ?? false) !== (now[key] ?? false)) findings.push({ narrows, text })
  }
  for (const key of LOWER_BOUNDS) {
    const floor = key === 'minimum' || key === 'exclusiveMinimum' ? -Infinity : 0
    note(key, (now[key] ?? floor) > (old[key] ?? floor))
  }
  for (const key of UPPER_BOUNDS) note(key, (now[key] ?? Infinity) < (old[key] ?? Infinity))
  for (const key of RULES) note(key, Boolean(now[key]))
  const [wasClosed, isClosed] = [old.additionalProperties === false, now.additionalProperties === false]
  if (wasClosed !== isClosed)
    findings.push({ narrows: isClosed, text: `${isClosed ? 'now' : 'no longer'} refuses other fields` })
  // Where fields are listed, the runtime takes others only if the schema says so.
  else if (Boolean(old.additionalProperties) !== Boolean(now.additionalProperties)) {
    const narrows = !now.additionalProperties
    findings.push({ narrows, text: `${narrows ? 'no longer' : 'now'} declares other fields` })
  }
  return findings
}

function compareValues(old: string[] | undefined, now: string[] | undefined): Finding[] {
  if (!now) return old ? [{ narrows: false, text: 'is no longer limited to listed values' }] : []
  if (!old) return [{ narrows: true, text: `is now limited to ${shown(now)}` }]
  const without = (values: string[], others: Set<string>): string[] => values.filter((value) => !others.has(value))
  const [lost, gained] = [without(old, new Set(now)), without(now, new Set(old))]
  return [
    ...(lost.length > 0 ? [{ narrows: true, text: `no longer allows ${shown(lost)}` }] : []),
    ...(gained.length > 0 ? [{ narrows: false, text: `also allows ${shown(gained)}` }] : []),
  ]
}
