import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { spawnCommand } from '@x-cli/serve'
import { readFlags } from './flags.js'
import { type Layout, readLayout } from './layout.js'

const TIMEOUT_MS = 10_000
const MAX_HELP_BYTES = 1024 * 1024
/** A help may print a variable's value as a flag's default. */
const WITHHELD_VARIABLE = /^X_CLI_|TOKEN|SECRET|PASS(W|PHRASE|$)|CREDENTIAL|(^|_)(API)?KEY(_|$)|AUTH(_|$)/i
const PLAIN_OUTPUT = {
  ...{
    LANGUAGE: 'en',
    LC_ALL: 'C.UTF-8',
    COLUMNS: '200',
    NO_COLOR: '1',
    TERM: 'dumb',
    PAGER: 'cat',
    DO_NOT_TRACK: '1',
  },
  // git would run an alias that is asked for its help.
  ...{ GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' },
}

export type Help = { layout: Layout } | { fault: string; isMissing?: boolean }

/** Runs a program with no stdin, in an empty folder, under a timeout. */
export async function runHelp(command: string, argv: string[], { env = process.env, cwd = '.' } = {}): Promise<Help> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'x-cli-help-'))
  const result = await spawnCommand({
    command: /[/\\]/.test(command) ? path.resolve(cwd, command) : command,
    argv,
    cwd: folder,
    env: {
      ...Object.fromEntries(Object.entries(env).filter(([name]) => !WITHHELD_VARIABLE.test(name))),
      ...PLAIN_OUTPUT,
    },
    stdin: undefined,
    timeoutMs: TIMEOUT_MS,
    maxStderrBytes: MAX_HELP_BYTES,
    signal: undefined,
  }).finally(() => fs.rmSync(folder, { recursive: true, force: true }))
  const { stdout, stderr, errorCode, interruption } = result
  const line = `"${[command, ...argv].join(' ')}"`
  if (errorCode) return { fault: `${command} cannot be started (${errorCode}). Is it installed?`, isMissing: true }
  if (interruption === 'timeout') return { fault: `${line} did not end within ${TIMEOUT_MS / 1000} seconds.` }
  if (stdout.size + stderr.size > MAX_HELP_BYTES) return { fault: `${line} printed more than 1 MiB.` }
  const layouts = [stdout, stderr].map(({ bytes }) => readLayout(new TextDecoder().decode(bytes)))
  const layout = layouts.find((each) => each.usage.length > 0 || readFlags(each).length > 0)
  if (layout) return { layout }
  const said = layouts.map(({ text }) => text.trim().split('\n')[0]?.slice(0, 200)).findLast(Boolean)
  return { fault: `${line} printed no usage and no flags${said ? `: ${said}` : '.'}` }
}
