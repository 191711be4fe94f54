import { memoize, own, setOwn } from '@x-cli/util'
import { routeText } from './discovery/route.js'
import type { Endpoint, Ir, RequestBody, Response, ShortNames, Tool } from './model.js'
import { ACCEPT_ARG, BODY_ARG } from './reserved.js'
import type { ObjectSchema, Schema } from './schema.js'
import { deriveShortNames } from './short-names.js'
import type { Step, Workflow } from './workflow.js'

const SAFE_METHODS = new Set(['GET', 'HEAD', 'OPTIONS', 'TRACE', 'QUERY'])

export const toolsOf = memoize((ir: Ir): Tool[] => [...Object.values(ir.endpoints), ...ir.cli_tools, ...ir.workflows])

const routeIndex = memoize((ir: Ir) => {
  const index = new Map<string, Tool>()
  for (const tool of toolsOf(ir)) {
    index.set(routeText(tool), tool)
    if (tool.kind === 'endpoint' && !tool.api) index.set(`${tool.method} ${tool.path}`, tool)
  }
  return index
})

const nameIndex = memoize((ir: Ir) => {
  const index = new Map<string, Tool>()
  for (const key of ['tool_name', 'id'] as const) for (const tool of toolsOf(ir)) index.set(tool[key], tool)
  return index
})

const derivedNames = memoize((ir: Ir) => deriveShortNames(toolsOf(ir)))
const shortNamesOf = (ir: Ir, tool: Tool): ShortNames => (tool.short_name ? tool : (derivedNames(ir).get(tool) ?? {}))

/** Also for an IR that was built before there were short names. */
export const shortNameOf = (ir: Ir, tool: Tool): string => shortNamesOf(ir, tool).short_name ?? tool.tool_name

const shortNameIndex = memoize((ir: Ir) => new Map(toolsOf(ir).map((tool) => [shortNameOf(ir, tool), tool])))

/** By id, tool name, `METHOD /path` or short name. For a finished IR: the indexes are built once. */
export const findTool = (ir: Ir, name: string): Tool | undefined =>
  nameIndex(ir).get(name) ?? (name.includes(' ') ? routeIndex(ir).get(name) : undefined) ?? shortNameIndex(ir).get(name)

/** The tools that would each have had this short name. */
export const toolsSharingName = (ir: Ir, name: string): Tool[] =>
  toolsOf(ir).filter((tool) => shortNamesOf(ir, tool).ambiguous_names?.includes(name))

/** The endpoint that a step names, which may be one that only workflows can call. */
export const stepEndpoint = (ir: Ir, id: string): Endpoint | undefined =>
  own(ir.endpoints, id) ?? own(ir.workflow_only, id)

/** For a saved script, which may name it as a caller names any other. */
export const workflowOnlyNamed = (ir: Ir, name: string): Endpoint | undefined =>
  Object.values(ir.workflow_only ?? {}).find((tool) =>
    [tool.id, tool.tool_name, tool.short_name, routeText(tool)].includes(name),
  )

/** What a saved script can be seen to call. */
export const scriptTargets = (ir: Ir, { script }: Workflow): Tool[] =>
  script?.calls.flatMap(
    (id) => stepEndpoint(ir, id) ?? [...ir.cli_tools, ...ir.workflows].find((tool) => tool.id === id) ?? [],
  ) ?? []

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

/** What a body may be in any of its media types. */
export function bodySchema({ schema, alternatives = [] }: RequestBody): Schema {
  const others = alternatives.flatMap((alternative) => alternative.schema ?? [])
  return others.length > 0 ? { anyOf: [schema, ...others] } : schema
}

/** A tool's flat arguments, without `_select`. References point into the IR's schemas. */
export const argumentsSchema = memoize((tool: Tool): ObjectSchema => {
  if (tool.kind !== 'endpoint') return tool.input_schema
  const properties: Record<string, Schema> = {}
  const required: string[] = []
  const body = tool.request_body ? [{ ...tool.request_body, schema: bodySchema(tool.request_body), arg: BODY_ARG }] : []
  for (const { arg, schema, description, required: isRequired } of [...tool.params, ...body]) {
    setOwn(properties, arg, description ? { ...schema, description } : schema)
    if (isRequired) required.push(arg)
  }
  if (tool.formats) properties[ACCEPT_ARG] = { type: 'string', enum: tool.formats }
  return { type: 'object', properties, ...(required.length > 0 && { required }) }
})

const localToolsOf = memoize(
  (ir: Ir) => new Map([...ir.cli_tools, ...ir.workflows].map((tool) => [`${tool.kind} ${tool.id}`, tool])),
)

/** The tool that a workflow's step runs. */
export const targetOf = ({ kind, target }: Step, ir: Ir): Tool | undefined =>
  kind === 'endpoint' ? stepEndpoint(ir, target) : localToolsOf(ir).get(`${kind} ${target}`)

/** Also those that only workflows may call. */
export const everyTool = memoize((ir: Ir): Tool[] => [...toolsOf(ir), ...Object.values(ir.workflow_only ?? {})])
