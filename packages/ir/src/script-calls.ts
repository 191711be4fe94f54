import { routeText } from './discovery/route.js'
import type { Tool } from './model.js'

/** `api.name`, `api.billing.name` and `api['GET /path']`. */
const CALL = /\bapi((?:\s*\??\.\s*[\w$]+|\s*(?:\?\.)?\[\s*(?:'[^'\n]*'|"[^"\n]*"|`[^`\n]*`)\s*\]){1,2})/g
const MEMBER = /['"`]([^'"`]*)['"`]|[\w$]+/g

/** The tools that a script's text can be seen to call. One whose name is computed is not among them. */
export function toolsCalledIn(code: string, tools: readonly Tool[]): Tool[] {
  const names = new Set<string>()
  for (const [, chain = ''] of code.matchAll(CALL)) {
    const members = [...chain.matchAll(MEMBER)].map(([word, quoted]) => quoted ?? word)
    names.add(members[0] ?? '').add(members.join('.'))
  }
  return tools.filter((tool) =>
    [tool.short_name ?? tool.id, tool.id, tool.tool_name, routeText(tool)].some((name) => names.has(name)),
  )
}
