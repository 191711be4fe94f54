import { memoize } from '@x-cli/util'
import type { Endpoint, Ir } from './model.js'

/** What each API of a skill with several has for itself. */
export type ApiInfo = Pick<Ir, 'title' | 'version' | 'description' | 'base_url' | 'security_schemes'>

/** An MCP server has neither a base URL nor credentials in an auth file. */
export const sendsNoRequests = ({ endpoints, workflow_only = {}, api_tools }: Ir): boolean =>
  Boolean(api_tools?.length) && Object.keys({ ...endpoints, ...workflow_only }).length === 0

/**
 * Each API as a skill of its own, by name, for what is kept apart: the address and the credentials. Its name is
 * `<skill>-<api>`, which gives the variables `X_CLI_<SKILL>_<API>_<SCHEME>`. A skill with one API has itself under
 * `undefined`, so `apisOf(ir).get(endpoint.api)` always answers.
 */
export const apisOf = memoize((ir: Ir): ReadonlyMap<string | undefined, Ir> => {
  const { apis, ...common } = ir
  if (!apis) return new Map([[undefined, ir]])
  return new Map(
    Object.entries(apis).map(([api, info]) => {
      const ofApi = (endpoints: Record<string, Endpoint> = {}): Record<string, Endpoint> =>
        Object.fromEntries(Object.entries(endpoints).filter(([, endpoint]) => endpoint.api === api))
      const endpoints = ofApi(ir.endpoints)
      const domains = ir.domains.filter(({ endpoint_ids }) => endpoint_ids.some((id) => Object.hasOwn(endpoints, id)))
      const own = { name: `${ir.name}-${api}`, endpoints, workflow_only: ofApi(ir.workflow_only), domains }
      const api_tools = ir.api_tools?.filter((tool) => tool.api === api)
      return [api, { ...common, ...info, ...own, ...(api_tools && { api_tools }), cli_tools: [], workflows: [] }]
    }),
  )
})

/** The APIs that no base URL moves. A skill's only API has the empty name. */
export const listMcpApis = (ir: Ir): string[] =>
  [...apisOf(ir)].flatMap(([name = '', api]) => (sendsNoRequests(api) ? name : []))
