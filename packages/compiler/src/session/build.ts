// One run from the sources to files in memory.

import type { Ir } from '@x-cli/ir'
import { setOwn } from '@x-cli/util'
import type { ClientSources } from '../apis/compile.js'
import { compile } from '../compile.js'
import { formatsOf, type Settings } from '../config/resolve.js'
import type { EmitContext } from '../emit/context.js'
import { emitterContext, runEmitter } from '../emit/run-emitter.js'
import type { Emitter } from '../emitter.js'
import type { ModuleSettings } from '../load/module-settings.js'
import { readClientSettings, type SkillOptions } from '../options.js'
import { encoded } from '../output/plan.js'
import type { OutputFile } from '../output-file.js'
import { applyStrict, type Problem } from '../problems/problem.js'
import { createReporter, type Findings } from '../report/reporter.js'
import { describeClient, describeSkill, type SkillSummary } from './summary.js'
import { moduleTypes } from './virtual-modules.js'

export interface BuiltSkill {
  name: string
  /** Reading this or `clients` parses the IR of a skill from the cache. */
  readonly ir: Ir
  options: SkillOptions
  problems: Problem[]
  /** By the name of each built-in format and emitter. */
  formats: Record<string, OutputFile[]>
  summary: SkillSummary
  /** Only with the `client` option. */
  client: OutputFile[] | undefined
  readonly clients: ClientSources
  /** The client's files, also without that option. */
  listClientFiles(): Promise<OutputFile[]>
}

export interface SkillRun extends Findings {
  skill?: BuiltSkill
}

export interface Output {
  settings: Settings
  skills: BuiltSkill[]
}

export interface Build extends Findings {
  /** Undefined if there is an error. */
  output: Output | undefined
}

export interface BuildContext {
  root: string
  runtime: EmitContext['runtime']
  /** The bundler's own, for a code-first module. */
  moduleSettings?: ModuleSettings
  /** The config file and what it imports, where problems with rules are placed. */
  configFiles?: string[]
}

export type Progress = (message: string) => void

/** Builds the built-in formats and the client. `earlier` is the IR of the same skill's last build. It changes nothing but the time. */
export async function buildSkill(
  options: SkillOptions,
  { root, runtime, moduleSettings, configFiles }: BuildContext,
  progress: Progress,
  earlier?: Ir,
): Promise<SkillRun> {
  progress(`Compiling ${options.name ?? 'the sources'}`)
  const compiled = await compile(options, root, moduleSettings, configFiles, earlier)
  const { ir, inputs, workflowSources, clients } = compiled
  if (!ir || !clients) return { problems: compiled.problems, inputs }
  const reporter = createReporter()
  const formats: BuiltSkill['formats'] = {}
  for (const emitter of await listEmitters({ options, workflowSources, reporter, runtime })) {
    progress(`Emitting ${ir.name} as ${emitter.name}`)
    setOwn(formats, emitter.name, await runEmitter(emitter, ir, emitterContext(clients), reporter))
  }
  const listTokens =
    formats.mcp || formats.openai ? (await import('../emit/tool-list.js')).toolListTokens(ir) : undefined
  const wantsClient = [options, ...Object.values(options.apis ?? {})].some(({ client }) => client)
  if (wantsClient) progress(`Emitting the client of ${ir.name}`)
  const client = wantsClient ? await clientFiles(clients, options) : undefined
  const problems = [...compiled.problems, ...applyStrict(reporter.problems(), options.strict)]
  const summary = Object.keys(formats).length > 0 ? describeSkill(ir, listTokens) : describeClient(ir)
  const listClientFiles = async (): Promise<OutputFile[]> => client ?? clientFiles(clients)
  return {
    skill: { name: ir.name, ir, options, problems, formats, summary, client, clients, listClientFiles },
    problems,
    inputs,
  }
}

async function listEmitters(context: EmitContext): Promise<Emitter[]> {
  const builtIn = formatsOf(context.options).map(async (format): Promise<Emitter> => {
    const { emitFormat } = await import('../emit/formats.js')
    return { name: format, emit: (ir) => encoded(emitFormat(format, ir, context)) }
  })
  return Promise.all(builtIn)
}

export async function clientFiles({ skill, apis }: ClientSources, options: SkillOptions = {}): Promise<OutputFile[]> {
  const { emitClient } = await import('../emit/client/index.js')
  const settings = readClientSettings(options)
  const files = await emitClient(skill, settings)
  for (const [api, ir] of apis) {
    const ofApi = await emitClient(ir, { ...settings, ...readClientSettings(options.apis?.[api]) }, api)
    files.push(...ofApi.map((file) => ({ ...file, path: `${api}/${file.path}` })))
  }
  return encoded([...files, moduleTypes(skill.name, files)])
}
