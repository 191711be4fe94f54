import {
  byDeclaredName,
  CallError,
  type CliTool,
  type Ir,
  isFile,
  listSecretNames,
  type Schema,
  shortNameOf,
  withDefaults,
  withholdsFile,
} from '@x-cli/ir'
import { mapValues, own } from '@x-cli/util'
import type { BackendOptions } from '../core/options.js'
import type { CommandOptions, CommandResult, Platform } from '../core/platform.js'
import { REDACTED } from '../core/secrets.js'
import type { Arguments, CallContext } from '../core/types.js'
import { DEFAULT_MAX_REPLY_BYTES } from '../net/body.js'
import { receiveFile } from '../net/download.js'
import { openUpload } from '../net/uploads.js'
import { buildArgv, joinLists } from './argv.js'
import type { Backends } from './backends.js'
import { withDoubt } from './doubt.js'
import { readSecretVariables } from './secret-variables.js'

/** The program has run, or begun to, when a call fails with one of these. */
const AFTER_START = ['TIMEOUT', 'CANCELLED', 'REPLY_TOO_LARGE', 'UNEXPECTED_REPLY', 'INTERNAL_ERROR']

export const NOT_RUN_BY_MOCK = 'The mock runs no CLI tools.'

/** Has the platform run a CLI tool with valid arguments. */
export async function runCommand(
  tool: CliTool,
  given: Arguments,
  context: CallContext,
  { ir, options, backends }: { ir: Ir; options: BackendOptions; backends: Backends },
): Promise<CommandResult> {
  const { platform, env, maxReplyBytes: maxBytes = DEFAULT_MAX_REPLY_BYTES } = options
  const args = await openFiles(tool, given, platform)
  const isPreview = context.mode === 'preview'
  if (isPreview || (options.mock && !options.answerCommand)) {
    const output = { [isPreview ? 'dry_run' : 'mock']: true, command: previewCommand(tool, given) }
    return { output, stdout: '', stderr: '', exit_code: 0, ...(!isPreview && { note: NOT_RUN_BY_MOCK }) }
  }
  const run = options.answerCommand ?? platform?.runCommand
  const shortName = shortNameOf(ir, tool)
  if (!run) throw new CallError('NOT_ALLOWED', `This host cannot start programs, so it cannot run "${shortName}".`)
  const variables = readSecretVariables(ir, env, options.answerCommand ? [] : listSecretNames(tool), shortName)
  const deliverFile: CommandOptions['deliverFile'] = async (bytes, name) => {
    // A mask lets pictures pass, so a name that the caller chose must not make a file one.
    const isTypeInDoubt = tool.rules?.mask && tool.filename && !('literal' in tool.filename)
    const type = (!isTypeInDoubt && (await import('mrmime')).lookup(name)) || 'application/octet-stream'
    // A file that will be withheld must not reach the disk either.
    const saveFile = withholdsFile(tool, type) ? undefined : platform?.saveFile
    const headers = { 'content-type': type }
    const saved = await receiveFile([bytes], headers, { saveFile, maxBytes, target: encodeURIComponent(name) })
    return { output: saved.body, file: { headers, image: saved.image, isFile: true } }
  }
  return run(tool, args, { context, variables, deliverFile, ...(await backends.credentials()) }).catch((error) => {
    throw error instanceof CallError && AFTER_START.includes(error.code) ? withDoubt(tool, error) : error
  })
}

const takesFiles = (schema: Schema = {}): boolean => isFile(schema.items ?? schema)

/** The arguments, with a `File` for each of the type `file`. */
async function openFiles({ input }: CliTool, args: Arguments, platform: Platform | undefined): Promise<Arguments> {
  const open = (file: unknown): Promise<File> => openUpload(file as Arguments, platform?.openFile)
  const opened = { ...args }
  for (const [name, schema] of Object.entries(input.properties)) {
    const value = own(args, name)
    if (value == null || !takesFiles(schema)) continue
    opened[name] = await (Array.isArray(value) ? Promise.all(value.map(open)) : open(value))
  }
  return opened
}

const showFiles = (value: unknown): unknown => (Array.isArray(value) ? value.map(showFiles) : '<file>')

/** The command line with stand-ins for files and secrets. Throws where the arguments give none. */
export function previewCommand(tool: CliTool, given: Arguments): string[] {
  const args = mapValues(withDefaults(tool.input, given), (value, name) =>
    value && takesFiles(own(tool.input.properties, name)) ? showFiles(value) : value,
  )
  const input = joinLists(tool, byDeclaredName(tool, args))
  const secret = Object.fromEntries(listSecretNames(tool).map((name) => [name, REDACTED]))
  return [tool.command, ...buildArgv(tool, input, { secret, output: '<output>' })]
}
