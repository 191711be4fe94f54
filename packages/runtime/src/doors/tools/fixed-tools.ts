// The four fixed tools, which stand in for a list too long to give to a model.
import { CallError, isReadOnly, type RESERVED_TOOL_NAMES } from '@x-cli/ir'
import type { CallContext, Catalogue } from '../../core/types.js'
import { describe, search } from '../rpc/methods.js'
import { namedParams, requiredText } from '../rpc/params.js'
import { isHidden } from './hidden.js'
import type { Presentable } from './present.js'

export interface FixedTool {
  title: string
  description: string
  inputSchema: { type: 'object'; properties: Record<string, object>; required: string[] }
  annotations: Record<`${'readOnly' | 'destructive' | 'idempotent' | 'openWorld'}Hint`, boolean>
  run(catalogue: Catalogue, args: unknown, context: CallContext): Promise<Presentable>
}

const text = { type: 'string' }
const readsSkill = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false }
const operationInput: FixedTool['inputSchema'] = {
  type: 'object',
  properties: { id: text, arguments: { type: 'object', additionalProperties: true } },
  required: ['id'],
}

const found = (data: unknown): Presentable => ({ envelope: { data, error: null, meta: {}, relates: [] } })

function operationOf(args: unknown): { id: string; args: unknown } {
  const params = namedParams(args, ['id', 'arguments'])
  return { id: requiredText(params, 'id'), args: params.arguments ?? {} }
}

export const FIXED_TOOLS: Record<(typeof RESERVED_TOOL_NAMES)[number], FixedTool> = {
  search: {
    title: 'Search',
    description: 'Find the operations for a task, best first. Say the task in plain words.',
    inputSchema: { type: 'object', properties: { query: text, limit: { type: 'integer' } }, required: ['query'] },
    annotations: readsSkill,
    run: async (catalogue, args, context) => found(await search(catalogue, args, context)),
  },
  describe: {
    title: 'Describe',
    description: "Show an operation's arguments and reply as TypeScript. `type` opens a type that was cut.",
    inputSchema: { type: 'object', properties: { id: text, type: text }, required: ['id'] },
    annotations: readsSkill,
    run: async (catalogue, args, context) => found(await describe(catalogue, args, context)),
  },
  read: {
    title: 'Read',
    description:
      'Run an operation that changes nothing. In arguments, `_select: ["a.b"]` keeps only those reply fields.',
    inputSchema: operationInput,
    annotations: { ...readsSkill, openWorldHint: true },
    run: async (catalogue, given, context) => {
      const { id, args } = operationOf(given)
      if (isHidden(catalogue, id, context) || isReadOnly(catalogue.find(id, context)))
        return catalogue.call(id, args, context)
      throw new CallError('NOT_ALLOWED', `${JSON.stringify(id)} may change data. Run it with the "call" tool.`)
    },
  },
  call: {
    title: 'Call',
    description: 'Run any operation, also one that changes data. The request body goes in `arguments.body`.',
    inputSchema: operationInput,
    annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true },
    run: async (catalogue, given, context) => {
      const { id, args } = operationOf(given)
      return catalogue.call(id, args, context)
    },
  },
}
