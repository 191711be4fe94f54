// What a workflow returns, as far as its definition tells.
import type { Endpoint, Ir, Schema, Step, Template, Workflow } from '@x-cli/ir'
import { dependencyOrder, isFile, kindTraits, resolve, shapeOf, targetOf } from '@x-cli/ir'
import { mapValues } from '@x-cli/util'

interface Scope extends Ir {
  /** What the workflows return that have been worked out, by id. */
  known: Map<string, Schema>
}

export function withWorkflowOutputs(ir: Ir): Ir {
  const scope: Scope = { ...ir, known: new Map() }
  const byId = new Map(ir.workflows.map((workflow) => [workflow.id, workflow]))
  const callees = ({ steps }: Workflow): Workflow[] => steps.flatMap(({ target }) => byId.get(target) ?? [])
  for (const workflow of dependencyOrder(ir.workflows, callees).order) {
    const { id, outputs, steps } = workflow
    const schema = outputs ? templateSchema(scope, workflow, outputs) : stepSchema(scope, workflow, steps.at(-1))
    if (Object.keys(schema).length > 0) scope.known.set(id, schema)
  }
  return { ...ir, workflows: ir.workflows.map((each) => ({ ...each, output: scope.known.get(each.id) ?? null })) }
}

/** A step may get any of the successes. A download or markup does not arrive in the form that its schema describes. */
function replySchema({ responses }: Endpoint, { schemas }: Ir): Schema {
  const anyOf = responses
    .filter(({ status }) => status >= 200 && status < 300)
    .map(({ schema, content_type }) =>
      schema && !isFile(resolve(schema, schemas)) && /json|^\*|^$/.test(content_type ?? '') ? schema : {},
    )
  return anyOf.length > 1 ? { anyOf } : (anyOf[0] ?? {})
}

/** Known only for a step that surely runs, once, and surely gets a successful reply. */
function stepSchema(ir: Scope, { steps }: Workflow, step: Step | undefined): Schema {
  const mayEndEarly = steps.some(({ on_success, on_failure }) =>
    [...(on_success ?? []), ...(on_failure ?? [])].some(({ type }) => type === 'end'),
  )
  const target = step && targetOf(step, ir)
  if (!target || mayEndEarly || step.when || step.for_each || step.success) return {}
  const { request } = kindTraits(target)
  return request ? replySchema(request, ir) : (ir.known.get(target.id) ?? target.output ?? {})
}

function templateSchema(ir: Scope, workflow: Workflow, template: Template): Schema {
  if ('text' in template) return { type: 'string' }
  if ('list' in template) return { type: 'array' }
  if ('ref' in template) return template.ref.optional ? {} : referenceSchema(ir, workflow, template.ref.path)
  if (!('fields' in template)) return {}
  const properties = mapValues(template.fields, (field) => templateSchema(ir, workflow, field))
  return { type: 'object', properties, required: Object.keys(properties) }
}

function referenceSchema(ir: Scope, workflow: Workflow, [root, name, ...path]: string[]): Schema {
  if (root !== 'steps' || path[0] !== 'response' || path[1] !== 'body') return {}
  const step = workflow.steps.find((one) => one.name === name)
  const inside = (schema: Schema, key: string): Schema => {
    const { properties, items } = shapeOf(schema, ir.schemas)
    return properties.get(key) ?? (/^\d+$/.test(key) ? items : undefined) ?? {}
  }
  return path.slice(2).reduce(inside, stepSchema(ir, workflow, step))
}
