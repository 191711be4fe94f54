// What a workflow or a CLI tool returns, as far as its definition tells.
import type { Ir, Schema, Step, Template, Tool, Workflow } from '@x-cli/ir'
import { findTool, shapeOf } from '@x-cli/ir'
import { mapValues } from '@x-cli/util'
import { responseContent } from './media.js'
import { successesOf } from './operation-types.js'

export function outputSchema(ir: Ir, tool: Tool): Schema {
  switch (tool.kind) {
    case 'cli':
      return tool.output ?? {}
    case 'workflow':
      return tool.outputs ? templateSchema(ir, tool, tool.outputs) : stepSchema(ir, tool, tool.steps.at(-1))
    case 'endpoint': {
      const contents = successesOf(tool).map((response) => responseContent(response, ir.schemas))
      const anyOf = contents.map((content) => (typeof content === 'string' ? {} : content))
      return anyOf.length === 1 ? (anyOf[0] as Schema) : { anyOf }
    }
  }
}

/** Known only for a step that surely runs, once, and surely gets a successful reply. */
function stepSchema(ir: Ir, { steps }: Workflow, step: Step | undefined): Schema {
  const mayEndEarly = steps.some(({ on_success, on_failure }) =>
    [...(on_success ?? []), ...(on_failure ?? [])].some(({ type }) => type === 'end'),
  )
  const target = step && findTool(ir, step.target)
  if (!target || mayEndEarly || step.when || step.for_each || step.success) return {}
  return outputSchema(ir, target)
}

function templateSchema(ir: Ir, workflow: Workflow, template: Template): Schema {
  if ('text' in template) return { type: 'string' }
  if ('list' in template) return { type: 'array' }
  if ('ref' in template) return template.ref.optional ? {} : referenceSchema(ir, workflow, template.ref.path)
  if (!('fields' in template)) return {}
  const properties = mapValues(template.fields, (field) => templateSchema(ir, workflow, field))
  return { type: 'object', properties, required: Object.keys(properties) }
}

function referenceSchema(ir: Ir, workflow: Workflow, [root, name, ...path]: string[]): Schema {
  if (root !== 'steps' || path[0] !== 'response' || path[1] !== 'body') return {}
  const step = workflow.steps.find((one) => one.name === name)
  const inside = (schema: Schema, key: string): Schema => {
    const { properties, items } = shapeOf(schema, ir.schemas)
    return properties.get(key) ?? (/^\d+$/.test(key) ? items : undefined) ?? {}
  }
  return path.slice(2).reduce(inside, stepSchema(ir, workflow, step))
}
