import { apisOf, authVariables, type Endpoint, everyTool, type Ir, toolsOf } from '@x-cli/ir'
import { mapValues } from '@x-cli/util'
import { withShortNames } from '../names/short-names.js'
import type { SkillOptions } from '../options.js'
import type { Reporter } from '../problems/problem.js'
import type { RuleBook } from '../rules/rule-book.js'
import { addOutline, sortTools } from '../sources.js'
import { NO_TOOLS, type SourceApi, type Toolset } from '../toolset.js'
import { joinApis } from './join.js'

/** A skill's APIs as agents see them: with their rules applied, and as one. */
export async function curateApis(
  sources: SourceApi[],
  rules: RuleBook | undefined,
  options: SkillOptions,
  reporter: Reporter,
): Promise<Toolset> {
  const named: [string, Toolset][] = []
  for (const source of sources) {
    const tools = rules ? rules.curate(source) : source.api.tools
    if (source.name === undefined) return { ...source.api, tools }
    named.push([source.name, { ...source.api, tools: await withShortNames(tools) }])
  }
  return named.length > 0 ? addOutline(NO_TOOLS, joinApis(named), options, reporter) : NO_TOOLS
}

/** In a script, `api.billing` cannot be both an API and a tool. Nor may two APIs read one variable's credential. */
export function checkApiNamesAreFree(ir: Ir, reporter: Reporter): void {
  const { apis } = ir
  if (!apis) return
  const variables = [...apisOf(ir).values()].flatMap(authVariables).map(({ name }) => name)
  for (const name of variables.filter((each, at) => variables.indexOf(each) < at)) {
    reporter.error('duplicate-name', `Two APIs would both be sent the credential in ${name}. Rename one of them.`)
  }
  for (const { id, short_name = id } of toolsOf(ir)) {
    if (Object.hasOwn(apis, short_name)) reporter.error('duplicate-name', `The tool "${id}" has the name of an API.`)
  }
}

/** What typed clients are made from. Rules bind agents, so a developer's client has each API as it was written. */
export interface ClientSources {
  /** With several APIs, it serves only for the workflows and CLI tools. */
  skill: Ir
  /** By name, in a skill with several. */
  apis: Map<string, Ir>
}

export function clientSources(ir: Ir, sources: SourceApi[]): ClientSources {
  // The resources are those of the curated tools, so a client derives its own.
  const { workflow_only, apis, resources: _, ...skill } = ir
  const routeKey = (api: string | undefined, { method, path }: Endpoint): string => `${api} ${method} ${path}`
  const curated = new Map(
    Object.values({ ...ir.endpoints, ...workflow_only }).map((each) => [routeKey(each.api, each), each]),
  )
  /** The rules `success` and `paging` describe the backend, so they hold for a developer too. */
  const withBackendRules = (endpoint: Endpoint, api: string | undefined): Endpoint => {
    const { success, paging } = curated.get(routeKey(api, endpoint))?.rules ?? {}
    if (success === undefined && paging === undefined) return endpoint
    const rules = { ...(success !== undefined && { success }), ...(paging !== undefined && { paging }) }
    return { ...endpoint, rules: { ...rules, origins: [] } }
  }
  const asWritten = (
    { domains, schemas, tools }: Toolset,
    api?: string,
  ): Pick<Ir, 'domains' | 'schemas' | 'endpoints'> => ({
    domains,
    schemas,
    endpoints: mapValues(sortTools(tools).endpoints, (endpoint) => withBackendRules(endpoint, api)),
  })
  const [only] = sources
  if (!apis)
    return {
      skill: only && everyTool(ir).some(({ rules }) => rules) ? { ...skill, ...asWritten(only.api) } : ir,
      apis: new Map(),
    }
  const ofEach = sources.map(({ name = '', api }): [string, Ir] => [
    name,
    { ...skill, ...apis[name], ...asWritten(api, name), api_tools: [], workflows: [], cli_tools: [] },
  ])
  return { skill: { ...skill, apis, endpoints: { ...ir.endpoints, ...workflow_only } }, apis: new Map(ofEach) }
}
