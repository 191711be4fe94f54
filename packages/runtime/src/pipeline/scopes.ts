import { createSelector, kindTraits, type Tool } from '@x-cli/ir'

/** The scopes of each security requirement that has any. One without, such as an API key's, tells no callers apart. */
export const listScopeChoices = ({ security = [] }: Tool): string[][] =>
  security.map((requirement) => Object.values(requirement).flat()).filter((scopes) => scopes.length > 0)

/** Whether nothing says which scopes a tool needs. A workflow needs those of its steps. */
export const lacksScopes = (tool: Tool): boolean => !kindTraits(tool).calls && listScopeChoices(tool).length === 0

/**
 * Gives the test of what a caller's scopes permit. A tool that lacks scopes is permitted to nobody, unless one of the
 * patterns in `unscoped` opens it to all. Throws an InputError for a bad pattern.
 */
export function createScopeTest(unscoped: string[] = []): (scopes: Iterable<string>) => (tool: Tool) => boolean {
  const isClosed = createSelector({ exclude: unscoped })
  return (scopes) => {
    const granted = new Set(scopes)
    const isMet = (needed: string[]): boolean => needed.every((scope) => granted.has(scope))
    return (tool) =>
      lacksScopes(tool) ? !isClosed(tool) : !!kindTraits(tool).calls || listScopeChoices(tool).some(isMet)
  }
}
