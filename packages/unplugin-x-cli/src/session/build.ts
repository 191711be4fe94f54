// One run from the sources to files in memory.
import { compile } from '@x-cli/compiler/compile'
import type { Format, SkillOptions } from '@x-cli/compiler/options'
import type { OutputFile } from '@x-cli/compiler/output-file'
import type { Problem } from '@x-cli/compiler/problems/problem'
import { createReporter } from '@x-cli/compiler/problems/reporter'
import { reuseUnchanged } from '@x-cli/compiler/watch/reuse'
import type { Inputs } from '@x-cli/compiler/watch/snapshot'
import type { Ir } from '@x-cli/ir'
import { formatsOf, optionProblem, type Resolution, type Settings } from '../options/resolve.js'
import { runtimeFile } from '../runtime-file.js'
import { moduleTypes } from './module-types.js'

export interface BuiltSkill {
  ir: Ir
  options: SkillOptions
  problems: Problem[]
  formats: Partial<Record<Format, OutputFile[]>>
  /** What it costs a model to be shown every tool. Only with a format that lists them. */
  listTokens: number | undefined
  /** Only with the `client` option. */
  client: OutputFile[] | undefined
}

export interface SkillRun {
  skill?: BuiltSkill
  problems: Problem[]
  inputs: Inputs
}

export interface Output {
  settings: Settings
  skills: BuiltSkill[]
}

export interface Build {
  /** Undefined if there is an error. */
  output: Output | undefined
  problems: Problem[]
  inputs: Inputs
}

export type Progress = (message: string) => void

export const isError = ({ severity }: Problem): boolean => severity === 'error'

export function joinRuns(resolution: Resolution, runs: SkillRun[]): Build {
  const { settings } = resolution
  const skills = runs.flatMap(({ skill }) => skill ?? [])
  const problems = [...resolution.problems, ...runs.flatMap((run) => run.problems), ...nameClashes(skills)]
  const inputs = {
    files: [...new Set([...resolution.inputs.files, ...runs.flatMap((run) => run.inputs.files)])],
    directories: [...new Set(runs.flatMap((run) => run.inputs.directories))],
  }
  return { output: settings && !problems.some(isError) ? { settings, skills } : undefined, problems, inputs }
}

/** `earlier` is the IR of the same skill's last build. It changes nothing but the time. */
export async function buildSkill(
  options: SkillOptions,
  root: string,
  progress: Progress,
  earlier?: Ir,
): Promise<SkillRun> {
  progress(`Compiling ${options.name ?? 'the sources'}`)
  const { ir, problems: compileProblems, inputs, workflowSources } = await compile(options, root)
  if (!ir) return { problems: compileProblems, inputs }
  if (earlier) reuseUnchanged(ir, earlier)
  const reporter = createReporter()
  const formats: BuiltSkill['formats'] = {}
  for (const format of formatsOf(options)) {
    progress(`Emitting ${ir.name} as ${format}`)
    const { emitFormat } = await import('@x-cli/compiler/emit/formats')
    const runtime = format === 'anthropic' || format === 'mcp' ? runtimeFile() : ''
    formats[format] = emitFormat(format, ir, { options, runtime, workflowSources, reporter })
  }
  const listTokens = formats.mcp || formats.openai ? await tokensOfList(ir) : undefined
  if (options.client) progress(`Emitting the client of ${ir.name}`)
  const client = options.client ? await clientFiles(ir) : undefined
  const emitProblems = (await reporter.problems()).map((problem) =>
    options.strict ? { ...problem, severity: 'error' as const } : problem,
  )
  const problems = [...compileProblems, ...emitProblems]
  return { skill: { ir, options, problems, formats, listTokens, client }, problems, inputs }
}

async function tokensOfList(ir: Ir): Promise<number> {
  const { toolListTokens } = await import('@x-cli/compiler/emit/tool-list')
  return toolListTokens(ir)
}

export async function clientFiles(ir: Ir): Promise<OutputFile[]> {
  const { emitClient } = await import('@x-cli/compiler/emit/client/index')
  const files = emitClient(ir)
  return [...files, moduleTypes(ir.name, files)]
}

function nameClashes(skills: BuiltSkill[]): Problem[] {
  const names = skills.map(({ ir }) => ir.name)
  const repeated = new Set(names.filter((name, index) => names.indexOf(name) < index))
  return [...repeated].map((name) => optionProblem(`Several skills are named "${name}". Give each its own "name".`))
}
