import type { Endpoint, Ir, Relation, Step, Template } from '@x-cli/ir'
import { own, setOwn } from '@x-cli/util'
import { pointerTo } from './entities.js'
import type { From } from './ranking.js'

/** By tool id: the steps that follow it in some workflow, with the values that they take from its reply. */
export function nextSteps(ir: Ir): Map<string, Relation[]> {
  const next = new Map<string, Relation[]>()
  for (const { steps } of ir.workflows) {
    for (const [index, step] of steps.entries()) {
      const named = steps.filter(({ name }) => step.depends_on.includes(name))
      for (const before of named.length > 0 ? named : steps.slice(Math.max(index - 1, 0), index)) {
        if (before.target === step.target) continue
        const from = bindings(step, before, own(ir.endpoints, step.target))
        const relation = Object.keys(from).length > 0 ? { id: step.target, from } : { id: step.target }
        next.set(before.target, [...(next.get(before.target) ?? []), relation])
      }
    }
  }
  return next
}

/** By tool id: the workflows that begin with it, and so can stand in for it. */
export function workflowsByFirstStep({ workflows }: Ir): Map<string, Relation[]> {
  const starting = new Map<string, Relation[]>()
  for (const { id, steps } of workflows) {
    const first = steps[0]?.target
    if (first) starting.set(first, [...(starting.get(first) ?? []), { id }])
  }
  return starting
}

const fieldsOf = (template: Template | undefined): Record<string, Template> =>
  template && 'fields' in template ? template.fields : {}

function bindings(step: Step, before: Step, target: Endpoint | undefined): From {
  const from: From = {}
  const bind = (slot: string, template: Template | undefined): void => {
    const [root, name, message, part, ...keys] = template && 'ref' in template ? template.ref.path : []
    const isOfReply = root === 'steps' && name === before.name && message === 'response' && part === 'body'
    // The workflow's choice of an item need not be the caller's.
    const pointer = keys.reduce((outer, key) => pointerTo(outer, /^\d+$/.test(key) ? '*' : key), '')
    if (isOfReply && pointer && !before.for_each) setOwn(from, slot, [pointer])
  }
  if (!target) return from
  const parts = fieldsOf(step.inputs)
  for (const { name, location, arg } of target.params) bind(arg, own(fieldsOf(own(parts, location)), name))
  for (const [name, template] of Object.entries(fieldsOf(parts.body))) bind(`body/${name}`, template)
  return from
}
