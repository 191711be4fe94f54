// `fixed` and `hide`: decides which arguments of a tool they cover.

import type { FixedArgument, NameGuard, Rules, Schemas, Tool } from '@x-cli/ir'
import { BODY_ARG, isReadOnly, kindTraits, parseArgumentName, shapeOf, variablesIn } from '@x-cli/ir'
import { foldSpelling } from '@x-cli/util'
import type { Reporter } from '../problems/problem.js'
import { type FoundArgument, findArguments, formatKey } from './find-argument.js'
import { fitValue } from './fixed-value.js'
import { explainNested, holdsAtAnyDepth } from './nested-fields.js'
import { withoutArgument } from './remove-argument.js'
import { nameOf, placeOfField, type Statement, useOf } from './statement.js'

/** One name in one rule, with what it covers in the tool. */
interface Named {
  rule: 'fixed' | 'hide'
  statement: Statement
  written: string
  found: FoundArgument[]
  /** It means one path, and not a name wherever it occurs. */
  isPath: boolean
  /** Those of `found` that may only share the name. */
  doubtful: FoundArgument[]
}

type Removal = FoundArgument & Named

export function removeArguments<Kind extends Tool>(
  tool: Kind,
  statements: Statement[],
  schemas: Schemas,
  reporter: Reporter,
): { tool: Kind; rules: Pick<Rules, 'fixed' | 'hide' | 'guards' | 'tenant'> } {
  const named = statements.flatMap((statement) => findNamed(tool, statement, statements, schemas))
  const removals = named.flatMap((each) => each.found.map((found): Removal => ({ ...found, ...each })))
  const pinned = dropRepeats(removals.filter((each) => each.rule === 'fixed' && takesValue(each, schemas)))
  const isPinned = ({ key }: Removal): boolean => pinned.some((other) => `${key}\n`.startsWith(`${other.key}\n`))
  const hidden = dropRepeats(removals.filter((removal) => !isPinned(removal)))
  for (const removal of hidden) checkHidden(tool, removal, reporter)
  for (const each of named) noteNested(tool, each, pinned)

  const isBinding = (removal: Removal): boolean => !removal.isAside || isOnlySelection(tool, removal, pinned)
  const fixed = pinned.map((removal): FixedArgument => {
    const { statement, written, argument } = removal
    const { value, fault } = fitValue(readValue(removal), removal, schemas)
    const message = `The fixed "${written}" of ${nameOf(tool)} ${fault}`
    if (fault) reporter.error('invalid-fixed-value', message, placeOfField(statement, 'fixed', written))
    return { ...argument, value, ...(!removal.isDirect && !isBinding(removal) && { if_held: true }) }
  })
  const hide = hidden.map(({ argument }) => argument)

  const held = named.filter((each) => !isExempt(each, statements))
  const binding = pinned.filter((each) => each.isDirect || isBinding(each))
  if (!isReadOnly(tool)) noteUnbound(tool, held, binding)
  const guards = listGuards(tool, held)
  const tenant = listTenantGuards(tool, held, binding)
  return {
    tool: [...fixed, ...hide].reduce((rest, each) => withoutArgument(rest, each, schemas), tool),
    rules: {
      ...(fixed.length > 0 && { fixed }),
      ...(hide.length > 0 && { hide }),
      ...(guards.length > 0 && { guards }),
      ...(tenant.length > 0 && { tenant }),
    },
  }
}

const readValue = ({ statement, written }: Named): unknown => statement.rules.fixed?.[written]

/** The later rule for one argument wins. */
const dropRepeats = (removals: Removal[]): Removal[] => [...new Map(removals.map((each) => [each.key, each])).values()]

function findNamed(tool: Tool, statement: Statement, statements: Statement[], schemas: Schemas): Named[] {
  const { rules, isExact } = statement
  const find = (rule: Named['rule'], written: string): Named => {
    const { name, in: location } = parseArgumentName(written)
    const all = findArguments(tool, written, schemas)
    const direct = all.filter(({ isDirect }) => isDirect)
    const isInDoubt = rule === 'fixed' && !holdsAtAnyDepth(written, rules.fixed?.[written], all)
    const nested = isInDoubt ? all.filter(({ isNested }) => isNested) : []
    const namesPlace = location === 'body' ? !written.includes('**.') : location !== undefined && nested.length > 0
    const isPath = isExact && namesPlace && direct.length > 0
    const leftOpen = nested.length < all.length && isExempt({ rule, statement }, statements) ? nested : []
    const found = isPath ? direct : all.filter((each) => !leftOpen.includes(each))
    // An author who names one operation knows its body better than a document that lists no field.
    if (found.length === 0 && isExact && location === 'body' && hasOpenBody(tool, schemas)) {
      const field = [BODY_ARG, ...name.split('.')]
      const flags = { required: false, readOnly: false, isVariant: false, isAside: false, isDirect: true }
      found.push({ key: field.join('\n'), argument: { field, schema: {} }, schema: {}, ...flags })
    }
    useOf(statement, rule, written).found += found.length
    return { rule, statement, written, found, isPath, doubtful: nested.filter((each) => found.includes(each)) }
  }
  return [
    ...Object.keys(rules.fixed ?? {}).map((written) => find('fixed', written)),
    ...(rules.hide ?? []).map((written) => find('hide', written)),
  ]
}

