import {
  type Action,
  type Criterion,
  conditionReferences,
  parseCondition,
  type Step,
  type Template,
  UNCHECKED_ARG,
} from '@x-cli/ir'
import { defined, nonEmpty, readDuration } from '../authored/fields.js'
import type { Mistakes, SourceNode } from '../authored/node.js'
import { located, readCondition, readTemplate, referencesTo, type TextReader } from '../authored/values.js'
import { type DraftStep, MAX_ATTEMPTS } from './draft.js'

const KINDS = ['endpoint', 'tool', 'cli', 'workflow'] as const
export const STEP_KEYS = [
  ...['name', ...KINDS, 'inputs', 'description', 'depends_on', 'parallel'],
  ...['when', 'for_each', 'max_items', 'success', 'retry', 'timeout'],
]
export const RETRY_KEYS = ['attempts', 'delay', 'until']
/** The keys of an endpoint step's `inputs`, each with its name in `RequestParts`. */
export const REQUEST_KEYS = {
  path_params: 'path',
  query: 'query',
  headers: 'headers',
  cookies: 'cookies',
  variables: 'variables',
  body: 'body',
}

const STEP_MISTAKES: Mistakes = [
  [
    /^(until|attempts|delay|retries|poll)$/,
    'Write, for example, retry: { until: $statusCode == 200, attempts: 10, delay: 2s }.',
  ],
  [/^(args|path_params|query|headers|cookies|variables|body)$/, 'It goes inside "inputs".'],
  [/^(if|condition)$/, 'Did you mean "when"?'],
  [/^(as|loop)$/, 'Give the list in "for_each", and write $item for each of its items.'],
]
const ARGUMENT_MISTAKES: Mistakes = [[/./, 'The arguments go inside "args".']]

const DEFAULT_MAX_ITEMS = 100
const MAX_ITEMS = 10_000
const DEFAULT_ATTEMPTS = 3
const DEFAULT_POLLS = 30
const DEFAULT_DELAY_MS = 1000
const NO_HTTP_ERROR = '$statusCode < 300 || $statusCode == 304'

export function readStep(node: SourceNode): DraftStep | undefined {
  if (!node.hasShape('a step', STEP_KEYS, STEP_MISTAKES)) return undefined
  const nameNode = node.required('name')
  const [kind = 'endpoint', ...others] = KINDS.filter((key) => node.get(key).isSet)
  const targetNode = node.get(kind)
  if (!targetNode.isSet || targetNode.value === '' || others.length > 0) {
    node.error('invalid-step', 'A step has exactly one of "endpoint", "tool", "cli" and "workflow".')
  }
  const readText = referencesTo(node.get('for_each').isSet ? ['input', 'steps', 'item', 'index'] : ['input', 'steps'])
  const step = defined<Step>({
    name: nameNode.text() ?? '',
    description: node.get('description').text(),
    kind,
    target: targetNode.text() ?? '',
    depends_on: [],
    inputs: (kind === 'endpoint' ? readRequest : readArguments)(node.get('inputs'), readText, kind),
    checks: kind === 'endpoint' && node.get('inputs').get(UNCHECKED_ARG).boolean() ? 'none' : undefined,
    when: readCondition(node.get('when')),
    for_each: readForEach(node),
    success: readSuccess(node, kind),
    on_failure: readRetry(node.get('retry')),
    timeout_ms: readDuration(node.get('timeout')),
  })
  const declared = node.get('depends_on').oneOrMany()
  return { step, nameNode, targetNode, declared, parallel: node.get('parallel').boolean(), runsAlone: kind === 'cli' }
}

function readRequest(inputs: SourceNode, readText: TextReader): Template {
  const fields: Record<string, Template> = {}
  if (inputs.isSet) inputs.hasShape("an endpoint step's inputs", [...Object.keys(REQUEST_KEYS), UNCHECKED_ARG])
  for (const [key, part] of Object.entries(REQUEST_KEYS)) {
    const node = inputs.get(key)
    if (node.isSet) fields[part] = key === 'body' ? readTemplate(node, readText) : readMapping(node, readText)
  }
  return { fields }
}

/** A workflow's or a tool's inputs may also stand directly under `inputs`. */
function readArguments(inputs: SourceNode, readText: TextReader, kind: Step['kind']): Template {
  const isDirect =
    kind !== 'cli' && (typeof inputs.value === 'string' || inputs.entries().some(([key]) => key !== 'args'))
  if (kind === 'cli' && inputs.isSet) inputs.hasShape("a CLI step's inputs", ['args'], ARGUMENT_MISTAKES)
  const args = isDirect ? inputs : inputs.get('args')
  return args.isSet ? readMapping(args, readText) : { fields: {} }
}

function readMapping(node: SourceNode, readText: TextReader): Template {
  const template = readTemplate(node, readText)
  if ('fields' in template || 'ref' in template) return template
  node.mustBe('a mapping, or a reference to one')
  return located({ fields: {} }, node)
}

function readForEach(step: SourceNode): Step['for_each'] {
  const [list, limit] = [step.get('for_each'), step.get('max_items')]
  if (!list.isSet) return limit.isSet ? limit.key.error('invalid-step', '"max_items" needs "for_each".') : undefined
  const items = readTemplate(list, referencesTo(['input', 'steps']))
  const max_items = limit.integer(1, MAX_ITEMS) ?? DEFAULT_MAX_ITEMS
  if (!('list' in items || 'ref' in items)) list.mustBe('a list, or a bare reference to one, such as $input.ids')
  if ('list' in items && items.list.length > max_items) list.mustBe(`no longer than "max_items", which is ${max_items}`)
  return { items, max_items }
}

/** An HTTP error stays a failure unless a condition speaks of the status: `state != 'pending'` holds for a 500 too. */
function readSuccess(step: SourceNode, kind: Step['kind']): Criterion[] | undefined {
  const criteria = [step.get('success'), step.get('retry').get('until')].flatMap((node) => {
    const condition = readCondition(node)
    return condition ? [{ type: 'simple' as const, text: node.spelling, condition }] : []
  })
  const judgesStatus = criteria
    .flatMap(({ condition }) => conditionReferences(condition))
    .some(({ path }) => ['response.status', `steps.${step.get('name').value}.response.status`].includes(path.join('.')))
  if (criteria.length === 0 || judgesStatus || kind !== 'endpoint') return nonEmpty(criteria)
  return [{ type: 'simple', text: NO_HTTP_ERROR, condition: parseCondition(NO_HTTP_ERROR) }, ...criteria]
}

function readRetry(node: SourceNode): Action[] | undefined {
  if (!node.isSet || !node.hasShape('"retry"', RETRY_KEYS)) return undefined
  const attempts =
    node.get('attempts').integer(1, MAX_ATTEMPTS) ?? (node.get('until').isSet ? DEFAULT_POLLS : DEFAULT_ATTEMPTS)
  const delay_ms = readDuration(node.get('delay'), 0) ?? DEFAULT_DELAY_MS
  return [{ type: 'retry', criteria: [], limit: attempts - 1, delay_ms }]
}
