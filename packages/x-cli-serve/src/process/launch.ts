// From a tool and its arguments to what starts the program.

import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import {
  byDeclaredName,
  CallError,
  type CliTool,
  evaluateTemplate,
  hasOutputPath,
  type Scope,
  type Template,
  withDefaults,
} from '@x-cli/ir'
import { buildArgv, type CommandOptions, joinLists, type OpenedFile, toSafeFileName, withoutNul } from '@x-cli/runtime'
import { isGiven, stringifyJson, textOf } from '@x-cli/wire'
import type { Launch } from './spawn.js'

const DEFAULT_TIMEOUT_MS = 60_000
const OWN_VARIABLE = /^X_CLI_/i

export interface PreparedLaunch extends Launch {
  /** The name for a file that the program gives. */
  filename: string
  /** Where the program is told to write that file. */
  outputPath?: string | undefined
}

/** The temporary files of one call. Each has a folder of its own, so that it keeps its name. */
export class TemporaryFiles {
  readonly #folders: string[] = []

  reserve(name: string): string {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'x-cli-command-'))
    this.#folders.push(folder)
    return path.join(folder, toSafeFileName(name))
  }

  remove(): void {
    for (const folder of this.#folders) fs.rmSync(folder, { recursive: true, force: true })
  }
}

export async function prepareLaunch(
  tool: CliTool,
  args: Record<string, unknown>,
  { context, secretEnvNames = [], variables = {} }: CommandOptions,
  files: TemporaryFiles,
): Promise<PreparedLaunch> {
  const given = byDeclaredName(tool, withDefaults(tool.input, args))
  const located = Object.entries(given).map(async ([name, value]) => [name, await locateFiles(value, files)])
  const scope: Scope = { input: joinLists(tool, Object.fromEntries(await Promise.all(located))), secret: variables }
  const fill = (template: Template | undefined): string | undefined => {
    const value = template && evaluateTemplate(template, scope, { stringify: stringifyJson })
    return isGiven(value) ? textOf(value) : undefined
  }
  const filename = fill(tool.filename) || tool.tool_name
  const outputPath = hasOutputPath(tool) ? files.reserve(filename) : undefined
  scope.output = outputPath
  const withheld = new Set([...secretEnvNames, ...Object.keys(variables)].map((name) => name.toUpperCase()))
  const env = Object.entries(process.env).filter(
    ([name]) => !withheld.has(name.toUpperCase()) && !OWN_VARIABLE.test(name),
  )
  for (const [name, template] of Object.entries(tool.env ?? {})) {
    const value = fill(template)
    if (value !== undefined) env.push([name, withoutNul(name, value)])
  }
  const piped = tool.stdin && 'ref' in tool.stdin && evaluateTemplate(tool.stdin, { input: given })
  return {
    command: tool.command,
    argv: buildArgv(tool, scope.input ?? {}, scope),
    cwd: requireFolder(fill(tool.cwd)),
    env: Object.fromEntries(env),
    stdin: piped instanceof File ? new Uint8Array(await piped.arrayBuffer()) : fill(tool.stdin),
    timeoutMs: tool.timeout_ms ?? context?.timeoutMs ?? DEFAULT_TIMEOUT_MS,
    signal: context?.signal,
    filename,
    outputPath,
  }
}

/** A file on disk is not copied, since a database has its journal beside it, and a change to a copy would be lost. */
async function locateFiles(value: unknown, files: TemporaryFiles): Promise<unknown> {
  if (Array.isArray(value)) return Promise.all(value.map((item) => locateFiles(item, files)))
  if (!(value instanceof File)) return value
  const onDisk = (value as OpenedFile).path
  if (onDisk) return onDisk
  const copy = files.reserve(value.name)
  await fs.promises.writeFile(copy, value.stream())
  return copy
}

/** The system reports a missing folder as it does a missing program. */
function requireFolder(folder: string | undefined): string | undefined {
  if (folder === undefined || (fs.existsSync(folder) && fs.statSync(folder).isDirectory())) return folder
  throw new CallError('INVALID_ARGUMENTS', `The working directory ${JSON.stringify(folder)} is not a folder.`)
}
