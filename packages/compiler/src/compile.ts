import type { Ir } from '@x-cli/ir'
import { mapValues } from '@x-cli/util'
import { type ClientSources, checkApiNamesAreFree, clientSources, curateApis } from './apis/compile.js'
import { readApis } from './apis/read.js'
import { draftIr, link } from './link/index.js'
import { type Project, watchFiles } from './load/inputs.js'
import type { ModuleSettings } from './load/module-settings.js'
import { withShortNames } from './names/short-names.js'
import type { DocumentOptions } from './openapi/api.js'
import type { SkillOptions } from './options.js'
import { applyStrict, isError } from './problems/problem.js'
import { type Findings, openProject } from './report/reporter.js'
import { readInstructions } from './rules/instructions.js'
import type { RuleBook } from './rules/rule-book.js'
import { addSources, checkHasSources, findSources, sortTools } from './sources.js'
import { NO_TOOLS, type SourceApi, type Toolset } from './toolset.js'

interface Compilation extends Findings {
  /** Undefined if any problem is an error. */
  ir: Ir | undefined
  /** The text of each workflow's file, by the workflow's id. */
  workflowSources: Record<string, string>
  clients: ClientSources | undefined
}

/** Compiles one skill. Bad input gives problems, never an exception. */
export async function compile(
  options: DocumentOptions,
  root: string,
  moduleSettings?: ModuleSettings,
  configFiles: string[] = [],
  earlier?: Ir,
): Promise<Compilation> {
  const project = { ...openProject(root), moduleSettings }
  const built = await build(options, project, configFiles, earlier)
  const { problems: reported, inputs } = project.finish()
  const problems = applyStrict(reported, options.strict)
  return { ...built, ir: problems.some(isError) ? undefined : built.ir, problems, inputs }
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
  const login = options.login && (await import('./authored/login.js')).readLoginRecipe(options.login, project)
  const keywords =
    options.keywords && (await (await import('./link/keywords.js')).readKeywords(options.keywords, project))
  const local = await addSources(joined, findSources(options, 'local'), options, project)
  const callable = (await rules?.curateCommands(local)) ?? local
  const toolset = await addSources(callable, findSources(options, 'calls'), options, project)
  if (!apis || toolset.isIncomplete) return { ir: undefined, workflowSources: {}, clients: undefined }

  const named = await withShortNames(toolset.tools)
  let draft = draftIr({ ...toolset, tools: named }, options, reporter)
  if (rules) draft = { ...draft, ...sortTools(rules.finish(draft)) }
  if (rules) draft = { ...draft, ...sortTools(rules.bindAccess(draft)) }
  if (keywords) draft = (await import('./link/keywords.js')).addKeywords(draft, keywords, apis)
  checkApiNamesAreFree(draft, reporter)
  const ir = link(
    { ...draft, ...(instructions && { instructions }), ...(login && { login }) },
    toolset,
    options,
    reporter,
    earlier,
  )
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

/** `include` and `exclude` narrow what agents get, and the backend has it all. */
export function withoutSelection({ apis, include, exclude, ...skill }: SkillOptions): SkillOptions {
  return { ...skill, apis: apis && mapValues(apis, ({ include, exclude, ...api }) => api) }
}

/** Each API as its backend sees it, under its key in `apis` or its skill's name: with all examples and no rules. */
export async function compileDocuments(skills: SkillOptions[], root: string): Promise<Findings & { irs: Ir[] }> {
  const project = openProject(root)
  const irs: Ir[] = []
  for (const skill of skills) {
    const options: DocumentOptions = { ...skill, allExamples: true }
    for (const { name, api } of (await readApis(options, project)) ?? []) {
      const ir = draftIr(api, skill, project.reporter)
      irs.push({ ...ir, name: name ?? ir.name })
    }
  }
  return { irs, ...project.finish() }
}
