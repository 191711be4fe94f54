import path from 'node:path'
import type { Problem, Session, SkillState } from '@x-cli/compiler'
import {
  apisOf,
  byKind,
  findTool,
  type Ir,
  listMcpApis,
  listRoles,
  routeOf,
  shortNameOf,
  type Tool,
  toolById,
  toolSummary,
} from '@x-cli/ir'
import type { NodeOptions } from '@x-cli/serve/serving'
import { own } from '@x-cli/util'
import { listSeenIds } from './discovery.js'
import type { Overview, SkillSummary, ToolRow } from './protocol.js'
import { WORDS, type Words } from './words/index.js'

export function overviewOf({ state, root }: Session, optionsOf: (skill: SkillState) => NodeOptions): Overview {
  return {
    ok: state.ok,
    problems: shortenPaths(state.problems, root),
    skills: state.skills.map((skill) => summaryOf(skill.ir, optionsOf(skill))),
  }
}

export const shortenPaths = (problems: Problem[], root: string): Problem[] =>
  problems.map((problem) => ({
    ...problem,
    file: problem.file && (path.isAbsolute(problem.file) ? path.relative(root, problem.file) : problem.file),
  }))

function summaryOf(ir: Ir, options: NodeOptions): SkillSummary {
  const { name, title, workflows, cli_tools, domains, endpoints, workflow_only = {}, api_tools = [] } = ir
  const byDomain = domains.flatMap(({ endpoint_ids }) => endpoint_ids.flatMap((id) => own(endpoints, id) ?? []))
  const tools = [...workflows, ...cli_tools, ...byDomain, ...api_tools, ...Object.values(workflow_only)]
  const roles = listRoles(ir)
  function hiddenFrom(role: string): string[] {
    const seen = listSeenIds(ir, role)
    return tools.map(({ id }) => id).filter((id) => !seen.has(id))
  }
  return {
    roles: roles.length > 0 ? ['', ...roles].map((role) => ({ name: role, hidden: hiddenFrom(role) })) : [],
    name,
    title,
    lang: ir.lang,
    apis: addressesOf(ir, options),
    tools: tools.map((tool) => rowOf(ir, tool)),
  }
}

export const configuredUrl = ({ baseUrl, baseUrls }: NodeOptions, api = ''): string | undefined =>
  own(baseUrls, api) ?? baseUrl

/** Of several APIs, an MCP server gets no field, since it would ignore what is typed there. */
export const addressesOf = (ir: Ir, options: NodeOptions): SkillSummary['apis'] =>
  [...apisOf(ir)]
    .filter(([name]) => !name || !listMcpApis(ir).includes(name))
    .map(([name = '', { base_url }]) => ({
      name,
      baseUrl: configuredUrl(options, name) ?? base_url ?? '',
    }))

/** Also one that only workflows may call. */
export const anyTool = (ir: Ir, name: string): Tool | undefined => findTool(ir, name) ?? toolById(ir, name)

export const captionOf = byKind<Pick<ToolRow, 'verb' | 'label' | 'group'>, [Words]>({
  endpoint: (tool, words) => ({
    verb: tool.method,
    label: routeOf(tool).path,
    group: tool.rules?.workflow_only ? words.onlyForWorkflows : tool.domain,
  }),
  workflow: ({ id }, words) => ({ verb: 'FLOW', label: id, group: words.workflows }),
  mcp: ({ id, domain = '' }) => ({ verb: 'MCP', label: id, group: domain }),
  cli: ({ id }, words) => ({ verb: 'CLI', label: id, group: words.cliTools }),
  script: (_, words) => ({ verb: 'JS', label: words.script, group: words.scripts }),
})

export const rowOf = (ir: Ir, tool: Tool): ToolRow => ({
  id: tool.id,
  shortName: shortNameOf(ir, tool),
  kind: tool.kind,
  summary: toolSummary(tool),
  ...captionOf(tool, WORDS[ir.lang]),
})
