import type { Domain, Endpoint } from '@x-cli/ir'
import type { Project } from '../load/inputs.js'
import { selectTools } from '../names/select.js'
import type { SkillOptions } from '../options.js'
import type { Outline } from '../toolset.js'
import { loadSchema } from './load.js'
import { listOperations } from './operations.js'
import { completeTool, listRootFields } from './tools.js'
import { TypeStore } from './types.js'

/** Lists the schema's root fields, and the team's own operations. Undefined if there is no whole schema. */
export async function outlineGraphql(options: SkillOptions, project: Project): Promise<Outline<Endpoint> | undefined> {
  const { reporter } = project
  const loaded = await loadSchema(options.graphql ?? [], project)
  if (!loaded) return undefined
  const types = new TypeStore(loaded.schema)
  const listed = [...listRootFields(types), ...listOperations(loaded.executables, types, reporter)]
  return {
    tools: listed.map(({ endpoint }) => endpoint),
    refuseName: (tool, _key, message) =>
      reporter.error('duplicate-name', message, listed.find(({ endpoint }) => endpoint === tool)?.where),
    async complete(named) {
      const { kept, excluded } = selectTools([...named.values()], options, reporter)
      const tools = listed.flatMap((each) => {
        const endpoint = named.get(each.endpoint)
        return endpoint && kept.has(endpoint) ? completeTool(endpoint, each) : []
      })
      return {
        defaultTitle: 'GraphQL API',
        description: loaded.schema.description ?? null,
        base_url: options.baseUrl ?? loaded.endpoint ?? null,
        domains: listDomains(tools),
        tools,
        schemas: types.finish(),
        excluded,
      }
    },
  }
}

const listDomains = (tools: Endpoint[]): Domain[] =>
  [...new Set(tools.map(({ domain }) => domain))].map((name) => ({
    name,
    description: null,
    endpoint_ids: tools.filter(({ domain }) => domain === name).map(({ id }) => id),
  }))
