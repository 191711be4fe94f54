import { type Ir, type Relation, type Tool, toolsOf } from '@x-cli/ir'
import { setOwn } from '@x-cli/util'
import type { SkillOptions } from '../../options.js'
import { type Reporter, within } from '../../problems/problem.js'
import type { RelatesHint } from '../../toolset.js'
import { type Authored, readEntries } from './authored.js'
import { readLinks } from './links.js'
import { inferredRelations } from './reuse.js'
import { findStateActions } from './state-actions.js'
import { toolFinder } from './tool-finder.js'
import { nextSteps, workflowsByFirstStep } from './workflows.js'

/** A workflow is offered when it begins with one of this many of the best next steps. */
const WORKFLOW_REACH = 4
/** This many of the best next steps come before the actions that have `availableWhen`. */
const BEFORE_STATE_ACTIONS = 2

/** What may follow each tool: what its authors say, then its links, then the workflows' steps, then what is inferred. */
export function linkRelates(
  ir: Ir,
  hints: ReadonlyMap<string, RelatesHint>,
  option: SkillOptions['relates'],
  reporter: Reporter,
  earlier?: Ir,
): Ir['relates'] {
  const relates: Ir['relates'] = {}
  if (option === false) return relates
  const configured = readOption(option ?? {}, ir, reporter)
  const inferredById = inferredRelations(ir, earlier)
  const [steps, workflows] = [nextSteps(ir), workflowsByFirstStep(ir)]
  const stateActions = findStateActions(ir)
  for (const tool of toolsOf(ir)) {
    const hint = hints.get(tool.id)
    const stated: Authored[] = [...(configured.get(tool) ?? []), ...(hint ? readHint(hint, ir, tool, reporter) : [])]
    const inferred = inferredById.get(tool.id) ?? []
    const best = inferred.slice(0, WORKFLOW_REACH).filter(({ finder }) => finder !== 'only')
    const shortcuts = best.flatMap(({ id }) => (id !== tool.id && workflows.get(id)) || [])
    const actions = stateActions.get(tool.id) ?? []
    const leading = [...best.slice(0, BEFORE_STATE_ACTIONS), ...actions, ...best.slice(BEFORE_STATE_ACTIONS)]
    const derived = [...(steps.get(tool.id) ?? []), ...leading, ...shortcuts, ...inferred.slice(best.length)]
    setOwn(
      relates,
      tool.id,
      stated.length + steps.size + shortcuts.length + actions.length > 0 ? merge(stated, derived) : inferred,
    )
  }
  return relates
}

function readOption(option: Record<string, unknown>, ir: Ir, reporter: Reporter): Map<Tool, Authored[]> {
  const tools = toolFinder(ir)
  const configured = new Map<Tool, Authored[]>()
  for (const [name, entries] of Object.entries(option)) {
    const tool = tools.find(name)
    if (!tool) reporter.error('unknown-relates-tool', `In the option relates: ${tools.whyNot(name)}`)
    const read = readEntries(entries, { tool, schemas: ir.schemas }, tools, (code, message, index) => {
      const place = `relates[${JSON.stringify(name)}]${index === undefined ? '' : `[${index}]`}`
      reporter.error(code, `In the option ${place}: ${message}`)
    })
    if (tool) configured.set(tool, [...(configured.get(tool) ?? []), ...read])
  }
  return configured
}

/** A mistake in a document is only a warning, except in a condition, where it would offer the wrong steps. */
function readHint({ where, links, xRelates }: RelatesHint, ir: Ir, tool: Tool, reporter: Reporter): Authored[] {
  const tools = toolFinder(ir, tool.api)
  return [
    ...readEntries(xRelates, { tool, schemas: ir.schemas }, tools, (code, message, ...keys) =>
      reporter[keys.at(-1) === 'when' ? 'error' : 'warn'](code, message, within(where, 'x-relates', ...keys)),
    ),
    ...readLinks(links, tools, (message) => reporter.warn('invalid-link', message, within(where, 'responses'))),
  ]
}

/**
 * The first word on a tool counts, and keeps what is known of its arguments. A condition therefore holds for the
 * inferred entry too. Only entries with conditions or arguments of their own can name one tool twice.
 */
function merge(stated: Authored[], derived: Relation[]): Relation[] {
  const hidden = new Set(stated.filter(({ hide, when }) => hide && !when).map(({ id }) => id))
  const merged: Relation[] = []
  for (const { hide, ...entry } of [...stated, ...derived] as Authored[]) {
    if (hidden.has(entry.id) || hide) continue
    const earlier = merged.filter(({ id }) => id === entry.id)
    const isVariant = earlier.every((each) => (entry.when && each.when) || (entry.args && each.args && entry.desc))
    if (isVariant) merged.push(entry)
    else for (const each of earlier) inherit(each, entry)
  }
  for (const { id, hide, when } of stated) {
    if (!hide || !when) continue
    for (const each of merged.filter((relation) => relation.id === id)) {
      each.when = each.when ? `(${each.when}) && !(${when})` : `!(${when})`
    }
  }
  return merged
}

function inherit(relation: Relation, { from, nested_from, args, finder }: Relation): void {
  if (from) relation.from = { ...from, ...relation.from }
  if (nested_from) relation.nested_from = { ...nested_from, ...relation.nested_from }
  if (args) relation.args = { ...args, ...relation.args }
  if (finder) relation.finder = 'also'
}
