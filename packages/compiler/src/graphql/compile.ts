import type { Domain, Endpoint } from '@x-cli/ir'
import { InputError } from '@x-cli/util'
import type { Project } from '../load/inputs.js'
import { selectOperations } from '../openapi/select.js'
import type { SkillOptions } from '../options.js'
import type { Outline, Toolset } from '../toolset.js'
import { loadSchema } from './load.js'
import { listOperations } from './operations.js'
import { completeTool, listRootFields } from './tools.js'
import { TypeStore } from './types.js'

/** Lists the schema's root fields, and the team's own operations. Undefined if there is no whole schema. */
export async function outlineGraphql(
  options: SkillOptions,
  project: Project,
  earlier: Toolset,
): Promise<Outline<Endpoint> | undefined> {
  const { reporter } = project
  const other = (['openapi', 'overlays'] as const).find((option) => options[option])
  if (other) {
    reporter.error('invalid-option', `"${other}" cannot stand beside "graphql". Give each API an entry in "apis".`)
    return undefined
  }
  const loaded = await loadSchema(options.graphql ?? [], project)
  if (!loaded || earlier.isIncomplete) return undefined
  const types = new TypeStore(loaded.schema)
  const listed = [...listRootFields(types), ...listOperations(loaded.executables, types, reporter)]
  return {
    tools: listed.map(({ endpoint }) => endpoint),
    refuseName: (tool, _key, message) =>
      reporter.error('duplicate-name', message, listed.find(({ endpoint }) => endpoint === tool)?.where),
    async complete(named) {
      const all = listed.flatMap((each) => {
        const endpoint = named.get(each.endpoint)
        return endpoint ? { ...each, endpoint } : []
      })
      try {
        const kept = new Set(selectOperations(all, options, reporter))
        const tools = [...kept].map((each) => completeTool(each.endpoint, each))
        return {
          defaultTitle: 'GraphQL API',
          description: loaded.schema.description ?? null,
          base_url: options.baseUrl ?? loaded.endpoint ?? null,
          domains: listDomains(tools),
          tools,
          schemas: types.finish(),
          excluded: all.filter((each) => !kept.has(each)).map(({ endpoint }) => endpoint),
        }
      } catch (error) {
        if (!(error instanceof InputError)) throw error
        reporter.error('bad-option', error.message)
        return undefined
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
