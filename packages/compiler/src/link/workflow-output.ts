// What a workflow returns, as far as its definition tells.
import type { Endpoint, Ir, Reference, Schema, Step, Template, Workflow } from '@x-cli/ir'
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
  if ('ref' in template) return followReference(ir, workflow, template.ref).schema
  if (!('fields' in template)) return {}
  const { fields } = template
  // An output that has no value is null, and a field deeper in is left out.
  const isPresent = (field: Template): boolean =>
    template === workflow.outputs || !('ref' in field) || followReference(ir, workflow, field.ref).isPresent
  const required = Object.entries(fields).flatMap(([name, field]) => (isPresent(field) ? name : []))
  return { type: 'object', properties: mapValues(fields, (field) => templateSchema(ir, workflow, field)), required }
}

function followReference(ir: Scope, workflow: Workflow, reference: Reference): { schema: Schema; isPresent: boolean } {
  const [root, name, ...path] = reference.path
  const isBody = !reference.optional && root === 'steps' && path[0] === 'response' && path[1] === 'body'
  const step = isBody ? workflow.steps.find((one) => one.name === name) : undefined
  let schema = stepSchema(ir, workflow, step)
  let isPresent = Object.keys(schema).length > 0
  for (const key of path.slice(2)) {
    const { properties, items, required } = shapeOf(schema, ir.schemas)
    schema = properties.get(key) ?? (/^\d+$/.test(key) ? items : undefined) ?? {}
    isPresent &&= required.has(key)
  }
  return { schema, isPresent }
}
