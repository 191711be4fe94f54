import {
  argumentLabel,
  isReadOnly,
  type NameGuard,
  type RemovedArgument,
  type Rules,
  type Tool,
  type WriteLimits,
} from '@x-cli/ir'
import { isEqual } from '@x-cli/util'
import { compareAccess } from './access.js'
import type { Change } from './tools.js'

type RuleChange = Omit<Change, 'tool'>

const keyOf = (removed: RemovedArgument): string =>
  'param' in removed ? `${removed.param.location}.${removed.param.name}` : argumentLabel(removed)

const valuesOf = ({ fixed = [] }: Partial<Rules>): Map<string, string> =>
  new Map(fixed.map((each) => [keyOf(each), JSON.stringify(each.value)]))

const describeGuard = ({ name, in: location, ...fixed }: NameGuard): string =>
  `an undeclared ${location ? `${location}.` : ''}${name}${'value' in fixed ? ` other than ${JSON.stringify(fixed.value)}` : ''}`

const lacking = (these: string[], those: string[]): string[] => these.filter((each) => !those.includes(each))

/** A rule that has no words here is still reported, as a break: see `fields.ts`. */
export function compareRules(before: Tool, after: Tool): RuleChange[] {
  const [old, now]: [Partial<Rules>, Partial<Rules>] = [before.rules ?? {}, after.rules ?? {}]
  const [oldFixed, newFixed] = [valuesOf(old), valuesOf(now)]
  const [oldMasks = [], newMasks = []] = [old, now].map(({ mask = [] }) => mask.map((path) => path.join('.')))
  const [oldHidden = [], newHidden = []] = [old, now].map(({ hide = [] }) => hide.map(keyOf))
  // Where the declared arguments changed too, those say it better.
  const isSameRemoved = isEqual([[...oldFixed], oldHidden], [[...newFixed], newHidden])
  const [oldGuards = [], newGuards = []] = [old, now].map(({ guards = [] }) =>
    isSameRemoved ? guards.map(describeGuard) : [],
  )
  const unmasked = lacking(oldMasks, newMasks)
  const access = compareAccess(old, now)
  const looser = [
    ...access.looser,
    ...[...oldFixed].map(([key, value]) => {
      if (!newFixed.has(key)) return `${key} is no longer fixed`
      return newFixed.get(key) !== value && `${key} is now fixed to ${newFixed.get(key)}, not ${value}`
    }),
    ...lacking(oldHidden, [...newHidden, ...newFixed.keys()]).map((key) => `${key} is no longer hidden`),
    ...lacking(oldGuards, newGuards).map((guard) => `no longer refuses ${guard}`),
    ...unmasked.map((path) => `reply ${path} is no longer masked`),
    old.withholds && !now.withholds && unmasked.length === 0 && 'its reply no longer has a field that its mask names',
    !old.mask_exempt && now.mask_exempt && old.mask && 'its exports and filters are no longer held to its mask',
    old.success && !now.success && `its reply need no longer meet ${old.success.text}`,
    old.success === undefined && now.success === false && 'its reply is no longer checked for a reported failure',
    old.confirm && !now.confirm && 'no longer needs confirmation',
    old.workflow_only && !now.workflow_only && 'is no longer for workflows only',
    !isReadOnly(before) && isReadOnly(after) && 'now counts as a read',
    before.effect === 'delete' && after.effect === 'write' && 'no longer counts as a delete',
  ]
  const asks = (rules: Partial<Rules>): boolean => Boolean(rules.confirm ?? rules.confirms)
  const breaks = [
    ...access.tighter,
    ...lacking([...newFixed.keys()], [...oldFixed.keys()]).map((key) => `${key} is now fixed to ${newFixed.get(key)}`),
    !asks(old) && asks(now) && 'now needs confirmation',
    !old.workflow_only && now.workflow_only && 'is now for workflows only',
  ]
  const others = [
    ...lacking(newGuards, oldGuards).map((guard) => `now refuses ${guard}`),
    ...lacking(newHidden, oldHidden).map((key) => `${key} is now hidden`),
    !old.withholds && now.withholds && String(oldMasks) === String(newMasks) && 'its reply now has a masked field',
    ...lacking(newMasks, oldMasks).map((path) => `reply ${path} is now masked`),
    now.success && now.success.text !== (old.success || undefined)?.text && `succeeds only if ${now.success.text}`,
    old.success === false && now.success === undefined && 'its reply is now checked for a reported failure',
    String(old.select) !== String(now.select) && `shows ${now.select?.join(', ') ?? 'every field'} by default`,
  ]
  const changes = (messages: unknown[], kind: Omit<RuleChange, 'message'>): RuleChange[] =>
    messages.flatMap((message) => (typeof message === 'string' ? { ...kind, message } : []))
  return [
    ...changes(looser, { breaking: false, loosened: true }),
    ...changes(breaks, { breaking: true }),
    ...changes(others, { breaking: false }),
  ]
}

export const WRITE_LIMITS = ['confirmAfter', 'maxPerRun', 'maxPerHour'] as const

/** These limits belong to the whole skill, so the option's name stands in a tool's place. */
export function compareWriteLimits(old: WriteLimits = {}, now: WriteLimits = {}): Change[] {
  return WRITE_LIMITS.flatMap((name): Change[] => {
    const [before, after] = [old[name], now[name]]
    if (before === after) return []
    const isLooser = after === undefined || (before !== undefined && after > before)
    const message = `is now ${after ?? 'unlimited'}, not ${before ?? 'unlimited'}`
    return [{ breaking: !isLooser, ...(isLooser && { loosened: true }), tool: `writes.${name}`, message }]
  })
}
