import type { CliTool } from '@x-cli/ir'
import { type Ir, lowestIrVersion } from '@x-cli/ir'
import { type ClientSources, checkApiNamesAreFree, clientSources, curateApis } from './apis/compile.js'
import type { JoinedApi } from './apis/join.js'
import { checkNamesAreFree } from './link/cli-names.js'
import { linkRelates } from './link/relates/index.js'
import { automaticToolMode } from './link/tool-mode.js'
import { type Inputs, type Project, readSources, readWorkflowSources, watchFiles } from './load/inputs.js'
import type { ModuleSettings } from './load/module-settings.js'
import { assignShortNames } from './names/short-names.js'
import { skillName } from './names/skill-name.js'
import { nameTools } from './names/tool-names.js'
import { readApis, type SourceApi } from './openapi/documents.js'
import type { SkillOptions } from './options.js'
import type { Problem, Reporter, SourceFile } from './problems/problem.js'
import { createReporter } from './report/reporter.js'
import { linkConfirmations } from './rules/confirmations.js'
import { readInstructions } from './rules/instructions.js'
import type { RuleBook } from './rules/rule-book.js'
import { setWorkflowOnlyApart } from './rules/workflow-only.js'
import type { compileWorkflows } from './workflow/compile.js'

interface Compilation {
  /** Undefined if any problem is an error. */
  ir: Ir | undefined
  problems: Problem[]
  /** Absolute: all that was read or looked for, also after an error, and the folders that globs cover. */
  inputs: { files: string[]; directories: string[] }
  /** The text of each workflow's file, by the workflow's id. */
  workflowSources: Record<string, string>
  clients: ClientSources | undefined
}

/** Compiles one skill. Bad input gives problems, never an exception. */
export async function compile(
  options: SkillOptions,
  root: string,
  moduleSettings?: ModuleSettings,
  configFiles: string[] = [],
  earlier?: Ir,
): Promise<Compilation> {
  const inputs: Inputs = { files: new Set(), directories: new Set(), remoteTexts: new Map() }
  const reporter = createReporter((file) => inputs.remoteTexts.get(file))
  const built = await build(options, { root, inputs, reporter, moduleSettings }, configFiles, earlier)
  const reported = await reporter.problems()
  const problems = options.strict ? reported.map((problem): Problem => ({ ...problem, severity: 'error' })) : reported
  return {
    ir: problems.some(({ severity }) => severity === 'error') ? undefined : built.ir,
    problems,
    inputs: { files: [...inputs.files], directories: [...inputs.directories] },
    workflowSources: built.workflowSources,
    clients: built.clients,
  }
}

async function build(
  options: SkillOptions,
  project: Project,
  configFiles: string[],
  earlier: Ir | undefined,
): Promise<Pick<Compilation, 'ir' | 'workflowSources' | 'clients'>> {
  const { reporter } = project
  if (!options.openapi && !options.apis && !options.cliTools)
    reporter.error('no-sources', 'Give "openapi", "cliTools", or both.')
  await watchFiles(options.watch, project)
  const documents = await readApis(options, project)
  const rules = await openRules(options, documents ?? [], project, configFiles)
  const api = await curateApis(documents ?? [], rules)
  const instructions = options.instructions && readInstructions(options.instructions, project)
  const draft = draftIr(api, options, reporter)
  const cli_tools = await readCliTools(await readSources(options.cliTools, project), draft, reporter)
  const workflowFiles = await readWorkflowSources(options.workflows, project)
  // Without the document, every step would be reported as unknown.
  if (!documents) return { ir: undefined, workflowSources: {}, clients: undefined }

  nameTools([...Object.values(draft.endpoints), ...cli_tools], options.toolNames)
  const { workflows, sources } = await readWorkflows(workflowFiles, { ...draft, cli_tools }, reporter)
  const tools = [...Object.values(draft.endpoints), ...cli_tools, ...workflows]
  nameTools(tools, options.toolNames)
  await assignShortNames(tools)
  await rules?.finish([...cli_tools, ...workflows])
  checkApiNamesAreFree(draft, [...cli_tools, ...workflows], reporter)
  const ir = setWorkflowOnlyApart({ ...draft, cli_tools, workflows, ...(instructions && { instructions }) })
  if (options.lean) ir.lean = true
  if (rules) linkConfirmations(ir)
  ir.tool_mode = options.tools === 'all' || options.tools === 'search' ? options.tools : automaticToolMode(ir)
  ir.relates = linkRelates(ir, api?.hints ?? new Map(), options.relates, reporter, earlier)
  ir.ir_version = lowestIrVersion(ir)
  return { ir, workflowSources: sources, clients: clientSources(ir, documents) }
}

async function openRules(
  options: SkillOptions,
  documents: SourceApi[],
  project: Project,
  configFiles: string[],
): Promise<RuleBook | undefined> {
  const hasRules = options.operations || documents.some((each) => each.options.operations || each.api.rules.size > 0)
  return hasRules ? new (await import('./rules/rule-book.js')).RuleBook(options, project, configFiles) : undefined
}

async function readCliTools(files: SourceFile[], draft: Ir, reporter: Reporter): Promise<CliTool[]> {
  if (files.length === 0) return []
  const { compileCliSpecs } = await import('./cli-spec/compile.js')
  const tools = await compileCliSpecs(files, reporter)
  checkNamesAreFree(tools, files, draft, reporter)
  return tools
}

async function readWorkflows(files: SourceFile[], draft: Ir, reporter: Reporter): ReturnType<typeof compileWorkflows> {
  if (files.length === 0) return { workflows: [], sources: {} }
  return (await import('./workflow/compile.js')).compileWorkflows(files, draft, reporter)
}

export function draftIr(api: JoinedApi | undefined, options: SkillOptions, reporter: Reporter): Ir {
  const title = api?.title ?? options.name ?? (api?.apis ? Object.keys(api.apis).join(', ') : api ? 'API' : 'CLI tools')
  const name = skillName(options.name ?? title)
  if (options.name !== undefined && name !== options.name) {
    const rule = 'A skill\'s name is lower-case letters, digits and hyphens, without "claude" or "anthropic"'
    reporter.warn('skill-name', `${rule}, so "${options.name}" becomes "${name}".`)
  }
  return {
    ir_version: 1,
    name,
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
    ...(api?.apis && { apis: api.apis }),
  }
}
