// Some documents tell the operations of one path apart by a query in the path: `/items?action=archive`.

import { kindTraits, routeOf, type Tool } from '@x-cli/ir'

/** Of the routes at one path, the one whose fixed query is there, and says the most. A lone route needs none. */
export function chooseByQuery<Route extends { tool: Tool }>(routes: Route[], query: string): Route | undefined {
  if (routes.length === 1) return routes[0]
  const sent = new URLSearchParams(query)
  return routes
    .filter(({ tool }) => [...fixedQueryOf(tool)].every(([name, value]) => sent.getAll(name).includes(value)))
    .sort((one, other) => fixedQueryOf(other.tool).size - fixedQueryOf(one.tool).size)[0]
}

/** A fixed piece is no argument, unless the operation also declares it. */
export function withoutFixedQuery(tool: Tool, query: string): string {
  const fixed = fixedQueryOf(tool)
  if (fixed.size === 0) return query
  for (const { name, location } of kindTraits(tool).request?.params ?? []) if (location === 'query') fixed.delete(name)
  const isFixed = ([name, value]: [string, string]): boolean => fixed.getAll(name).includes(value)
  return query
    .split('&')
    .filter((piece) => ![...new URLSearchParams(piece)].some(isFixed))
    .join('&')
}

const fixedQueryOf = (tool: Tool): URLSearchParams =>
  new URLSearchParams(/^[^#?]*\?([^#]*)/.exec(routeOf(tool).path)?.[1])
