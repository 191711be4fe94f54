// `mask` and `select`: the fields of a reply.

import type { Rules, Schema, Schemas, Tool } from '@x-cli/ir'
import {
  kindTraits,
  listReplySchemas,
  PathMatcher,
  reachesField,
  readLevel,
  splitRulePath,
  successResponse,
  walkFields,
} from '@x-cli/ir'
import { type Statement, useOf } from './statement.js'

/** `undescribed`: the document does not say what the reply holds. */
type Presence = 'found' | 'missing' | 'undescribed'

export function replyRules(
  tool: Tool,
  statements: Statement[],
  schemas: Schemas,
): Pick<Rules, 'mask' | 'mask_exempt' | 'withholds' | 'select'> {
  const success = [tool.output ?? []].flat()
  const isDescribed = success.some((schema) => readLevel(schema, schemas).fields.length > 0)
  const look = (statement: Statement, rule: 'mask' | 'select', written: string, roots: Schema[]): Presence => {
    const use = useOf(statement, rule, written)
    // The author's spelling must be the document's, so that a renamed field is noticed.
    const matcher = PathMatcher.of([splitPath(written, rule)], (name) => name)
    const presence = reachesField(roots, matcher, schemas) ? 'found' : isDescribed ? 'missing' : 'undescribed'
    if (presence !== 'missing') use[presence]++
    return presence
  }
  const masks = new Set<string>()
  const select = new Set<string>()
  for (const statement of statements) {
    // An author who names one operation knows its reply better than a document that is silent.
    const holds = (presence: Presence): boolean => presence === 'found' || (presence !== 'missing' && statement.isExact)
    for (const written of statement.rules.mask ?? []) {
      masks.add(splitRulePath(written).join('.'))
      look(statement, 'mask', written, listReplySchemas(tool))
    }
    for (const written of statement.rules.select ?? []) {
      if (holds(look(statement, 'select', written, success))) select.add(written)
    }
  }
  const mask = [...masks].map(splitRulePath)
  const named = statements.flatMap(({ isExact, rules }) => (isExact && rules.mask ? [rules.mask] : []))
  const isExempt = named.some(({ length }) => length === 0)
  const { request } = kindTraits(tool)
  // An export's schema may describe its rows.
  const isExemptExport = isExempt && !/json|\*/i.test((request && successResponse(request)?.content_type) ?? '')
  const withholds =
    named.some(({ length }) => length > 0) ||
    (mask.length > 0 && !isExemptExport && reachesField(success, PathMatcher.of(mask), schemas))
  return {
    ...(mask.length > 0 && { mask }),
    ...(isExempt && { mask_exempt: true }),
    ...(withholds && { withholds }),
    ...(select.size > 0 && { select: [...select] }),
  }
}

/** A selection may pick a list's items by number. */
const splitPath = (written: string, rule: 'mask' | 'select'): string[] =>
  rule === 'mask'
    ? splitRulePath(written)
    : splitRulePath(written.replace(/\[\d+\]/g, '')).filter((step) => !/^\d+$/.test(step))

/** The name of every field at any depth, to suggest one. */
export const fieldNames = (roots: Schema[], schemas: Schemas): Set<string> =>
  new Set([...walkFields(roots, undefined, schemas)].flatMap(({ name }) => name ?? []))
