import type { Endpoint, Tool } from '../model.js'

/** Stands in a shown path for a value that a rule fixes. */
const FIXED_SEGMENT = '-'

/** Where the gateway serves a tool, and how pages name it. With several APIs, each lies under its own name. */
export function routeOf(tool: Tool): { method: string; path: string } {
  if (tool.kind === 'endpoint') return { method: tool.method, path: (tool.api ? `/${tool.api}` : '') + shownPath(tool) }
  return { method: 'POST', path: `/${tool.kind === 'workflow' ? '_workflows' : '_cli'}/${tool.tool_name}` }
}

/** `METHOD /path`. */
export function routeText(tool: Tool): string {
  const { method, path } = routeOf(tool)
  return `${method} ${path}`
}

function shownPath({ path, rules }: Endpoint): string {
  let shown = path
  for (const fixed of rules?.fixed ?? []) {
    if ('param' in fixed && fixed.param.location === 'path')
      shown = shown.replaceAll(`{${fixed.param.name}}`, FIXED_SEGMENT)
  }
  return shown
}