function hasOpenBody(tool: Tool, schemas: Schemas): boolean {
  const body = kindTraits(tool).request?.request_body
  const shape = body && shapeOf(body.schema, schemas)
  return shape?.properties.size === 0 && (shape.types.size === 0 || shape.types.has('object'))
}

/** What only shares the name, such as an `owner` that is an object, is hidden in place of being set. */
function takesValue(removal: Removal, schemas: Schemas): boolean {
  if (removal.readOnly || removal.isVariant) return false
  if (removal.isDirect) return true
  const { types } = shapeOf(removal.schema, schemas)
  const value = readValue(removal)
  const needsObject = types.has('object') && [...types].every((type) => type === 'object' || type === 'null')
  return needsObject ? typeof value === 'object' : removal.required || !fitValue(value, removal, schemas).fault
}

/** A read or a delete that has the name nowhere else would otherwise reach every tenant. */
function isOnlySelection({ effect }: Tool, removal: Removal, pinned: Removal[]): boolean {
  return effect !== 'write' && pinned.filter(({ written }) => written === removal.written).length === 1
}

/** `checkFields` judges this once every tool is known. */
function noteNested(tool: Tool, { rule, written, found, doubtful, statement }: Named, pinned: Removal[]): void {
  const isSet = ({ key }: FoundArgument): boolean =>
    pinned.some((other) => other.key === key && other.statement === statement && other.written === written)
  const [nested, others] = [doubtful.find(isSet), found.filter((each) => !doubtful.includes(each))]
  const use = useOf(statement, rule, written)
  use.hasOwnPlace ||= others.length > 0
  if (nested) use.doubt ??= explainNested(tool, written, nested, others, statement.isExact)
}

function checkHidden(tool: Tool, removal: Removal, reporter: Reporter): void {
  const { required, isDirect, isAside, rule, written, key, statement } = removal
  // Only a call that gives the object around it is then refused.
  if (!required || (isAside && !isDirect)) return
  const cure =
    rule === 'hide'
      ? 'Give it a value in "fixed".'
      : `It cannot take the fixed "${written}". Say where that one is, as in "path.${written}" or "query.${written}".`
  const label = isDirect ? written : formatKey(key)
  const message = `${nameOf(tool)} requires "${label}", so no call could succeed without it. ${cure}`
  reporter.error('hidden-required', message, placeOfField(statement, rule, written))
}

/** An empty rule under a tool's own name says that its owner has looked. What the tool declares stays covered. */
const isExempt = ({ rule, statement }: Pick<Named, 'rule' | 'statement'>, statements: Statement[]): boolean =>
  !statement.isExact &&
  statements.some(({ isExact, rules }) => isExact && rules[rule] && Object.keys(rules[rule]).length === 0)

/** A write is bound by the name itself, or by the same variable under another name. */
function noteUnbound(tool: Tool, named: Named[], binding: Removal[]): void {
  const bound = new Set(binding.flatMap((each) => variablesIn(readValue(each))))
  for (const each of named.filter(({ rule, statement }) => rule === 'fixed' && !statement.isExact)) {
    const { written, found, statement } = each
    const isBound = found.some(({ key }) => binding.some((other) => other.key === key))
    if (isBound || variablesIn(readValue(each)).every((variable) => bound.has(variable))) continue
    if (!statement.unbound.get(written)?.push(tool)) statement.unbound.set(written, [tool])
  }
}

/** A variable under a pattern stands for a tenant. In a write's body it is a value to set, and selects no record. */
function listTenantGuards(tool: Tool, named: Named[], binding: Removal[]): NameGuard[] {
  if (!kindTraits(tool).request) return []
  const selecting = binding.filter(({ argument }) => tool.effect === 'read' || 'param' in argument)
  const carried = new Set(selecting.flatMap((each) => variablesIn(readValue(each))))
  const isCarried = (each: Named): boolean =>
    each.found.some(({ key }) => selecting.some((other) => other.key === key)) ||
    variablesIn(readValue(each)).every((variable) => carried.has(variable))
  const fixed = named.filter(({ rule }) => rule === 'fixed')
  const values = fixed.filter((each) => !each.statement.isExact && !isCarried(each)).map(readValue)
  // The tool's own rule may give the tenant another name, and a later rule another value.
  const latest = new Map(fixed.map((each) => [parseArgumentName(each.written).name, readValue(each)]))
  return [...latest].filter(([, value]) => values.includes(value)).map(([name, value]) => ({ name, value }))
}

function listGuards(tool: Tool, named: Named[]): NameGuard[] {
  const guards = new Map<string, NameGuard>()
  const hidden = named.filter(({ rule }) => rule === 'hide')
  for (const each of [...hidden, ...named.filter(({ rule }) => rule === 'fixed')]) {
    const guard = parseArgumentName(each.written)
    const { request } = kindTraits(tool)
    const takesNothing =
      guard.in !== undefined && (!request || (guard.in === 'body' && request.method === 'GET' && !request.request_body))
    if (each.isPath || takesNothing) continue
    guards.set(`${guard.in} ${foldSpelling(guard.name)}`, {
      ...guard,
      ...(each.rule === 'fixed' && { value: readValue(each) }),
    })
  }
  return [...guards.values()]
}
