import type { Ir } from '@x-cli/ir'
import { type ClientSources, checkApiNamesAreFree, clientSources, curateApis } from './apis/compile.js'
import { readApis } from './apis/read.js'
import { draftIr, link } from './link/index.js'
import { type Inputs, type Project, watchFiles } from './load/inputs.js'
import type { ModuleSettings } from './load/module-settings.js'
import { withShortNames } from './names/short-names.js'
import type { SkillOptions } from './options.js'
import type { Problem } from './problems/problem.js'
import { createReporter } from './report/reporter.js'
import { readInstructions } from './rules/instructions.js'
import type { RuleBook } from './rules/rule-book.js'
import { addSources, checkHasSources, findSources } from './sources.js'
import { NO_TOOLS, type SourceApi, type Toolset } from './toolset.js'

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
  checkHasSources(options, reporter)
  await watchFiles(options.watch, project)
  const apis = await readApis(options, project)
  const rules = await openRules(options, apis ?? [], project, configFiles)
  const joined: Toolset = apis ? await curateApis(apis, rules, options, reporter) : { ...NO_TOOLS, isIncomplete: true }
  const instructions = options.instructions && readInstructions(options.instructions, project)
  const toolset = await addSources(joined, findSources(options, 'local', 'calls'), options, project)
  if (!apis || toolset.isIncomplete) return { ir: undefined, workflowSources: {}, clients: undefined }

  const named = await withShortNames(toolset.tools)
  const draft = draftIr({ ...toolset, tools: rules ? await rules.finish(named) : named }, options, reporter)
  checkApiNamesAreFree(draft, reporter)
  const ir = link({ ...draft, ...(instructions && { instructions }) }, toolset, options, reporter, earlier)
  if (options.lint) (await import('./lint/endpoints.js')).lintEndpoints(ir, toolset.hints, reporter)
  return { ir, workflowSources: toolset.texts, clients: clientSources(ir, apis) }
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
