import { memoize, own, setOwn } from '@x-cli/util'
import { routeOf } from './discovery/route.js'
import type { Endpoint, Ir, Response, Tool } from './model.js'
import type { ObjectSchema, Schema } from './schema.js'

/** The argument that holds an endpoint's request body. */
export const BODY_ARG = 'body'
/** The reserved argument that picks fields of a reply. */
export const SELECT_ARG = '_select'
/** The fixed tools of MCP's search mode, whose names no other tool may have. */
export const RESERVED_TOOL_NAMES = ['search', 'describe', 'read', 'call'] as const

const SAFE_METHODS = new Set(['GET', 'HEAD', 'OPTIONS', 'TRACE', 'QUERY'])

export const toolsOf = memoize((ir: Ir): Tool[] => [...Object.values(ir.endpoints), ...ir.cli_tools, ...ir.workflows])

const toolIndex = memoize((ir: Ir) => {
  const index = new Map<string, Tool>()
  for (const tool of toolsOf(ir)) {
    const { method, path } = routeOf(tool)
    index.set(`${method} ${path}`, tool)
  }
  for (const key of ['tool_name', 'id'] as const) for (const tool of toolsOf(ir)) index.set(tool[key], tool)
  return index
})

/** By id, tool name or `METHOD /path`, which is all that some pages show. For a finished IR: the index is built once. */
export const findTool = (ir: Ir, idOrName: string): Tool | undefined => toolIndex(ir).get(idOrName)

/** The endpoint that a step names, which may be one that only workflows can call. */
export const stepEndpoint = (ir: Ir, id: string): Endpoint | undefined =>
  own(ir.endpoints, id) ?? own(ir.workflow_only, id)

export const isReadOnly = (tool: Tool): boolean =>
  tool.kind === 'endpoint' ? SAFE_METHODS.has(tool.method) || tool.rules?.read_only === true : tool.read_only

/** Whether running it twice does no more than running it once. */
export const isIdempotent = (tool: Tool): boolean =>
  isReadOnly(tool) || (tool.kind === 'endpoint' && (tool.method === 'PUT' || tool.method === 'DELETE'))

/** The successful response that says most about its body. */
export function successResponse({ responses }: Endpoint): Response | undefined {
  const successes = responses.filter(({ status }) => status >= 200 && status < 300)
  return successes.find(({ schema }) => schema) ?? successes[0] ?? responses.find(({ status }) => status === 0)
}

/** A tool's flat arguments, without `_select`. References point into the IR's schemas. */
export const argumentsSchema = memoize((tool: Tool): ObjectSchema => {
  if (tool.kind !== 'endpoint') return tool.input_schema
  const properties: Record<string, Schema> = {}
  const required: string[] = []
  const body = tool.request_body ? [{ ...tool.request_body, arg: BODY_ARG }] : []
  for (const { arg, schema, description, required: isRequired } of [...tool.params, ...body]) {
    setOwn(properties, arg, description ? { ...schema, description } : schema)
    if (isRequired) required.push(arg)
  }
  return { type: 'object', properties, ...(required.length > 0 && { required }) }
})
