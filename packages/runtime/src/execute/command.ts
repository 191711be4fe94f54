import { byDeclaredName, CallError, type CliTool, isReadOnly, withDefaults } from '@x-cli/ir'
import type { BackendOptions } from '../core/options.js'
import type { CommandResult } from '../core/platform.js'
import type { Arguments, CallContext } from '../core/types.js'
import { MAY_HAVE_HAPPENED } from '../net/faults.js'
import { buildArgv } from './argv.js'
import type { Backends } from './backends.js'

/** Has the platform run a CLI tool with valid arguments. */
export async function runCommand(
  tool: CliTool,
  args: Arguments,
  context: CallContext,
  { options, backends }: { options: BackendOptions; backends: Backends },
): Promise<CommandResult> {
  const isPreview = context.mode === 'preview'
  if (isPreview || (options.mock && !options.answerCommand)) {
    const argv = buildArgv(tool, byDeclaredName(tool, withDefaults(tool.input, args)))
    const output = { [isPreview ? 'dry_run' : 'mock']: true, command: [tool.command, ...argv] }
    return { output, stdout: '', stderr: '', exit_code: 0 }
  }
  const run = options.answerCommand ?? options.platform?.runCommand
  if (!run) throw new CallError('NOT_ALLOWED', `This host cannot start programs, so it cannot run "${tool.id}".`)
  return run(tool, args, { context, ...(await backends.credentials()) }).catch((error) => {
    const wasStopped = error instanceof CallError && (error.code === 'TIMEOUT' || error.code === 'CANCELLED')
    if (!wasStopped || isReadOnly(tool)) throw error
    throw new CallError(error.code, `${error.message} ${MAY_HAVE_HAPPENED}`, { ...error.data, may_have_happened: true })
  })
}
