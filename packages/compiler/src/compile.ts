import { IR_VERSION, type Ir } from '@x-cli/ir/model'
import { assignToolNames } from '@x-cli/ir/names'
import { linkRelates } from './link/relates/index.js'
import { skillName } from './link/skill-name.js'
import { automaticToolMode } from './link/tool-mode.js'
import type { Inputs, Project } from './load/inputs.js'
import type { Api } from './openapi/api.js'
import { compileDocument } from './openapi/compile.js'
import type { SkillOptions } from './options.js'
import type { Problem } from './problems/problem.js'
import { createReporter } from './problems/reporter.js'

export interface Compilation {
  /** Undefined if any problem is an error. */
  ir: Ir | undefined
  problems: Problem[]
  /** Absolute: all that was read or looked for, also after an error, and the folders that globs cover. */
  inputs: { files: string[]; directories: string[] }
  /** The text of each workflow's file, by the workflow's id. */
  workflowSources: Record<string, string>
}

/** Compiles one skill. Bad input gives problems, never an exception. */
export async function compile(options: SkillOptions, root: string): Promise<Compilation> {
  const inputs: Inputs = { files: new Set(), directories: new Set(), remoteTexts: new Map() }
  const reporter = createReporter((file) => inputs.remoteTexts.get(file))
  const built = await build(options, { root, inputs, reporter })
  const reported = await reporter.problems()
  const problems = options.strict ? reported.map((problem): Problem => ({ ...problem, severity: 'error' })) : reported
  return {
    ir: problems.some(({ severity }) => severity === 'error') ? undefined : built?.ir,
    problems,
    inputs: { files: [...inputs.files], directories: [...inputs.directories] },
    workflowSources: built?.workflowSources ?? {},
  }
}

async function build(
  options: SkillOptions,
  project: Project,
): Promise<Pick<Compilation, 'ir' | 'workflowSources'> | undefined> {
  const api = options.openapi ? await compileDocument(options.openapi, options, project) : undefined
  const ir = draftIr(api, options)
  assignToolNames([...(api?.endpoints ?? [])], options.toolNames)
  ir.tool_mode = options.tools === 'all' || options.tools === 'search' ? options.tools : automaticToolMode(ir)
  if (api || !options.openapi) ir.relates = linkRelates(ir, api?.hints ?? new Map(), options.relates, project.reporter)
  return { ir, workflowSources: {} }
}

function draftIr(api: Api | undefined, options: SkillOptions): Ir {
  const title = api?.title ?? options.name ?? (api ? 'API' : 'CLI tools')
  return {
    ir_version: IR_VERSION,
    name: skillName(options.name ?? title),
    title,
    version: api?.version ?? '0.0.0',
    description: api?.description ?? null,
    base_url: api?.base_url ?? null,
    lang: options.lang ?? 'en',
    tool_mode: 'all',
    domains: api?.domains ?? [],
    endpoints: Object.fromEntries(api?.endpoints.map((endpoint) => [endpoint.id, endpoint]) ?? []),
    cli_tools: [],
    workflows: [],
    schemas: api?.schemas ?? {},
    security_schemes: api?.security_schemes ?? {},
    relates: {},
  }
}
