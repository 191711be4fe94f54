import { camelCase, type Endpoint, type Ir, routeName, type Tool, UNUSABLE_METHODS } from '@x-cli/ir'

/** Gives each name once. A name that is taken gets the fallback, and then a number. */
export type Namer = (name: string, fallback?: string) => string

export function createNamer(reserved: Iterable<string>): Namer {
  const taken = new Set(reserved)
  const counts = new Map<string, number>()
  return (name, fallback = name) => {
    let free = taken.has(name) ? fallback : name
    while (taken.has(free)) {
      const count = (counts.get(fallback) ?? 1) + 1
      counts.set(fallback, count)
      free = `${fallback}${count}`
    }
    taken.add(free)
    return free
  }
}

/** Each endpoint's method. An operationId that needs no change has the first claim to its name, and others the next. */
export function methodNames(endpoints: Endpoint[]): Map<Endpoint, string> {
  const taken = new Set([...UNUSABLE_METHODS, 'createClient'])
  const claim = createNamer(taken)
  const wishes = endpoints.map((endpoint) => {
    const wish = camelCase(endpoint.operation_id ?? '')
    return { endpoint, wish, rank: wish === '' ? 2 : Number(wish !== endpoint.operation_id) }
  })
  const names = new Map(endpoints.map((endpoint) => [endpoint, '']))
  for (const { endpoint, wish } of wishes.sort((a, b) => a.rank - b.rank)) {
    const isFree = wish !== '' && !taken.has(wish)
    const name = claim(isFree ? wish : routeName(endpoint))
    names.set(endpoint, name)
    taken.add(name)
  }
  return names
}

/** The method of `createTools` for each workflow, CLI tool and MCP tool. */
export function toolMethodNames({ workflows, cli_tools, api_tools = [] }: Ir): Map<Tool, string> {
  const claim = createNamer([...UNUSABLE_METHODS, 'close', 'new'])
  return new Map(
    [...workflows, ...cli_tools, ...api_tools].map((tool) => {
      const wish = camelCase(tool.id) || 'run'
      return [tool, claim(wish, `${wish}Tool`)]
    }),
  )
}
