import type { Step } from '@x-cli/ir'
import { defined, MAX_DURATION_MS, nonEmpty } from '../../authored/fields.js'
import type { SourceNode } from '../../authored/node.js'
import type { DraftStep } from '../draft.js'
import type { Targets } from '../targets.js'
import { readActions } from './actions.js'
import { readCriteria, type SyntaxChecks } from './criteria.js'
import { readOutputs, refuse } from './expressions.js'
import { endpointAtPath, unqualified } from './operations.js'
import { readParameters, requestFields } from './parameters.js'
import { readRequestBody } from './payload.js'

export interface DocumentContext {
  targets: Targets
  /** The names in `sourceDescriptions`. */
  sources: string[]
  checks: SyntaxChecks
}

type Call = Pick<Step, 'kind' | 'target' | 'inputs'>

const TARGET_KEYS = ['operationId', 'operationPath', 'workflowId']
const ASYNC_KEYS = ['channelPath', 'action', 'correlationId']
const STEP_KEYS = [
  ...['stepId', ...TARGET_KEYS, 'description', 'parameters', 'requestBody'],
  ...['successCriteria', 'onSuccess', 'onFailure', 'outputs', 'dependsOn', 'timeout', ...ASYNC_KEYS],
]

export function readStep(node: SourceNode, workflow: SourceNode, context: DocumentContext): DraftStep | undefined {
  if (!node.hasShape('an Arazzo step', STEP_KEYS)) return undefined
  const nameNode = node.required('stepId')
  const targetKey = findTargetKey(node)
  const step = defined<Step>({
    name: nameNode.text() ?? '',
    description: node.get('description').text(),
    ...(targetKey === 'workflowId'
      ? readWorkflowCall(node, workflow, context)
      : readRequest(node, targetKey, workflow, context)),
    checks: node.get('x-unchecked').boolean() ? 'none' : undefined,
    depends_on: [],
    success: nonEmpty(readCriteria(node.get('successCriteria'), context.checks)),
    on_success: nonEmpty(readActions(node.get('onSuccess'), workflow, 'successActions', context.checks)),
    on_failure: nonEmpty(readActions(node.get('onFailure'), workflow, 'failureActions', context.checks)),
    outputs: readOutputs(node.get('outputs')),
    timeout_ms: node.get('timeout').integer(1, MAX_DURATION_MS),
  })
  return { step, nameNode, targetNode: targetKey ? node.get(targetKey) : node, declared: node.get('dependsOn').items() }
}

function findTargetKey(node: SourceNode): string | undefined {
  const asyncKey = ASYNC_KEYS.find((key) => node.get(key).isSet)
  if (asyncKey) return refuse(node.get(asyncKey).key, `An AsyncAPI step (one with "${asyncKey}")`)
  const keys = TARGET_KEYS.filter((key) => node.get(key).text())
  if (keys.length === 1) return keys[0]
  return node.error('invalid-step', 'A step has exactly one of "operationId", "operationPath" and "workflowId".')
}

function readWorkflowCall(node: SourceNode, workflow: SourceNode, { sources }: DocumentContext): Call {
  if (node.get('requestBody').isSet)
    node.get('requestBody').key.error('invalid-step', 'A step that runs a workflow has no body.')
  const inherited = readParameters(workflow.get('parameters')).filter(({ location }) => !location)
  const parameters = [...inherited, ...readParameters(node.get('parameters'))]
  const fields = Object.fromEntries(parameters.map(({ name, value }) => [name, value]))
  return { kind: 'workflow', target: unqualified(node.get('workflowId'), sources), inputs: { fields } }
}

function readRequest(
  node: SourceNode,
  key: string | undefined,
  workflow: SourceNode,
  { sources, targets }: DocumentContext,
): Call {
  const written = node.get(key ?? '')
  const byId =
    key === 'operationId' ? targets.find('endpoint', unqualified(written, sources, targets.apis), written) : undefined
  const endpoint = key === 'operationPath' ? endpointAtPath(written, sources, targets) : byId
  const inherited = readParameters(workflow.get('parameters')).filter(
    ({ name, location }) => location || endpoint?.params.some((param) => param.name === name),
  )
  const fields = requestFields([...inherited, ...readParameters(node.get('parameters'))], endpoint)
  const body = readRequestBody(node.get('requestBody'), endpoint)
  return { kind: 'endpoint', target: endpoint?.id ?? '', inputs: { fields: body ? { ...fields, body } : fields } }
}
