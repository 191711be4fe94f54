import type { Reference, Schema, Schemas, Tool } from '@x-cli/ir'
import { declaredSchema, referencesBefore, type Step, shapeOf, type Template, templateReferences } from '@x-cli/ir'
import type { SourceNode } from '../../authored/node.js'
import { findOrigin } from '../../authored/values.js'
import type { Draft } from '../draft.js'
import type { Targets } from '../targets.js'
import { actionReferences, referencesAfter } from '../uses.js'
import { fitInputs } from './inputs.js'
import { type Locals, ReferenceTypes } from './references.js'
import { acceptedBody, anyBody, type Members, mainMember, membersOf } from './results.js'

const REQUEST_LOCALS: Locals = { request: {}, method: { type: 'string' } }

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
    const tool = this.#targets.get(step.kind, step.target)
    const loop = step.for_each ? this.#loopLocals(step.for_each.items, types) : {}
    types.check(referencesBefore(step), loop)
    if (tool) step.inputs = fitInputs(step.inputs, tool, { node, types, schemas: this.#schemas })
    const checkReply = (references: Reference[], body: Schema): void => {
      const reply = membersOf(step.kind, body)
      types.steps.set(step.name, reply)
      types.check(references, { ...loop, ...reply, ...(step.kind === 'endpoint' && REQUEST_LOCALS) })
    }
    const body = tool ? this.#bodyOf(tool, step) : {}
    if (tool?.kind === 'endpoint' && step.on_failure) checkReply(actionReferences(step.on_failure), anyBody(tool))
    checkReply(referencesAfter(step), body)
    return membersOf(step.kind, body, step.for_each !== undefined)
  }

  #bodyOf(tool: Tool, { success }: Step): Schema {
    if (tool.kind === 'endpoint') return acceptedBody(tool, success)
    if (tool.kind === 'workflow') return this.#outputs.get(tool.id) ?? {}
    return tool.output ?? {}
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
