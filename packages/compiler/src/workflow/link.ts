import { combineEffects, isReadOnly, orderSteps, type Reference, referencesBefore } from '@x-cli/ir'
import { uniqueByName } from '../authored/fields.js'
import type { SourceNode } from '../authored/node.js'
import { findOrigin } from '../authored/values.js'
import type { Draft, DraftStep } from './draft.js'
import type { Targets } from './targets.js'
import { referencesAfter } from './uses.js'

const MAX_NAMED_IN_CYCLE = 20

interface Linked extends DraftStep {
  name: string
  depends_on: string[]
  /** Where each dependency is first stated. */
  places: Map<string, SourceNode>
}

/** Gives a workflow its steps, in order. The workflows that it calls must be linked already. */
export function linkSteps(draft: Draft, targets: Targets): void {
  draft.steps = uniqueByName(draft.steps, 'a step', ({ step, nameNode }) => [step.name, nameNode])
  const positions = new Map(draft.steps.map(({ step }, index) => [step.name, index]))
  const linked = draft.steps.map((entry): Linked => {
    const places = findDependencies(entry, positions, targets)
    if (draft.isArazzo) refuseLaterSteps(entry, places, positions)
    entry.step.depends_on = [...places.keys()]
    return { ...entry, name: entry.step.name, depends_on: entry.step.depends_on, places }
  })
  const { order, cycles } = orderSteps(linked, ({ declared }) => declared.map((node) => node.spelling))
  for (const cycle of cycles) {
    const names = cycle.map(({ name }) => name)
    cycle[0]?.places.get(names[1] ?? '')?.error('cycle', `These steps wait for one another: ${describeCycle(names)}.`)
  }
  markConcurrent(draft, targets)
  draft.workflow.steps = order.map(({ step }) => step)
  const called = [...draft.steps.map(({ step }) => targets.targetOf(step)), ...(draft.called ?? [])]
  Object.assign(draft.workflow, combineEffects(called))
}

export function describeCycle(names: string[]): string {
  const rest = names.length - MAX_NAMED_IN_CYCLE
  return [...names.slice(0, MAX_NAMED_IN_CYCLE), ...(rest > 0 ? [`(${rest} more)`] : []), names[0]].join(' -> ')
}

function findDependencies(
  { step, declared }: DraftStep,
  positions: Map<string, number>,
  targets: Targets,
): Map<string, SourceNode> {
  const mentionsIn = (references: Reference[]): [string | undefined, SourceNode | undefined][] =>
    references.filter(({ path }) => path[0] === 'steps').map((reference) => [reference.path[1], findOrigin(reference)])
  const places = new Map<string, SourceNode>()
  for (const node of declared) {
    const name = node.text()
    if (name === undefined || positions.has(name)) continue
    node.error('unknown-step', `There is no step "${name}".${targets.suggest(name, positions.keys())}`)
  }
  const mentions = [
    ...declared.map((node) => [node.spelling, node] as const),
    ...mentionsIn(referencesBefore(step)),
    ...mentionsIn(referencesAfter(step)).filter(([name]) => name !== step.name),
  ]
  for (const [name = '', node] of mentions) {
    if (name === step.name) node?.error('self-dependency', `Step "${name}" depends on itself, so it could never start.`)
    else if (node && positions.has(name) && !places.has(name)) places.set(name, node)
  }
  return places
}

function refuseLaterSteps({ step }: DraftStep, places: Map<string, SourceNode>, positions: Map<string, number>): void {
  for (const [name, node] of places) {
    if (Number(positions.get(name)) < Number(positions.get(step.name))) continue
    node.error('later-step', `Step "${name}" runs after "${step.name}", which therefore cannot use it.`)
    places.delete(name)
  }
}

function markConcurrent({ steps, parallel, usesDependsOn }: Draft, targets: Targets): void {
  for (const entry of steps) {
    const tool = targets.targetOf(entry.step)
    const byDefault = usesDependsOn && !entry.runsAlone && tool && isReadOnly(tool)
    if (entry.parallel ?? parallel ?? byDefault) entry.step.concurrent = true
  }
}
