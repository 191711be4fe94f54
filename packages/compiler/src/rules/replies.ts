// `mask` and `select`: the fields of a reply.

import type { Endpoint, Rules, Schema, Schemas } from '@x-cli/ir'
import { ANY_DEPTH, ANY_FIELD, forEachSubschema, refName } from '@x-cli/ir'
import { memoize, own } from '@x-cli/util'
import { stepsIn } from './find-argument.js'
import { type Statement, useOf } from './statement.js'

/** `undescribed`: the document does not say what the reply holds. */
type Presence = 'found' | 'missing' | 'undescribed'

export function replyRules(
  endpoint: Endpoint,
  statements: Statement[],
  schemas: Schemas,
): Pick<Rules, 'mask' | 'withholds' | 'select'> {
  const success = endpoint.output
  const all = endpoint.responses.flatMap(({ schema }) => schema ?? [])
  const isDescribed = success != null && levelOf(schemas)(success).fields.length > 0
  const look = (statement: Statement, rule: 'mask' | 'select', written: string, roots: Schema[]): Presence => {
    const use = useOf(statement, rule, written)
    const presence = hasField(roots, pathOf(written, rule), schemas) ? 'found' : isDescribed ? 'missing' : 'undescribed'
    if (presence !== 'missing') use[presence]++
    return presence
  }
  const masks = new Set<string>()
  const select = new Set<string>()
  let withholds = false
  for (const statement of statements) {
    // An author who names one operation knows its reply better than a document that is silent.
    const holds = (presence: Presence): boolean => presence === 'found' || (presence !== 'missing' && statement.isExact)
    for (const written of statement.rules.mask ?? []) {
      masks.add(stepsIn(written).join('.'))
      look(statement, 'mask', written, all)
      withholds ||= statement.isExact || hasField(success ? [success] : [], stepsIn(written), schemas)
    }
    for (const written of statement.rules.select ?? []) {
      if (holds(look(statement, 'select', written, success ? [success] : []))) select.add(written)
    }
  }
  return {
    ...(masks.size > 0 && { mask: [...masks].map(stepsIn) }),
    ...(withholds && { withholds }),
    ...(select.size > 0 && { select: [...select] }),
  }
}

/** A selection may pick a list's items by number. */
const pathOf = (written: string, rule: 'mask' | 'select'): string[] =>
  rule === 'mask' ? stepsIn(written) : stepsIn(written.replace(/\[\d+\]/g, '')).filter((step) => !/^\d+$/.test(step))

interface Level {
  fields: [name: string, schema: Schema][]
  /** The schemas of a map's values. */
  values: Schema[]
  isList: boolean
}

/** What a schema says of one level of a value, through references, unions and lists. */
export const levelOf = memoize((schemas: Schemas) =>
  memoize((root: Schema): Level => {
    const level: Level = { fields: [], values: [], isList: false }
    const parts = new Set([root])
    for (const { $ref, properties = {}, additionalProperties, patternProperties = {}, ...rest } of parts) {
      if ($ref !== undefined) parts.add(own(schemas, refName($ref)) ?? root)
      level.fields.push(...Object.entries(properties))
      level.values.push(...Object.values(patternProperties))
      if (typeof additionalProperties === 'object') level.values.push(additionalProperties)
      level.isList ||= rest.items !== undefined
      forEachSubschema(rest, (inner) => parts.add(inner))
    }
    return level
  }),
)

function hasField(roots: Schema[], path: string[], schemas: Schemas): boolean {
  const queues = path.map(() => new Set<Schema>())
  for (const root of roots) queues[0]?.add(root)
  for (const [at, step] of path.entries()) {
    const isLast = at === path.length - 1
    for (const schema of queues[at] ?? []) {
      const { fields, values, isList } = levelOf(schemas)(schema)
      if (step === ANY_DEPTH || step === ANY_FIELD) {
        const inner = [...fields.map(([, field]) => field), ...values]
        if (isLast && inner.length > 0) return true
        for (const each of inner) queues[step === ANY_DEPTH ? at : at + 1]?.add(each)
        if (step === ANY_DEPTH || isList) queues[at + 1]?.add(schema)
        continue
      }
      for (const [name, field] of fields) {
        const end = at + (name.includes('.') ? name.split('.').length : 1)
        if (name !== (end === at + 1 ? step : path.slice(at, end).join('.'))) continue
        if (end === path.length) return true
        // What lies in a free-form field cannot be checked.
        if (levelOf(schemas)(field).fields.length === 0 && !isScalar(field)) return true
        queues[end]?.add(field)
      }
    }
  }
  return false
}

const isScalar = ({ type }: Schema): boolean =>
  type !== undefined && ![type].flat().some((each) => each === 'object' || each === 'array')

/** The name of every field at any depth, to suggest one. */
export function fieldNames(roots: Schema[], schemas: Schemas): Set<string> {
  const names = new Set<string>()
  const reached = new Set(roots)
  for (const schema of reached) {
    const { fields, values } = levelOf(schemas)(schema)
    for (const [name] of fields) names.add(name)
    for (const inner of [...fields.map(([, field]) => field), ...values]) reached.add(inner)
  }
  return names
}
