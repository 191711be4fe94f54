import type { Action } from '@x-cli/ir'
import { MAX_DURATION_MS } from '../../authored/fields.js'
import type { SourceNode } from '../../authored/node.js'
import { MAX_ATTEMPTS } from '../draft.js'
import { readCriteria, type SyntaxChecks } from './criteria.js'
import { dereference, refuse } from './expressions.js'

type Kind = 'successActions' | 'failureActions'

const ACTION_KEYS = ['name', 'type', 'criteria', 'stepId', 'workflowId', 'retryAfter', 'retryLimit']

/** A step's own actions, then those of its workflow that they do not replace by name. */
export function readActions(own: SourceNode, workflow: SourceNode, kind: Kind, checks: SyntaxChecks): Action[] {
  const actionsIn = (list: SourceNode): SourceNode[] =>
    list
      .items()
      .flatMap((node) => dereference(node, kind) ?? [])
      .filter((node) => node.hasShape('an action', ACTION_KEYS))
  const first = actionsIn(own)
  const names = new Set(first.flatMap((node) => node.get('name').text() ?? []))
  const inherited = actionsIn(workflow.get(kind)).filter((node) => !names.has(node.get('name').text() ?? ''))
  return [...first, ...inherited].flatMap((node) => readAction(node, kind, checks) ?? [])
}

function readAction(node: SourceNode, kind: Kind, checks: SyntaxChecks): Action | undefined {
  const type = node.required('type').oneOf(kind === 'failureActions' ? ['end', 'retry', 'goto'] : ['end', 'goto'])
  const criteria = readCriteria(node.get('criteria'), checks)
  if (type === 'goto') {
    return refuse(
      node.get('type'),
      'The action "goto"',
      'Steps run in order; a workflow file can skip one with "when".',
    )
  }
  if (type !== 'retry') return type && { type, criteria }
  for (const key of ['stepId', 'workflowId']) {
    if (node.get(key).isSet) refuse(node.get(key).key, `A retry that first runs a "${key}"`)
  }
  const limit = node.get('retryLimit').integer(0, MAX_ATTEMPTS - 1) ?? 1
  return { type, criteria, limit, delay_ms: readDelay(node.get('retryAfter')) }
}

function readDelay(node: SourceNode): number {
  const delay = Math.round(Number(node.text() ?? 0) * 1000)
  if (delay >= 0 && delay <= MAX_DURATION_MS) return delay
  return node.mustBe('a number of seconds, up to a day') ?? 0
}
