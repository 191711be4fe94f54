import type { Template } from './expression/template.js'
import type { Inputs } from './inputs.js'
import type { ToolBase } from './model.js'
import type { Schema } from './schema.js'

export const CLI_OUTPUTS = ['text', 'json', 'yaml', 'none'] as const

export const cliOutputSchema = (format: CliTool['format']): Schema | null =>
  format === 'text' ? { type: 'string' } : null

/** Its id is the name as written in the CliSpec. */
export interface CliTool extends ToolBase, Inputs {
  kind: 'cli'
  command: string
  subcommand: string[]
  /** The arguments that are written as options, in order. */
  flags: CliFlag[]
  /** The names of the arguments that follow the options, in order. */
  positionals: string[]
  /** `--` goes before the positionals, which may then begin with a dash. */
  double_dash?: true
  /** How its standard output is read. */
  format: (typeof CLI_OUTPUTS)[number]
  /** These three reach the tool's arguments as `$input.<name>`. */
  stdin?: Template
  cwd?: Template
  env?: Record<string, Template>
  /** The codes that mean success. Default: 0. */
  exit_codes?: number[]
  timeout_ms?: number
}

export interface CliFlag {
  /** The argument's name. */
  name: string
  flag: string
  /** The value is a word of its own, and not joined to the flag by `=`. */
  separate?: true
  /** With `separate`: a value that begins with a dash is joined after all, and not refused. */
  joins_dash?: true
}

/** What an argument of no stated type may be. On a flag, a boolean is a switch. */
export const UNTYPED_FLAG = ['string', 'number', 'boolean'] as const
