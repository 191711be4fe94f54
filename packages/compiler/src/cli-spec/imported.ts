import type { CliTool } from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import type { SourceNode } from '../authored/node.js'

const IMPORT_KEYS = ['command', 'subcommand', 'help', 'flags']

/** What `x import-cli` has read of one command. */
export interface ImportRecord {
  command: string
  subcommand: string[]
  /** The words after the program that print its help. */
  help: string[]
  /** Every flag that the help has had. */
  flags: string[]
}

export function readImportRecords(list: SourceNode): ImportRecord[] {
  const readWords = (node: SourceNode): string[] => node.items().flatMap((word) => word.text() ?? [])
  return list
    .items()
    .filter((node) => node.hasShape('an imported command', IMPORT_KEYS))
    .map((node) => ({
      command: node.required('command').text() ?? '',
      subcommand: readWords(node.get('subcommand')),
      help: readWords(node.required('help')),
      flags: readWords(node.get('flags')),
    }))
}

const listWrittenWords = ({ subcommand, argv }: Record<string, unknown>): string[] =>
  [subcommand, argv].flat(3).filter((word) => typeof word === 'string')
const baseName = (command: unknown): string => String(command).replace(/^.*[/\\]/, '')

/** Whether a tool, as it is written, runs this command. Its owner may have renamed it, or added fixed flags. */
export function runsCommand(
  tool: unknown,
  { command, subcommand }: Pick<ImportRecord, 'command' | 'subcommand'>,
): tool is Record<string, unknown> {
  if (!isRecord(tool) || baseName(tool.command) !== baseName(command)) return false
  const join = (words: string[]): string =>
    words.filter((word) => /^[^-$]/.test(word) && !word.includes('{{')).join(' ')
  return join(listWrittenWords(tool)) === join(subcommand)
}

/** The flags that a tool, as it is written, passes to its program. */
export function listUsedFlags(tool: Record<string, unknown>): string[] {
  const declared = [tool.args].flat().flatMap((arg) => (isRecord(arg) ? (arg.flag ?? arg.shorthand ?? []) : []))
  return [...declared, ...listWrittenWords(tool)].map((word) => String(word).replace(/=.*/s, ''))
}

/** A flag that the owner added is left out: a help need not list all that its program takes. */
export function findHelp(tool: unknown, records: ImportRecord[]): CliTool['help'] {
  const record = records.find((each) => runsCommand(tool, each))
  if (!record || !isRecord(tool)) return undefined
  const used = listUsedFlags(tool)
  const flags = record.flags.filter((flag) => used.includes(flag))
  return flags.length > 0 ? { argv: record.help, flags } : undefined
}
