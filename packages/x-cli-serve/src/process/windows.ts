// Windows hands whatever is not an executable to cmd.exe. That hides a missing program, and reads arguments as syntax.
import fs from 'node:fs'
import { win32 } from 'node:path'
import { CallError } from '@x-cli/ir'
import type { Launch } from './spawn.js'

const USUAL_EXTENSIONS = '.COM;.EXE;.BAT;.CMD'
const BATCH_FILE = /\.(bat|cmd)$/i
/** A line break ends the command. A quote ends the quoting when a shim passes its arguments on. */
const BATCH_SYNTAX = /["\r\n]/

type Start = Pick<Launch, 'command' | 'argv' | 'cwd' | 'env'>

const existsAsFile = (file: string): boolean => fs.statSync(file, { throwIfNoEntry: false })?.isFile() ?? false

/** The program to start, or undefined where it is known to be missing. Other systems search, and report, themselves. */
export function programOf(
  start: Start,
  platform: NodeJS.Platform = process.platform,
  isFile = existsAsFile,
): string | undefined {
  if (platform !== 'win32') return start.command
  const program = candidatesOf(start).find(isFile)
  if (program && BATCH_FILE.test(program) && start.argv.some((word) => BATCH_SYNTAX.test(word))) {
    throw new CallError(
      'INVALID_ARGUMENTS',
      `"${start.command}" is a batch file, which cannot be given a double quote or a line break in an argument.`,
    )
  }
  return program
}

/** The working folder, which a call may choose, is searched only for a command that is written as a path. */
function candidatesOf({ command, cwd = '.', env }: Start): string[] {
  const listIn = (name: string, usual: string): string[] =>
    (Object.entries(env).findLast(([key]) => key.toUpperCase() === name)?.[1] ?? usual).split(';').filter(Boolean)
  const folders = /[\\/:]/.test(command) ? [''] : listIn('PATH', '').map((folder) => folder.replace(/^"(.*)"$/, '$1'))
  // Beside each `tool.cmd`, npm puts a `tool` that only a Unix shell can run.
  const extensions = [...(win32.extname(command) ? [''] : []), ...listIn('PATHEXT', USUAL_EXTENSIONS)]
  return folders.flatMap((folder) => extensions.map((extension) => win32.resolve(cwd, folder, command + extension)))
}
