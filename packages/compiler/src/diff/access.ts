import { type AccessRules, formatArgumentPath, formatRestriction, type Restriction, type Schema } from '@x-cli/ir'
import { isEqual } from '@x-cli/util'
import { compareConstraints } from './constraints.js'

/** What lets more through, and what lets less. A change that cannot be shown to be tighter counts as looser. */
export function compareAccess(old: AccessRules, now: AccessRules): { looser: string[]; tighter: string[] } {
  const [before, after] = [listDemands(old, now), listDemands(now, old)]
  return {
    looser: [
      ...before.roles.map((role) => `is now also for ${role}`),
      ...before.unmet.map((text) => `no longer demands ${text}`),
    ],
    tighter: [
      ...after.roles.map((role) => `is no longer for ${role}`),
      ...after.unmet.map((text) => `now demands ${text}`),
    ],
  }
}

/** Whom `other` admits that `rules` do not, and what `rules` demand that `other` does not. */
function listDemands(rules: AccessRules, other: AccessRules): { roles: string[]; unmet: string[] } {
  const { roles, restrict = [], available_when = [] } = rules
  const lostLimits = restrict.filter((limit) => !other.restrict?.some((each) => implies(each, limit)))
  const lostConditions = available_when.filter(
    ({ text: _, ...rule }) => !other.available_when?.some(({ text: _, ...each }) => isEqual(each, rule)),
  )
  return {
    roles: roles ? (other.roles?.filter((role) => !roles.includes(role)) ?? ['callers without a role']) : [],
    unmet: [...lostLimits.map(formatRestriction), ...lostConditions.map(({ text }) => text)],
  }
}

const ORDERED = /^(enum|const|description|(exclusiveM|m)(in|ax)(imum|Length|Items|Properties))$/

/** Whether every value that meets one restriction meets the other too. */
function implies(one: Restriction, other: Restriction): boolean {
  if (formatArgumentPath(one.path) !== formatArgumentPath(other.path) || (one.if_given && !other.if_given)) return false
  const keywords = Object.keys(other.schema) as (keyof Schema)[]
  const isKept = (keyword: keyof Schema): boolean =>
    ORDERED.test(keyword) || isEqual(one.schema[keyword], other.schema[keyword])
  return keywords.every(isKept) && compareConstraints(other.schema, one.schema).every(({ narrows }) => narrows)
}
