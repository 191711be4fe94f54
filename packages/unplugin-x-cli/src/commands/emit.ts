import {
  count,
  createSession,
  DEFAULT_OUT_DIR,
  findConfigFile,
  type Session,
  type SkillOptions,
  shortPath,
} from '@x-cli/compiler'
import { didYouMean, UsageError } from '@x-cli/util'
import { type Command, InvalidArgumentError, Option } from 'commander'
import { findCache } from '../build-cache.js'
import { runtimeFile } from '../package-file.js'
import { refreshCopies } from '../setup/refresh-copies.js'
import { printProblems, printState, say, showProgress } from './report.js'
import { addSourceFlags, ifAnyGiven, optionsOfFlags, type SourceFlags } from './source-flags.js'

const FORMAT_NAMES = ['md', 'markdown', 'anthropic', 'openai', 'mcp', 'all']
const STALE_FILES_SHOWN = 20

interface EmitFlags extends SourceFlags {
  out?: string
  format?: SkillOptions['formats']
  client?: string
  clientValidators?: boolean
  clientQuery?: boolean
  openaiShape?: 'chat' | 'responses'
  openaiStrict?: boolean
  watch?: boolean
  check?: boolean
  cache: boolean
}

const EXAMPLES = `
With one format, its files go straight into --out; with several, into <out>/<format>/<name>.
With a config file and no --out, it writes what the plugin would: to its outDir, or else dist/skills.

Examples:
  x emit openapi.yaml --out skill --format mcp
  x emit openapi.yaml --out skills --format all --workflow 'workflows/*.yaml' --client src/api --watch
  x emit --check`

export function defineEmitCommand(program: Command): void {
  const command = program
    .command('emit')
    .description('write skills and a typed client')
    .optionsGroup('Output:')
    .option('-o, --out <dir>', 'the folder for the skills')
    .option('-f, --format <format>', 'md (the default), anthropic, openai, mcp or all; repeatable', collectFormats)
    .option('--client <dir>', 'the folder for the typed client')
    .option('--client-validators', 'add Standard Schema validators to the client')
    .option('--client-query', 'add TanStack Query options to the client')
    .addOption(new Option('--openai-shape <shape>', 'the shape of OpenAI tools').choices(['chat', 'responses']))
    .option('--openai-strict', 'use strict mode for each OpenAI tool whose schema allows it')
    .option('-w, --watch', 'write again whenever a source changes')
    .option('--no-cache', 'compile even if nothing has changed, and store nothing')
    .addOption(new Option('--check', 'write nothing, and exit 1 if the output is stale').conflicts('watch'))
  addSourceFlags(command).addHelpText('after', EXAMPLES).action(emit)
}

function collectFormats(value: string, earlier: string[] = []): string[] {
  const formats = value.split(',').map((format) => format.trim().toLowerCase())
  const unknown = formats.find((format) => !FORMAT_NAMES.includes(format))
  if (unknown === undefined) return [...earlier, ...formats]
  throw new InvalidArgumentError(`The formats are ${FORMAT_NAMES.join(', ')}.${didYouMean(unknown, FORMAT_NAMES)}`)
}

async function emit(openapi: string | undefined, flags: EmitFlags): Promise<void> {
  const session = sessionOf(openapi, flags)
  if (flags.check) return check(session)
  session.subscribe((state) => printState(state, session.root))
  if (flags.watch) session.watch()
  const { ok } = await session.update()
  if (flags.watch) say('Watching for changes. Press Ctrl+C to stop.')
  else if (!ok) process.exitCode = 1
}

function readClientFlags({ client: dir, clientValidators, clientQuery }: EmitFlags): SkillOptions['client'] {
  if (!clientValidators && !clientQuery) return dir
  if (!dir) throw new UsageError('Say where the client goes, with --client <dir>.')
  return { dir, ...(clientValidators && { validators: true }), ...(clientQuery && { query: true }) }
}

function sessionOf(openapi: string | undefined, flags: EmitFlags): Session {
  const root = process.cwd()
  const { out, format: formats } = flags
  const client = readClientFlags(flags)
  const openai = ifAnyGiven({ shape: flags.openaiShape, strict: flags.openaiStrict })
  const options = optionsOfFlags(openapi, flags, { outDir: out, client, formats, openai })
  const found = flags.cache ? findCache(root) : undefined
  const cache = found && { ...found, isReadOnly: flags.check }
  const common = { root, options, cache, runtime: runtimeFile, afterWrite: refreshCopies, progress: showProgress }
  if (out) return createSession({ ...common, defaults: { formats: ['markdown'] }, flatten: true })
  const isNamedByRedocly = !openapi && !options.cliTools
  if (flags.config || findConfigFile(options, root) || isNamedByRedocly)
    return createSession({ ...common, outDir: () => DEFAULT_OUT_DIR })
  if (client && !formats) return createSession({ ...common, defaults: { formats: [] } })
  throw new UsageError('Say where the skill goes, with --out <dir>.')
}

async function check(session: Session): Promise<void> {
  const { problems, stale } = await session.check()
  printProblems(problems, session.root)
  if (stale?.length === 0) return say('The output is up to date.')
  process.exitCode = 1
  if (!stale) return
  const shown = stale.slice(0, STALE_FILES_SHOWN).map((file) => `  ${shortPath(file, session.root)}`)
  const rest = stale.length > shown.length ? [`  and ${stale.length - shown.length} more`] : []
  const remedy = 'Run the same command without --check to update the output.'
  say([`The output is stale in ${count(stale.length, 'file')}:`, ...shown, ...rest, remedy].join('\n'))
}
