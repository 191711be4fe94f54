import { CallError } from '@x-cli/ir'
import { didYouMean, own } from '@x-cli/util'
import type { CallContext, Catalogue } from '../../core/types.js'
import { namedParams, optionalCount, optionalMap, optionalText, requiredText } from './params.js'

type Method = (catalogue: Catalogue, given: unknown, context: CallContext) => Promise<unknown>

const call: Method = (catalogue, given, context) => {
  const params = namedParams(given, ['endpoint_id', 'path_params', 'query', 'headers', 'cookies', 'body', 'select'])
  const parts = {
    path: optionalMap(params, 'path_params'),
    query: optionalMap(params, 'query'),
    headers: optionalMap(params, 'headers'),
    cookies: optionalMap(params, 'cookies'),
    body: params.body,
  }
  return catalogue.request(requiredText(params, 'endpoint_id'), parts, { select: params.select ?? undefined }, context)
}

const runWorkflow: Method = (catalogue, given, context) => {
  const params = namedParams(given, ['workflow', 'inputs'])
  return catalogue.runWorkflow(requiredText(params, 'workflow'), params.inputs ?? {}, context)
}

const callTool: Method = async (catalogue, given, context) => {
  const params = namedParams(given, ['name', 'arguments'])
  const { envelope } = await catalogue.call(requiredText(params, 'name'), params.arguments ?? {}, context)
  return envelope
}

export const search: Method = async (catalogue, given, context) => {
  const params = namedParams(given, ['query', 'limit'])
  return { results: await catalogue.search(requiredText(params, 'query'), optionalCount(params, 'limit'), context) }
}

export const describe: Method = (catalogue, given, context) => {
  const params = namedParams(given, ['id', 'type'])
  return catalogue.describe(requiredText(params, 'id'), optionalText(params, 'type') || undefined, context)
}

const METHODS: Record<string, Method> = {
  ping: async () => ({ pong: true }),
  call,
  'workflow.run': runWorkflow,
  'tool.call': callTool,
  search,
  describe,
}

export function methodNamed(name: string): Method {
  const method = own(METHODS, name)
  if (method) return method
  const names = Object.keys(METHODS)
  const isMcp = /^(initialize$|server\/|tools\/)/.test(name)
  const hint = isMcp ? ' For MCP, start the server with --mcp.' : didYouMean(name, names)
  throw new CallError('METHOD_NOT_FOUND', `No such method. The methods are: ${names.join(', ')}.${hint}`)
}
