import { type DeclaredInput, declareInputs, type Workflow } from '@x-cli/ir'
import { checkFileKind, defined, readDuration, readToolName, uniqueByName } from '../authored/fields.js'
import { INPUT_KEYS, INPUT_MISTAKES, readInputSchema } from '../authored/input.js'
import type { SourceNode } from '../authored/node.js'
import { readTemplate, referencesTo } from '../authored/values.js'
import { type Draft, stepNodes } from './draft.js'
import { readStep } from './read-step.js'

export const WORKFLOW_KEYS = [
  ...['name', 'inputs', 'steps', 'outputs', 'description'],
  ...['tool_name', 'parallel', 'timeout', '$schema'],
]

/** Reads a workflow file. Its steps' targets are as written, until it is linked. */
export function readWorkflow(file: SourceNode): Draft[] {
  if (!checkFileKind(file, 'steps') || !file.hasShape('a workflow', WORKFLOW_KEYS)) return []
  const nameNode = file.required('name')
  const outputs = file.get('outputs')
  const workflow = defined<Workflow>({
    kind: 'workflow',
    id: nameNode.text() ?? '',
    tool_name: readToolName(file.get('tool_name')),
    description: file.get('description').text() ?? null,
    ...declareInputs(readInputs(file.get('inputs'))),
    output: null,
    effect: 'write',
    steps: [],
    outputs: outputs.isSet ? readTemplate(outputs, referencesTo(['input', 'steps'])) : undefined,
    timeout_ms: readDuration(file.get('timeout')),
  })
  const nodes = stepNodes(file)
  const steps = nodes.flatMap((node) => readStep(node) ?? [])
  const usesDependsOn = nodes.some((node) => node.get('depends_on').isSet)
  return [{ workflow, nameNode, steps, usesDependsOn, parallel: file.get('parallel').boolean() }]
}

export function readInputs(list: SourceNode): DeclaredInput[] {
  const inputs = list
    .items('a list, as in [{ name: id, type: string }]')
    .filter((node) => node.hasShape('an input', INPUT_KEYS, INPUT_MISTAKES))
    .map((node) => ({
      node,
      name: node.required('name').text() ?? '',
      schema: readInputSchema(node, { type: 'string' }),
      required: node.get('required').boolean() ?? true,
    }))
  return uniqueByName(inputs, 'an input', ({ name, node }) => [name, node.get('name')])
}
