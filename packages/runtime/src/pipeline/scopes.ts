import type { Tool } from '@x-cli/ir'

/** Permits the endpoints for which these scopes meet one of the document's security requirements. */
export function permitsScopes(scopes: Iterable<string>): (tool: Tool) => boolean {
  const granted = new Set(scopes)
  const isMet = (requirement: Record<string, string[]>): boolean =>
    Object.values(requirement).every((needed) => needed.every((scope) => granted.has(scope)))
  return (tool) => !tool.security?.length || tool.security.some(isMet)
}
