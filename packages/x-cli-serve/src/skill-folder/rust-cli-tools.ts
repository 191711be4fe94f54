import type { Schema } from '@x-cli/ir'
import {
  arrangeArgv,
  CLI_OUTPUTS,
  type CliFlag,
  type CliTool,
  cliOutputSchema,
  type DeclaredInput,
  declareInputs,
  inferWriteEffect,
  schemaOfType,
  UNTYPED_FLAG,
} from '@x-cli/ir'
import { InputError, isRecord } from '@x-cli/util'
import { describedSchema, listOf, namedRecord, type RustRecord } from './rust-workflow.js'

/** Reads the `.x-cli/cli.json` of a skill that the Rust x-cli wrote. Throws where it is damaged. */
export function cliToolsFromRust(data: unknown): CliTool[] {
  if (!isRecord(data) || !Array.isArray(data.tools)) throw new InputError('It has no list of "tools".')
  return data.tools.map((tool) => readTool(namedRecord(tool, 'A CLI tool')))
}

const flagOf = ({ flag, shorthand }: RustRecord): unknown => flag ?? shorthand

function readTool({ name, description, command, subcommand, args, output }: RustRecord): CliTool {
  if (typeof command !== 'string') throw new InputError(`The CLI tool "${name}" has no command.`)
  const declared = listOf(args).map((arg) => namedRecord(arg, `An argument of "${name}"`))
  const positionals = declared.filter(({ position }) => typeof position === 'number')
  const flags = declared.filter((arg) => flagOf(arg) && !positionals.includes(arg))
  const format = CLI_OUTPUTS.find((kind) => kind === String(output).toLowerCase()) ?? 'text'
  const [words, text] = [listOf(subcommand).map(String), typeof description === 'string' ? description : null]
  const written = { ...declareInputs(declared.map(readArgument)), flags: flags.map(readFlag) }
  const ordered = positionals.sort((a, b) => Number(a.position) - Number(b.position)).map((arg) => arg.name)
  return {
    kind: 'cli',
    id: name,
    tool_name: '',
    description: text,
    ...written,
    output: cliOutputSchema(format),
    ...inferWriteEffect([name, ...words], text),
    command,
    subcommand: words,
    argv: arrangeArgv(written, ordered),
    format,
  }
}

/** The Rust x-cli passed a flag and its value as two words. */
function readFlag(arg: RustRecord): CliFlag {
  const flag = String(flagOf(arg))
  return { name: arg.name, flag, separate: true, ...(flag.startsWith('--') && { joins_dash: true }) }
}

function readArgument(arg: RustRecord): DeclaredInput {
  const single = statedSchema(arg) ?? { type: flagOf(arg) ? [...UNTYPED_FLAG] : 'string' }
  const schema: Schema = arg.repeatable === true && single.type !== 'array' ? { type: 'array', items: single } : single
  return { name: arg.name, schema: describedSchema(schema, arg), required: arg.required === true }
}

/** The references inside its schemas point nowhere, so only a type and its choices are kept. */
function statedSchema({ schema, type }: RustRecord): Schema | undefined {
  const wrapper = isRecord(schema) ? schema : {}
  const stated = isRecord(wrapper.json_schema) ? wrapper.json_schema : {}
  const [typed] = [stated.type, type, wrapper.name].flatMap((name) => schemaOfType(String(name)) ?? [])
  if (Array.isArray(stated.enum)) return { ...typed, enum: stated.enum }
  return typed?.type ? typed : undefined
}
