import type { Tool } from '../model.js'

/** Where the gateway serves a tool. */
export function routeOf(tool: Tool): { method: string; path: string } {
  if (tool.kind === 'endpoint') return { method: tool.method, path: tool.path }
  return { method: 'POST', path: `/${tool.kind === 'workflow' ? '_workflows' : '_cli'}/${tool.tool_name}` }
}
