import { type Inputs, shapeOf, type Workflow } from '@x-cli/ir'
import { defined } from '../../authored/fields.js'
import { declareFields } from '../../authored/fields-in-schema.js'
import type { SourceNode } from '../../authored/node.js'
import { readSchema } from '../../authored/schema.js'
import { type Draft, stepNodes } from '../draft.js'
import type { Targets } from '../targets.js'
import { loadSyntaxChecks } from './criteria.js'
import { descriptionOf, readOutputs, refuse } from './expressions.js'
import { readSourceNames } from './operations.js'
import { type DocumentContext, readStep } from './step.js'

const DOCUMENT_KEYS = ['arazzo', 'info', 'workflows', 'sourceDescriptions', 'components', '$self', '$schema']
const WORKFLOW_KEYS = [
  ...['workflowId', 'inputs', 'steps', 'outputs', 'summary', 'description'],
  ...['dependsOn', 'parameters', 'successActions', 'failureActions'],
]

/** Reads an Arazzo document into the drafts that workflow files give. */
export async function readArazzo(file: SourceNode, targets: Targets): Promise<Draft[]> {
  const version = file.get('arazzo')
  if (!/^1(\.[01](\.\d+.*)?)?$/.test(version.text() ?? '')) {
    refuse(version, `Arazzo ${version.spelling}`, 'Version 1.0 is.')
    return []
  }
  file.hasShape('an Arazzo document', DOCUMENT_KEYS)
  const sources = readSourceNames(file.get('sourceDescriptions'), targets)
  const context = { targets, sources, checks: await loadSyntaxChecks(file.source.text) }
  return file
    .required('workflows')
    .items()
    .filter((node) => node.hasShape('an Arazzo workflow', WORKFLOW_KEYS))
    .map((node) => readWorkflow(node, context))
}

function readWorkflow(node: SourceNode, context: DocumentContext): Draft {
  const nameNode = node.required('workflowId')
  if (node.get('dependsOn').items().length > 0) {
    refuse(
      node.get('dependsOn').key,
      '"dependsOn" between workflows',
      'Run the other workflow in a step, with "workflowId".',
    )
  }
  const outputs = readOutputs(node.get('outputs'))
  const workflow = defined<Workflow>({
    kind: 'workflow',
    id: nameNode.text() ?? '',
    tool_name: '',
    description: descriptionOf(node) ?? null,
    ...readInputs(node.get('inputs')),
    output: null,
    effect: 'write',
    steps: [],
    outputs: outputs && { fields: outputs },
  })
  const steps = stepNodes(node).flatMap((step) => readStep(step, node, context) ?? [])
  return { workflow, nameNode, steps, isArazzo: true }
}

function readInputs(node: SourceNode): Inputs {
  const schema = readSchema(node)
  const { types } = shapeOf(schema, {})
  if (types.size > 0 && !types.has('object')) node.mustBe('the schema of an object')
  return declareFields(schema, {})
}
