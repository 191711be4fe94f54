import { CallError, type CliFlag, type CliTool } from '@x-cli/ir'
import { own } from '@x-cli/util'
import { isGiven, textOf } from '@x-cli/wire'

const valuesOf = (value: unknown): unknown[] => [value].flat().filter(isGiven)

/** The words after the program's name: the subcommand, the flags, then the positionals. */
export function buildArgv(tool: CliTool, args: Record<string, unknown>): string[] {
  const flags = tool.flags.flatMap((flag) => valuesOf(own(args, flag.name)).flatMap((value) => flagWords(flag, value)))
  refuseGap(tool, args)
  const positionals = positionalWords(tool, args)
  return [...tool.subcommand, ...flags, ...(tool.double_dash && positionals.length > 0 ? ['--'] : []), ...positionals]
}

function flagWords({ name, flag, separate, joins_dash }: CliFlag, value: unknown): string[] {
  if (typeof value === 'boolean') return value ? [flag] : []
  const word = withoutNul(name, textOf(value))
  if (!separate || (joins_dash && word.startsWith('-'))) return [`${flag}=${word}`]
  return [
    flag,
    typeof value === 'number' || typeof value === 'bigint' || value instanceof Number ? word : withoutDash(name, word),
  ]
}

/** A program counts its optional words from the left, so one that follows a gap would be taken for the missing one. */
function refuseGap({ positionals, input }: CliTool, args: Record<string, unknown>): void {
  const optional = positionals.filter((name) => !input.required?.includes(name))
  const hasValue = (name: string): boolean => valuesOf(own(args, name)).length > 0
  const gap = optional.findIndex((name) => !hasValue(name))
  const later = gap < 0 ? undefined : optional.slice(gap).find(hasValue)
  if (later === undefined) return
  const message = `"${later}" needs "${optional[gap]}" too: the program would otherwise read it in that one's place.`
  throw new CallError('INVALID_ARGUMENTS', message)
}

function positionalWords({ positionals, double_dash }: CliTool, args: Record<string, unknown>): string[] {
  return positionals.flatMap((name) =>
    valuesOf(own(args, name))
      .map((value) => withoutNul(name, textOf(value)))
      .map((word) => (double_dash ? word : withoutDash(name, word))),
  )
}

function withoutDash(name: string, word: string): string {
  if (!word.startsWith('-')) return word
  throw new CallError('INVALID_ARGUMENTS', `"${name}" must not begin with "-": the program would read it as an option.`)
}

export function withoutNul(name: string, text: string): string {
  if (!text.includes('\0')) return text
  throw new CallError('INVALID_ARGUMENTS', `"${name}" must not contain a NUL character.`)
}
