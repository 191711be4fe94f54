import { apisOf, authVariables, type Ir, type Tool } from '@x-cli/ir'
import { assignShortNames } from '../names/short-names.js'
import type { Api } from '../openapi/api.js'
import type { SourceApi } from '../openapi/documents.js'
import type { Reporter } from '../problems/problem.js'
import type { RuleBook } from '../rules/rule-book.js'
import { type JoinedApi, joinApis } from './join.js'

/** A skill's documents as agents see them: with their rules applied, and as one. */
export async function curateApis(sources: SourceApi[], rules: RuleBook | undefined): Promise<JoinedApi | undefined> {
  const named: [string, Api][] = []
  for (const source of sources) {
    const endpoints = rules ? await rules.curate(source) : source.api.endpoints
    if (source.name === undefined) return { ...source.api, endpoints }
    await assignShortNames(endpoints)
    named.push([source.name, { ...source.api, endpoints }])
  }
  return named.length > 0 ? joinApis(named) : undefined
}

/** In a script, `api.billing` cannot be both an API and a tool. Nor may two APIs read one variable's credential. */
export function checkApiNamesAreFree(ir: Ir, tools: Tool[], reporter: Reporter): void {
  const { apis } = ir
  if (!apis) return
  const variables = [...apisOf(ir).values()].flatMap(authVariables).map(({ name }) => name)
  for (const name of variables.filter((each, at) => variables.indexOf(each) < at)) {
    reporter.error('duplicate-name', `Two APIs would both be sent the credential in ${name}. Rename one of them.`)
  }
  for (const { id, short_name = id } of tools) {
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
  const { workflow_only, apis, ...skill } = ir
  const asWritten = ({ domains, schemas, endpoints }: Api): Pick<Ir, 'domains' | 'schemas' | 'endpoints'> => ({
    domains,
    schemas,
    endpoints: Object.fromEntries(endpoints.map((endpoint) => [endpoint.id, endpoint])),
  })
  const [only] = sources
  if (!apis) return { skill: only && ir.ir_version > 1 ? { ...skill, ...asWritten(only.api) } : ir, apis: new Map() }
  const ofEach = sources.map(({ name = '', api }): [string, Ir] => [
    name,
    { ...skill, ...apis[name], ...asWritten(api), workflows: [], cli_tools: [] },
  ])
  return { skill: { ...skill, apis, endpoints: { ...ir.endpoints, ...workflow_only } }, apis: new Map(ofEach) }
}
