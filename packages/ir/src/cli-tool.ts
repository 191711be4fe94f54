import { memoize, own } from '@x-cli/util'
import type { Reference } from './expression/reference.js'
import { type Template, templateReferences } from './expression/template.js'
import type { Inputs } from './inputs.js'
import { listMcpServers, listServerSecrets } from './mcp-tool.js'
import type { Ir, ToolBase } from './model.js'
import type { Schema } from './schema.js'

export const CLI_OUTPUTS = ['text', 'lines', 'json', 'jsonl', 'yaml', 'file', 'none'] as const

const TEXT: Schema = { type: 'string' }
/** A caller on another machine gets `filename` and `base64` in place of `path`. */
const SAVED_FILE: Schema = {
  type: 'object',
  properties: { path: TEXT, size: { type: 'integer' }, type: TEXT, filename: TEXT, base64: TEXT },
}

/** The schema of a call's data. What the author declared for `jsonl` describes one line. */
export function cliOutputSchema(format: CliTool['format'], declared?: Schema): Schema | null {
  if (format === 'text') return TEXT
  if (format === 'file') return SAVED_FILE
  if (format === 'lines') return { type: 'array', items: TEXT }
  return format === 'jsonl' ? { type: 'array', items: declared ?? {} } : (declared ?? null)
}

/** Its id is the name as written in the CliSpec. */
export interface CliTool extends ToolBase, Inputs {
  kind: 'cli'
  command: string
  /** The fixed words that come first. */
  subcommand: string[]
  /** The rest of the command line. */
  argv: CliWord[]
  /** How the arguments that are options are written. `argv` says where. */
  flags: CliFlag[]
  /** The separator of each list that is written as one word, by the argument's name. */
  joins?: Record<string, string>
  /** How its standard output is read. */
  format: (typeof CLI_OUTPUTS)[number]
  /** The name of the file that it gives. */
  filename?: Template
  stdin?: Template
  cwd?: Template
  env?: Record<string, Template>
  /** The codes that mean success. Default: 0. */
  exit_codes?: number[]
  timeout_ms?: number
  /** The programs that its command starts in turn. */
  needs?: string[]
  /** The fixed words that name a helper script, each with its key in the IR's `helper_files`. */
  helpers?: Record<string, string>
  /** For `x doctor`: the words that print the program's help, and the tool's flags that were imported from it. */
  help?: { argv: string[]; flags: string[] }
}

/** A part of a command line. Templates reach `$input`, `$secret` and `$output`, and under `each` also `$key` and `$item`. */
export type CliWord =
  | string
  /** One word, or one for each item of a list. It may be given only if the argument `needs` is. */
  | { value: Template; needs?: string }
  /** The name of an argument in `flags`. */
  | { flag: string }
  /** These words are left out together. */
  | { group: CliWord[] }
  /** These words are repeated for each item of a list or entry of a map. */
  | { group: CliWord[]; each: Reference }

export interface CliFlag {
  /** The argument's name. */
  name: string
  flag: string
  /** What a switch writes for false. */
  negate?: string
  /** The value is a word of its own, and not joined to the flag by `=`. */
  separate?: true
  /** With `separate`: a value that begins with a dash is joined after all, and not refused. */
  joins_dash?: true
}

/** What an argument of no stated type may be. On a flag, a boolean is a switch. */
export const UNTYPED_FLAG = ['string', 'number', 'boolean'] as const

export const END_OF_OPTIONS = '--'

export const referToInput = (name: string): Reference => ({ text: `$input.${name}`, path: ['input', name] })

export function wordReferences(word: CliWord): Reference[] {
  if (typeof word === 'string') return []
  if ('value' in word) return templateReferences(word.value)
  if ('flag' in word) return [referToInput(word.flag)]
  return [...('each' in word ? [word.each] : []), ...word.group.flatMap(wordReferences)]
}

type CliTemplates = Pick<CliTool, 'argv' | 'stdin' | 'cwd' | 'env' | 'filename'>

export const cliReferences = ({ argv, stdin, cwd, env = {}, filename }: CliTemplates): Reference[] => [
  ...argv.flatMap(wordReferences),
  ...[stdin, cwd, filename, ...Object.values(env)].flatMap((value) => (value ? templateReferences(value) : [])),
]

/** The variables of the server's environment that a tool reads as `$secret.NAME`. */
export const listSecretNames = (tool: CliTemplates): string[] => [
  ...new Set(cliReferences(tool).flatMap(({ path: [root, name] }) => (root === 'secret' && name ? [name] : []))),
]

export const listSkillSecrets = memoize((ir: Ir): string[] => [
  ...new Set([...ir.cli_tools.flatMap(listSecretNames), ...listMcpServers(ir).flatMap(listServerSecrets)]),
])

/** The program writes its file to the path `$output`, and not to stdout. */
export const hasOutputPath = (tool: CliTemplates): boolean =>
  cliReferences(tool).some(({ path }) => path[0] === 'output')

/** The words after the program's name that every call has. */
export const listFixedWords = ({ subcommand, argv }: Pick<CliTool, 'subcommand' | 'argv'>): string[] => [
  ...subcommand,
  ...argv.filter((word): word is string => typeof word === 'string' && word !== END_OF_OPTIONS),
]

/** The command line up to its last fixed word, as in `git -C … diff`. */
export function summarizeCommand({ command, subcommand, argv }: CliTool): string {
  const end = argv.findLastIndex((word) => typeof word === 'string' && word !== END_OF_OPTIONS) + 1
  const words = argv.slice(0, end).map((word) => (typeof word === 'string' ? word : '…'))
  return [command, ...subcommand, ...words.filter((word, at) => word !== '…' || words[at - 1] !== word)].join(' ')
}

/** The programs that must be installed for a skill's CLI tools and MCP servers to run. */
export const listPrograms = (ir: Pick<Ir, 'cli_tools' | 'api_tools'>): string[] => [
  ...new Set([
    ...ir.cli_tools.flatMap(({ command, helpers, needs = [] }) =>
      own(helpers, command) ? needs : [command, ...needs],
    ),
    ...listMcpServers(ir).flatMap((server) =>
      'command' in server && !server.project_paths?.includes(server.command) ? server.command : [],
    ),
  ]),
]
