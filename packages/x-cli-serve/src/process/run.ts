import fs from 'node:fs'
import { CallError, type CliTool } from '@x-cli/ir'
import type { CommandOptions, CommandResult } from '@x-cli/runtime'
import { type PreparedLaunch, prepareLaunch, TemporaryFiles } from './launch.js'
import { isBinary, parseOutput } from './output.js'
import { decodeStreams, type Printed, redactParsed } from './redact.js'
import { type Captured, type Finished, MAX_DRAINED_BYTES, MAX_STDOUT_BYTES, spawnCommand } from './spawn.js'

const MAX_QUOTED_CHARS = 300
const MAX_FAILURE_STDOUT_CHARS = 16_384

type Started = Pick<PreparedLaunch, 'command' | 'timeoutMs' | 'filename' | 'outputPath'>

/** Runs a CLI tool with arguments that are validated already. Throws a CallError. */
export async function runCliTool(
  tool: CliTool,
  args: Record<string, unknown>,
  options: CommandOptions = {},
): Promise<CommandResult> {
  const files = new TemporaryFiles()
  try {
    const launch = await prepareLaunch(tool, args, options, files)
    const isWholeKept = (beginning: Buffer): boolean =>
      tool.format === 'file' || (tool.format === 'text' && isBinary(withoutLastCharacter(beginning)))
    const finished = await spawnCommand(launch, isWholeKept).catch((error: unknown) => {
      throw launch.signal?.aborted
        ? new CallError('CANCELLED', `${tool.command} was cancelled before it started.`)
        : error
    })
    return await judgeRun(tool, finished, launch, options)
  } finally {
    files.remove()
  }
}

/** What a call gives where this output is recorded in place of the program's. */
export function readRecordedOutput(
  tool: CliTool,
  recorded: { stdout: string; stderr: string; exitCode?: number },
  options: CommandOptions,
): Promise<CommandResult> {
  const capture = (text: string): Captured => ({ bytes: Buffer.from(text), size: Buffer.byteLength(text) })
  const finished = { ...recorded, stdout: capture(recorded.stdout), stderr: capture(recorded.stderr) }
  return judgeRun(tool, finished, { command: tool.command, timeoutMs: 0, filename: tool.tool_name }, options)
}

async function judgeRun(
  tool: CliTool,
  finished: Finished,
  launch: Started,
  options: CommandOptions,
): Promise<CommandResult> {
  const printed = decodeStreams(finished, options)
  const { stdout, stderr, exitCode = Number.NaN, interruption } = printed
  if (interruption || !(tool.exit_codes ?? [0]).includes(exitCode)) throw describeFailure(printed, launch)
  return { stdout, stderr, exit_code: exitCode, ...(await readResult(tool, printed, launch, options)) }
}

/** A cut may fall within a character, whose later bytes all begin with the bits 10. */
const withoutLastCharacter = (bytes: Buffer): Buffer =>
  bytes.subarray(
    0,
    bytes.findLastIndex((byte) => byte >> 6 !== 0b10),
  )

const listEvidence = ({ exitCode, stdout, stderr, raw }: Printed): Record<string, unknown> => ({
  exit_code: exitCode ?? null,
  stdout: raw.bytes.includes(0) && isBinary(raw.bytes) ? '' : stdout.slice(0, MAX_FAILURE_STDOUT_CHARS),
  stderr,
})

function describeFailure(finished: Printed, { command, timeoutMs }: Started): CallError {
  const { stderr, exitCode, signal, errorCode, interruption } = finished
  if (errorCode === 'ENOENT') {
    return new CallError(
      'COMMAND_NOT_FOUND',
      `The program "${command}" was not found. Install it, or put it on the server's PATH.`,
    )
  }
  if (errorCode === 'E2BIG') return new CallError('INVALID_ARGUMENTS', `The arguments are too long for "${command}".`)
  if (errorCode) return new CallError('COMMAND_FAILED', `The program "${command}" could not be started (${errorCode}).`)
  const data = listEvidence(finished)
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

async function readResult(
  tool: CliTool,
  printed: Printed,
  { filename, outputPath }: Started,
  { context, deliverFile }: CommandOptions,
): Promise<Pick<CommandResult, 'output'> & Partial<CommandResult>> {
  const { command, format } = tool
  const { bytes, size } = printed.raw
  const fail = (code: 'UNEXPECTED_REPLY' | 'REPLY_TOO_LARGE', fault: string): CallError =>
    new CallError(code, `${command} exited with code ${printed.exitCode}, but ${fault}.`, listEvidence(printed))
  const unexpected = (fault: string): CallError => fail('UNEXPECTED_REPLY', fault)
  const deliver = (content: Buffer): ReturnType<NonNullable<typeof deliverFile>> => {
    const text = content.toString()
    if (printed.redact(text) !== text) throw unexpected('its file holds a secret of this server, and is withheld')
    if (!deliverFile) throw unexpected('it gave a file, which this host cannot take')
    return deliverFile(content, filename)
  }
  if (format === 'none') return { output: null }
  if (outputPath) {
    const stats = fs.lstatSync(outputPath, { throwIfNoEntry: false })
    if (!stats?.isFile()) throw unexpected('it wrote no file at the path that it was given')
    if (stats.size > MAX_DRAINED_BYTES) throw fail('REPLY_TOO_LARGE', `its file is over ${MAX_DRAINED_BYTES} bytes`)
    return deliver(await fs.promises.readFile(outputPath))
  }
  if (size > bytes.length) {
    // Only a reader can be told that text was cut. A workflow's next step would take it for the whole.
    if (format !== 'text' || context?.workflow)
      throw fail('REPLY_TOO_LARGE', `its output is over ${MAX_STDOUT_BYTES} bytes. Ask for less`)
    return { output: printed.stdout, truncated: `The output was cut after ${MAX_STDOUT_BYTES} bytes.` }
  }
  if (format === 'file') return { ...(await deliver(bytes)), stdout: '' }
  if (!isBinary(bytes)) return redactParsed(await parseOutput(tool, printed.stdout, unexpected), printed)
  if (format !== 'text') throw unexpected('its output is not UTF-8 text')
  return { ...(await deliver(bytes)), stdout: '', note: 'The output is not UTF-8 text, and is given as a file.' }
}
