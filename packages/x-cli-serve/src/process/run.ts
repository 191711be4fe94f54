import fs from 'node:fs'
import { byDeclaredName, CallError, type CliTool, evaluateTemplate, type Template, withDefaults } from '@x-cli/ir'
import { buildArgv, type CommandOptions, type CommandResult, type Secrets, withoutNul } from '@x-cli/runtime'
import { isGiven, parseJson, stringifyJson, textOf } from '@x-cli/wire'
import { type Finished, type Launch, MAX_DRAINED_BYTES, MAX_STDOUT_BYTES, spawnCommand } from './spawn.js'

const DEFAULT_TIMEOUT_MS = 60_000
const MAX_QUOTED_CHARS = 300
const MAX_FAILURE_STDOUT_CHARS = 16_384
const OWN_VARIABLE = /^X_CLI_/i

/** Runs a CLI tool with arguments that are validated already. Throws a CallError. */
export async function runCliTool(
  tool: CliTool,
  args: Record<string, unknown>,
  options: CommandOptions = {},
): Promise<CommandResult> {
  const launch = launchOf(tool, byDeclaredName(tool, withDefaults(tool.input, args)), options)
  const printed = await spawnCommand(launch).catch((error: unknown) => {
    throw launch.signal?.aborted
      ? new CallError('CANCELLED', `${tool.command} was cancelled before it started.`)
      : error
  })
  return readResult(tool, options.secrets ? redacted(printed, options.secrets) : printed, launch)
}

/** What came of a program that has ended, or of its recorded output. Throws a CallError. */
export async function readResult(
  tool: CliTool,
  finished: Finished,
  launch: Pick<Launch, 'command' | 'timeoutMs'>,
): Promise<CommandResult> {
  const { stdout, stderr, exitCode = Number.NaN, interruption } = finished
  if (interruption || !(tool.exit_codes ?? [0]).includes(exitCode)) throw failureOf(finished, launch)
  return { ...(await readOutput(tool, finished)), stdout, stderr, exit_code: exitCode }
}

const redacted = (finished: Finished, secrets: Secrets): Finished => ({
  ...finished,
  stdout: secrets.redact(finished.stdout),
  stderr: secrets.redact(finished.stderr),
})

function launchOf(
  tool: CliTool,
  input: Record<string, unknown>,
  { context, secretEnvNames = [] }: CommandOptions,
): Launch {
  const fill = (template: Template | undefined): string | undefined => {
    const value = template && evaluateTemplate(template, { input }, { stringify: stringifyJson })
    return isGiven(value) ? textOf(value) : undefined
  }
  const secrets = new Set(secretEnvNames.map((name) => name.toUpperCase()))
  const env = Object.entries(process.env).filter(
    ([name]) => !secrets.has(name.toUpperCase()) && !OWN_VARIABLE.test(name),
  )
  for (const [name, template] of Object.entries(tool.env ?? {})) {
    const value = fill(template)
    if (value !== undefined) env.push([name, withoutNul(name, value)])
  }
  return {
    command: tool.command,
    argv: buildArgv(tool, input),
    cwd: existingFolder(fill(tool.cwd)),
    env: Object.fromEntries(env),
    stdin: fill(tool.stdin),
    timeoutMs: tool.timeout_ms ?? context?.timeoutMs ?? DEFAULT_TIMEOUT_MS,
    signal: context?.signal,
  }
}

/** The system reports a missing folder as it does a missing program. */
function existingFolder(folder: string | undefined): string | undefined {
  if (folder === undefined || (fs.existsSync(folder) && fs.statSync(folder).isDirectory())) return folder
  throw new CallError('INVALID_ARGUMENTS', `The working directory ${JSON.stringify(folder)} is not a folder.`)
}

function failureOf(finished: Finished, { command, timeoutMs }: Pick<Launch, 'command' | 'timeoutMs'>): CallError {
  const { stdout, stderr, exitCode, signal, errorCode, interruption } = finished
  if (errorCode === 'ENOENT') {
    return new CallError(
      'COMMAND_NOT_FOUND',
      `The program "${command}" was not found. Install it, or put it on the server's PATH.`,
    )
  }
  if (errorCode === 'E2BIG') return new CallError('INVALID_ARGUMENTS', `The arguments are too long for "${command}".`)
  if (errorCode) return new CallError('COMMAND_FAILED', `The program "${command}" could not be started (${errorCode}).`)
  const data = { exit_code: exitCode ?? null, stdout: stdout.slice(0, MAX_FAILURE_STDOUT_CHARS), stderr }
  if (interruption === 'cancel') return new CallError('CANCELLED', `${command} was cancelled.`, data)
  if (interruption === 'timeout')
    return new CallError('TIMEOUT', `${command} timed out after ${timeoutMs} ms, and was ended.`, data)
  if (interruption === 'flood') {
    return new CallError(
      'REPLY_TOO_LARGE',
      `${command} wrote more than ${MAX_DRAINED_BYTES} bytes, and was ended.`,
      data,
    )
  }
  const ending = exitCode === undefined ? `was ended by ${signal}` : `exited with code ${exitCode}`
  const complaint = stderr.trim().slice(0, MAX_QUOTED_CHARS)
  return new CallError('COMMAND_FAILED', `${command} ${ending}${complaint ? `: ${complaint}` : '.'}`, data)
}

/** Output that does not parse is returned as text: the command has run, and must not look as if it had not. */
async function readOutput(
  { format }: CliTool,
  { stdout, isCut }: Finished,
): Promise<Pick<CommandResult, 'output' | 'truncated' | 'note'>> {
  const text = stdout.replace(/\r?\n$/, '')
  if (format === 'none') return { output: null }
  if (isCut) return { output: text, truncated: `The output was cut after ${MAX_STDOUT_BYTES} bytes.` }
  if (format === 'text') return { output: text }
  if (text.trim() === '') return { output: null }
  const parse = format === 'json' ? parseJson : (await import('./yaml.js')).parseYaml
  try {
    return { output: parse(text) }
  } catch {
    return { output: text, note: `The output is not ${format.toUpperCase()}, and is given as text.` }
  }
}
