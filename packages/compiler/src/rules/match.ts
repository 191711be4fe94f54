// Which tools a key of `operations` selects.
import { type Endpoint, indexTools, selectByPattern, type Tool, wishedShortName } from '@x-cli/ir'
import { memoize } from '@x-cli/util'

export const isOperation = (tool: Tool): tool is Endpoint => tool.kind === 'endpoint'

export const listNames = ({ id, tool_name, short_name = id, operation_id }: Tool): string[] => [
  id,
  tool_name,
  short_name,
  operation_id ?? id,
]

/** A tool's names, and its route. */
export const listKeys = (tool: Tool): string[] =>
  isOperation(tool) ? [...listNames(tool), `${tool.method} ${tool.path}`] : listNames(tool)

const indexKeys = memoize((tools: Tool[]) => indexTools(tools, listKeys))

export const findNamed = (tools: Tool[], name: string): Tool[] => [...(indexKeys(tools).get(name) ?? [])]

/** Drops what the selector ignores too, so that each way to write a tool's name gives its rules the same weight. */
const foldKey = (key: string): string => key.toLowerCase().replace(/^id:\s*|\s+(?=\s)|\/$/g, '')

/** `isExact`: the key names its tools, and is no pattern. Throws an InputError on a bad pattern. */
export function matchKey(among: Tool[], written: string): { tools: Tool[]; isExact: boolean } {
  const key = written.trim()
  // An operationId may look like a pattern, or be a tag too.
  const named = findNamed(among, key).filter((tool) => !isOperation(tool) || tool.operation_id === key)
  const tools = named.length > 0 ? named : selectByPattern(among, key)
  const isNamed = (tool: Tool): boolean =>
    [...listKeys(tool), wishedShortName(tool)].map(foldKey).includes(foldKey(key))
  return { tools, isExact: tools.length > 0 && tools.every(isNamed) }
}
