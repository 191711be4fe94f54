import { CallError } from '@x-cli/ir'
import { didYouMean, own } from '@x-cli/util'
import { parseArguments } from '../../core/parse-call.js'
import type { CallContext, Catalogue } from '../../core/types.js'
import { describe, search } from '../tools/discovery.js'
import { scriptFrom } from '../tools/script-tools.js'
import { runTool } from '../tools/toolset.js'
import { callParams, optionalFlag, optionalMap, requiredText } from './params.js'

type Method = (catalogue: Catalogue, given: unknown, context: CallContext) => Promise<unknown>

const call: Method = (catalogue, given, caller) => {
  const [params, context] = callParams(
    given,
    ['endpoint_id', 'path_params', 'query', 'headers', 'cookies', 'body', 'select'],
    caller,
  )
  const parts = {
    path: optionalMap(params, 'path_params'),
    query: optionalMap(params, 'query'),
    headers: optionalMap(params, 'headers'),
    cookies: optionalMap(params, 'cookies'),
    body: params.body,
  }
  return catalogue.request(requiredText(params, 'endpoint_id'), parts, { select: params.select ?? undefined }, context)
}

const runWorkflow: Method = (catalogue, given, caller) => {
  const [params, context] = callParams(given, ['workflow', 'inputs'], caller)
  return catalogue.runWorkflow(requiredText(params, 'workflow'), params.inputs ?? {}, context)
}

const callTool: Method = async (catalogue, given, caller) => {
  const [params, context] = callParams(given, ['name', 'arguments', 'all'], caller)
  const run = optionalFlag(params, 'all') ? catalogue.all : catalogue.call
  return (await run(requiredText(params, 'name'), params.arguments ?? {}, context)).envelope
}

/** Any tool that a model may have been given, a fixed one too, with the answer as the model is to read it. */
const callForModel: Method = async (catalogue, given, caller) => {
  const [params, context] = callParams(given, ['name', 'arguments'], caller)
  const toolset = { skill: { catalogue }, tools: 'search', lean: true, scripts: true } as const
  return runTool(toolset, requiredText(params, 'name'), parseArguments(params.arguments), context)
}

const runScript: Method = async (catalogue, given, caller) => (await scriptFrom(catalogue, given, caller)).envelope

const METHODS: Record<string, Method> = {
  ping: async () => ({ pong: true }),
  call,
  'workflow.run': runWorkflow,
  'tool.call': callTool,
  'model.call': callForModel,
  'script.run': runScript,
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
