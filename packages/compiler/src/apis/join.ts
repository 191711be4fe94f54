// Several documents as one skill. Each tool takes its API's name, so nothing of one clashes with another's.

import { mapSubschemas, refName, refTo, type Schema, type Schemas, type Tool } from '@x-cli/ir'
import { mapValues, setOwn } from '@x-cli/util'
import { changeSchemas } from '../sources.js'
import type { Outline, RelatesHint, Toolset } from '../toolset.js'

/** The tools must have their short names. */
export function joinApis(named: [name: string, api: Toolset][]): Outline {
  const holders = new Map<string, number>()
  for (const name of named.flatMap(([, api]) => Object.keys(api.schemas)))
    holders.set(name, (holders.get(name) ?? 0) + 1)
  const schemas: Schemas = {}
  const tools = named.flatMap(([name, api]) => {
    const newNames = new Map<string, string>()
    for (const old of Object.keys(api.schemas).filter((each) => holders.get(each) !== 1)) {
      let free = `${name}.${old}`
      while (holders.has(free)) free += '_'
      newNames.set(old, free)
    }
    const moved = (schema: Schema): Schema => {
      const target = schema.$ref === undefined ? undefined : newNames.get(refName(schema.$ref))
      return newNames.size === 0 ? schema : { ...mapSubschemas(schema, moved), ...(target && { $ref: refTo(target) }) }
    }
    for (const [old, schema] of Object.entries(api.schemas)) setOwn(schemas, newNames.get(old) ?? old, moved(schema))
    return api.tools.map((tool) => qualified(name, changeSchemas(tool, moved)))
  })
  const about = ([name, { title }]: [string, Toolset]): string => (title ? `${name} (${title})` : name)
  const joined: Partial<Toolset> = {
    defaultTitle: named.map(([name]) => name).join(', '),
    version: named.map(([, { version }]) => version).join('+'),
    description: named.map(about).join(', '),
    schemas,
    domains: named.flatMap(([name, { domains }]) =>
      domains.map((domain) => ({
        ...domain,
        name: `${name}.${domain.name}`,
        endpoint_ids: domain.endpoint_ids.map((id) => `${name}.${id}`),
      })),
    ),
    hints: new Map(
      named.flatMap(([name, { hints }]) =>
        [...hints].map(([id, hint]): [string, RelatesHint] => [`${name}.${id}`, hint]),
      ),
    ),
    apis: mapValues(Object.fromEntries(named), ({ title, version, description, base_url, security_schemes }, name) => ({
      title: title ?? name,
      version,
      description,
      base_url,
      security_schemes,
    })),
  }
  return {
    tools: withoutSharedNames(tools),
    complete: async (renamed) => ({ ...joined, tools: [...renamed.values()] }),
  }
}

function qualified(api: string, tool: Tool): Tool {
  const { id, tool_name, short_name, ambiguous_names, domain } = tool
  return {
    ...tool,
    api,
    id: `${api}.${id}`,
    tool_name: `${api}_${tool_name}`,
    short_name: `${api}.${short_name}`,
    ...(ambiguous_names && { ambiguous_names: ambiguous_names.map((name) => `${api}.${name}`) }),
    domain: `${api}.${domain}`,
  }
}

/** `a_b` + `c` and `a` + `b_c` spell one name. Tools without a name get one later, made from their id. */
function withoutSharedNames(tools: Tool[]): Tool[] {
  const counts = new Map<string, number>()
  for (const { tool_name } of tools) counts.set(tool_name, (counts.get(tool_name) ?? 0) + 1)
  return tools.map((tool) => (counts.get(tool.tool_name) === 1 ? tool : { ...tool, tool_name: '' }))
}
