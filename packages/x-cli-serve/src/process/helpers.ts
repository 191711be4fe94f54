import fs from 'node:fs'
import path from 'node:path'
import { type CliTool, HELPERS_FOLDER } from '@x-cli/ir'
import { ifPossible, own } from '@x-cli/util'

/** The tool, with a whole path for each word that names one of the skill's helper scripts. */
export function locateHelpers(tool: CliTool, skillDir: string | undefined): CliTool {
  if (skillDir === undefined) return tool
  const locate = (word: string): string => {
    const place = own(tool.helpers, word)
    const copy = place && path.resolve(skillDir, HELPERS_FOLDER, place)
    if (!copy || !fs.existsSync(copy)) return word
    const isCommand = word === tool.command
    // In its own project the original runs, since it may load more of that project than the skill carries.
    const isOriginalHere = !tool.cwd && ifPossible(() => fs.readFileSync(word).equals(fs.readFileSync(copy)))
    if (isOriginalHere && (!isCommand || isExecutable(word))) return word
    // Many hosts unpack an archive without its modes.
    if (isCommand && !isExecutable(copy)) ifPossible(() => fs.chmodSync(copy, 0o755))
    return copy
  }
  return {
    ...tool,
    command: locate(tool.command),
    subcommand: tool.subcommand.map(locate),
    argv: tool.argv.map((word) => (typeof word === 'string' ? locate(word) : word)),
  }
}

const isExecutable = (file: string): boolean => (fs.statSync(file).mode & 0o100) !== 0
