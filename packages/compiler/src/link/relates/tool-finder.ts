import { type Endpoint, type Ir, type Tool, toolsOf } from '@x-cli/ir'
import { didYouMean, memoize, own } from '@x-cli/util'

export interface ToolFinder {
  /** By id, tool name, operationId, short name or `GET /path`. */
  find(name: string): Tool | undefined
  findEndpoint(name: string): Endpoint | undefined
  /** Why a name finds nothing. */
  whyNot(name: string): string
}

const indexTools = memoize((ir: Ir): Map<string, Tool> => {
  const index = new Map<string, Tool>()
  const tools = toolsOf(ir)
  for (const tool of Object.values(ir.endpoints)) {
    index.set(`${tool.method} ${tool.api ? `/${tool.api}` : ''}${tool.path}`, tool)
    const name = tool.operation_id && (tool.api ? `${tool.api}.${tool.operation_id}` : tool.operation_id)
    if (name && !index.has(name)) index.set(name, tool)
  }
  for (const tool of tools) if (tool.short_name && !index.has(tool.short_name)) index.set(tool.short_name, tool)
  for (const key of ['tool_name', 'id'] as const) for (const tool of tools) index.set(tool[key], tool)
  return index
})

/** What the document of one `api` says of its operations means those of that API. */
export function toolFinder(ir: Ir, api?: string): ToolFinder {
  const lookUp = (name: string): Tool | undefined =>
    indexTools(ir).get(name) ??
    indexTools(ir).get(name.trim().replace(/^(\w+)\s+\//, (_, verb) => `${verb.toUpperCase()} /`))
  const inApi = (name: string): string => (name.includes(' /') ? name.replace(' /', ` /${api}/`) : `${api}.${name}`)
  const find = (name: string): Tool | undefined => (api && lookUp(inApi(name))) || lookUp(name)
  return {
    find,
    findEndpoint: (name) => own(ir.endpoints, find(name)?.id ?? ''),
    whyNot: (name) =>
      `There is no tool ${JSON.stringify(name)} in the skill.${didYouMean(name, indexTools(ir).keys())}`,
  }
}
