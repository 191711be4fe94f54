import { kindTraits, type Route } from '../kinds.js'
import type { Tool } from '../model.js'

/** Where the gateway serves a tool, and how pages name it. With several APIs, each lies under its own name. */
export const routeOf = (tool: Tool): Route => kindTraits(tool).route

/** `METHOD /path`. */
export function routeText(tool: Tool): string {
  const { method, path } = routeOf(tool)
  return `${method} ${path}`
}
