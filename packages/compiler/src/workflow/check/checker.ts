import type { Reference, Schema, Schemas } from '@x-cli/ir'
import { declaredSchema, referencesBefore, type Step, shapeOf, type Template, templateReferences } from '@x-cli/ir'
import type { SourceNode } from '../../authored/node.js'
import { findOrigin } from '../../authored/values.js'
import type { Draft } from '../draft.js'
import type { Targets } from '../targets.js'
import { actionReferences, listConditions, referencesAfter } from '../uses.js'
import { findContract, listMembers, listRequestMembers, type Members, mainMember } from './kinds.js'
import { type Locals, ReferenceTypes } from './references.js'

interface Linked {
  targets: Targets
  schemas: Schemas
  /** What each workflow that is checked already returns, by id. */
  outputs: Map<string, Schema>
}

/** Follows values from the schemas that give them to those that take them. The workflows that it calls come first. */
export function checkWorkflow({ workflow, steps, isArazzo }: Draft, linked: Linked): void {
  const types = new ReferenceTypes(declaredSchema(workflow), linked.targets, linked.schemas)
  const nodes = new Map(steps.map(({ step, targetNode }) => [step, targetNode]))
  for (const { name } of workflow.steps) types.steps.set(name, undefined)
  let last: Members = {}
  for (const step of workflow.steps) {
    last = checkStep(step, nodes.get(step) as SourceNode, types, linked)
    if (step.outputs) last.outputs = listed({ fields: step.outputs }, types)
    else if (isArazzo) last.outputs ??= listed({ fields: {} }, types)
    types.steps.set(step.name, last)
  }
  if (workflow.outputs) types.check(templateReferences(workflow.outputs), {})
  linked.outputs.set(workflow.id, workflow.outputs ? listed(workflow.outputs, types) : mainMember(last))
}

function checkStep(
  step: Step,
  node: SourceNode,
  types: ReferenceTypes,
  { targets, schemas, outputs }: Linked,
): Members {
  const tool = targets.targetOf(step)
  const contract = tool && findContract(step, tool, outputs, { node, types, schemas })
  const loop = step.for_each ? loopLocals(step.for_each.items, types, schemas) : {}
  types.check(referencesBefore(step), loop)
  if (contract && 'fields' in step.inputs) step.inputs = { fields: contract.fit(step.inputs.fields) }
  const checkReply = (references: Reference[], body: Schema): void => {
    const reply = listMembers(step, body)
    types.steps.set(step.name, reply)
    types.check(references, { ...loop, ...reply, ...listRequestMembers(step) })
  }
  const { body = {}, failureBody } = contract ?? {}
  if (failureBody && step.on_failure) checkReply(actionReferences(step.on_failure), failureBody)
  checkReply(referencesAfter(step), body)
  for (const condition of listConditions(step)) types.checkValues(condition)
  return listMembers(step, body, step.for_each !== undefined)
}

function loopLocals(list: Template, types: ReferenceTypes, schemas: Schemas): Locals {
  types.check(templateReferences(list), {})
  const shape = shapeOf(types.schemaOf(list), schemas)
  if ('ref' in list && shape.types.size > 0 && !shape.types.has('array')) {
    const given = [...shape.types].join(' or ')
    findOrigin(list)?.warn('type-mismatch', `"for_each" wants a list, but ${list.ref.text} has the type ${given}.`)
  }
  return { item: shape.items ?? {}, index: { type: 'integer' } }
}

/** The schema of outputs, closed where the author lists them. */
const listed = (outputs: Template, types: ReferenceTypes): Schema => ({
  ...types.schemaOf(outputs),
  ...('fields' in outputs && { additionalProperties: false }),
})
