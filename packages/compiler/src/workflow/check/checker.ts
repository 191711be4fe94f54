import type { Reference, Schema, Schemas } from '@x-cli/ir'
import { declaredSchema, referencesBefore, type Step, shapeOf, type Template, templateReferences } from '@x-cli/ir'
import type { SourceNode } from '../../authored/node.js'
import { findOrigin } from '../../authored/values.js'
import type { Draft } from '../draft.js'
import type { Targets } from '../targets.js'
import { actionReferences, referencesAfter } from '../uses.js'
import { findContract, listMembers, listRequestMembers, type Members, mainMember } from './kinds.js'
import { type Locals, ReferenceTypes } from './references.js'

/** Follows values through linked workflows, from the schemas that give them to the schemas that take them. */
export class Checker {
  readonly #targets: Targets
  readonly #schemas: Schemas
  /** What each workflow returns, by id. */
  readonly #outputs = new Map<string, Schema>()

  constructor(targets: Targets, schemas: Schemas) {
    this.#targets = targets
    this.#schemas = schemas
  }

  /** The workflows that it calls must be checked already. */
  check({ workflow, steps, isArazzo }: Draft): void {
    const types = new ReferenceTypes(declaredSchema(workflow), this.#targets, this.#schemas)
    const nodes = new Map(steps.map(({ step, targetNode }) => [step, targetNode]))
    for (const { name } of workflow.steps) types.steps.set(name, undefined)
    let last: Members = {}
    for (const step of workflow.steps) {
      last = this.#checkStep(step, nodes.get(step) as SourceNode, types)
      if (step.outputs) last.outputs = listed({ fields: step.outputs }, types)
      else if (isArazzo) last.outputs ??= listed({ fields: {} }, types)
      types.steps.set(step.name, last)
    }
    if (workflow.outputs) types.check(templateReferences(workflow.outputs), {})
    this.#outputs.set(workflow.id, workflow.outputs ? listed(workflow.outputs, types) : mainMember(last))
  }

  #checkStep(step: Step, node: SourceNode, types: ReferenceTypes): Members {
    const tool = this.#targets.targetOf(step)
    const contract = tool && findContract(step, tool, this.#outputs, { node, types, schemas: this.#schemas })
    const loop = step.for_each ? this.#loopLocals(step.for_each.items, types) : {}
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
    return listMembers(step, body, step.for_each !== undefined)
  }

  #loopLocals(list: Template, types: ReferenceTypes): Locals {
    types.check(templateReferences(list), {})
    const shape = shapeOf(types.schemaOf(list), this.#schemas)
    if ('ref' in list && shape.types.size > 0 && !shape.types.has('array')) {
      const given = [...shape.types].join(' or ')
      findOrigin(list)?.warn('type-mismatch', `"for_each" wants a list, but ${list.ref.text} has the type ${given}.`)
    }
    return { item: shape.items ?? {}, index: { type: 'integer' } }
  }
}

/** The schema of outputs, closed where the author lists them. */
const listed = (outputs: Template, types: ReferenceTypes): Schema => ({
  ...types.schemaOf(outputs),
  ...('fields' in outputs && { additionalProperties: false }),
})
