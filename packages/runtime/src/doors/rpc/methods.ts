import { CallError } from '@x-cli/ir'
import { didYouMean, messageOf, own } from '@x-cli/util'
import type { Catalogue } from '../../core/catalogue.js'
import { parseArguments } from '../../core/parse-call.js'
import type { CallContext } from '../../core/types.js'
import { describe, search } from '../tools/fixed-tools.js'
import { scriptFrom } from '../tools/script-tools.js'
import { runTool } from '../tools/toolset.js'
import { asMessage, errorResponse, idOf } from './message.js'
import { anything, optionalFlag, optionalMap, readCallParams, text } from './params.js'

type Method = (catalogue: Catalogue, given: unknown, context: CallContext) => Promise<unknown>

const PARTS = {
  path_params: optionalMap,
  query: optionalMap,
  headers: optionalMap,
  cookies: optionalMap,
  variables: optionalMap,
}

const call: Method = (catalogue, given, caller) => {
  const schemas = { endpoint_id: text, ...PARTS, body: anything, select: anything }
  const [{ endpoint_id: id, path_params: path, select, ...parts }, context] = readCallParams(given, schemas, caller)
  return catalogue.request(id, { path, ...parts }, { select: select ?? undefined }, context)
}

const runWorkflow: Method = (catalogue, given, caller) => {
  const [{ workflow, inputs }, context] = readCallParams(given, { workflow: text, inputs: anything }, caller)
  return catalogue.runWorkflow(workflow, inputs ?? {}, context)
}

const callTool: Method = async (catalogue, given, caller) => {
  const [params, context] = readCallParams(given, { name: text, arguments: anything, all: optionalFlag }, caller)
  const run = params.all ? catalogue.all : catalogue.call
  return (await run(params.name, params.arguments ?? {}, context)).envelope
}

/** Any tool that a model may have been given, a fixed one too, with the answer as the model is to read it. */
const callForModel: Method = async (catalogue, given, caller) => {
  const [params, context] = readCallParams(given, { name: text, arguments: anything }, caller)
  const toolset = { skill: { catalogue }, tools: 'search', lean: true, scripts: true } as const
  return runTool(toolset, params.name, parseArguments(params.arguments), context)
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

function findMethod(name: string): Method {
  const method = own(METHODS, name)
  if (method) return method
  const names = Object.keys(METHODS)
  const isMcp = /^(initialize$|server\/|tools\/)/.test(name)
  const hint = isMcp ? ' For MCP, start the server with --mcp.' : didYouMean(name, names)
  throw new CallError('METHOD_NOT_FOUND', `No such method. The methods are: ${names.join(', ')}.${hint}`)
}

/** Runs one JSON-RPC message. A notification gets no answer, so its failure goes to `warn`. */
export async function answerRpc(
  catalogue: Catalogue,
  value: unknown,
  context: CallContext,
  warn: (message: string) => void,
): Promise<object | undefined> {
  let isNotification = false
  try {
    const { id, method, params } = asMessage(value)
    isNotification = id === undefined
    const result = await findMethod(method)(catalogue, params, { ...context, door: 'rpc' })
    return isNotification ? undefined : { jsonrpc: '2.0', id, result }
  } catch (error) {
    if (!isNotification) return errorResponse(idOf(value), error)
    warn(`A message without "id" gets no answer, and this one failed: ${messageOf(error)}`)
    return undefined
  }
}
