// Turns a flag of the help into an argument of a CliSpec.
import type { Flag } from './flags.js'
import { type Parser, splitOutsideBrackets } from './layout.js'
import { runsPrograms } from './runs-programs.js'
import { toName } from './usage.js'

/** In a CliSpec's own keys. */
export interface Argument {
  name: string
  flag?: string
  position?: number
  type?: string
  negate?: string
  separate?: true
  repeatable?: true
  required?: true
  enum?: string[]
  description?: string
}

export interface DraftArgument {
  argument: Argument
  /** Why it is written as a comment. */
  omission?: string
}

type Shape = Partial<Argument> & { doubt?: string }

export const RUNS_PROGRAM = 'It may run another program'
const MAX_DESCRIPTION = 300
const INTEGER = /^(u?int(eger)?(8|16|32|64)?s?|u?int\d*_?slice|integer_range|n|num|number|count|depth|port)$/
const NUMBER = /^(float(32|64)?(_range|_?slice)?|double)$/
/** The names that cobra gives to the types of list flags. */
const LIST = /^(strings|u?ints|\w+(Array|Slice)|stringTo\w+)$/
const REPEATS =
  /\b(multiple|several|many) times|more than once|\brepeatable\b|\b(be|is) repeated|\bcan specify multiple\b|\[array\]/i
/** wget shows `--max-redirect` and `--hsts-file` without their values. */
const DESCRIBES_VALUE = /^(the )?((path|name|number|file|directory) (of|to|for)|maximum|minimum) /i
const CHOICE = /^[a-z\d][\w.+-]*$/i
/** In `NUM|auto`, and in fd's `<date|dur>`, such a word stands for any value. */
const ANY_VALUE = /^([A-Z_]+|n|num|number|int|string|text|file|dir|path|url|name|id|date|time|size)$/
const CHOICE_LISTS = [
  /\[possible values: ([^\]]+)\]/,
  /Possible values: ([\w*-]+(?:, [\w*-]+)+)\./,
  /[[(]choices: ((?:"[^"]*"(?:, )?)+)/,
  /\bone of:? \(?([\w-]+(?:\|[\w-]+)+)(?:\)|\.?$|\.? [A-Z(])/im,
]

export function draftFlag(flag: Flag, parser: Parser, hasPositionals: boolean): DraftArgument {
  const { doubt = flag.doubt, ...shape } = readShape(flag, parser, hasPositionals)
  const isRequired = shape.type !== 'boolean' && /[[(;] ?required[\])]/i.test(flag.description)
  const argument: Argument = {
    name: nameFlag(flag),
    flag: flag.flag,
    ...shape,
    required: isRequired || undefined,
    description: shorten(flag.description),
  }
  return { argument, omission: shape.type !== 'integer' && runsPrograms(flag) ? RUNS_PROGRAM : doubt }
}

/** `-l LEXER` is named by its value. `-r` and `-R` must differ by more than their case. */
function nameFlag({ flag, values }: Flag): string {
  const name = toName(flag)
  if (flag.length > 2 && name) return name
  const placeholder = toName(values[0] ?? '')
  if (/^[a-z]{3,}$/.test(placeholder) && !INTEGER.test(placeholder) && placeholder !== 'string') return placeholder
  return /[a-z]/.test(flag) ? name : `${/[A-Z]/.test(flag) ? 'upper' : 'flag'}_${name}`
}

function readShape(flag: Flag, parser: Parser, hasPositionals: boolean): Shape {
  const { description, isAttached } = flag
  // yargs shows no placeholder, and ends the description with the type.
  const tag = /\[(string|number|array|choices)[\]:]/.exec(description)?.[1]
  const shown = flag.values.join(' ') || (tag === 'number' ? 'float' : (tag ?? ''))
  if (/^-(NUM|#|\d+-)|-[A-Z]{4,}(-|$)/.test(flag.flag) || (/^-\d$/.test(flag.flag) && shown === '...'))
    return { doubt: 'It stands for many flags' }
  if (!shown && parser === 'getopt' && DESCRIBES_VALUE.test(description))
    return { doubt: 'It is described as a value, but the help shows none' }
  // clap writes `-v...`, and cobra `-v count`, for a switch that counts.
  if (/^(\.\.\.)?$/.test(shown) || (parser === 'cobra' && shown === 'count'))
    return { type: 'boolean', negate: flag.negate ?? (parser === 'click' ? flag.opposite : undefined) }

  const isLong = flag.flag.startsWith('--')
  const isBracketed = /^\[[^\]]*\]$|^\[.*\]\]$/.test(shown)
  const isOptional =
    /^\[=/.test(shown) || (parser === 'cobra' ? /\[=.*\]$/.test(shown) : isBracketed && parser !== 'click')
  const value = (isBracketed ? shown.slice(1, -1) : shown).replace(/^=/, '')
  const [placeholder = '', ...others] = splitOutsideBrackets(value.replace(/ ?\[\S+ \.\.\.\]$| ?\.\.\.$/, ''), ' ')
  const isTuple = others.length > 0 || (parser === 'click' && placeholder.includes(' ') && placeholder[0] === '<')
  if (isTuple && !/^(INTEGER|FLOAT) RANGE$/.test(value))
    return { doubt: `It takes several words (${shown}), which "argv" can write` }

  const isVariadic = /(?<!,\S*)\.\.\.[\]>]?$/.test(shown)
  // Every parser library takes `--flag=value`. A help written by hand is followed as it stands.
  const isJoined = isLong && (isAttached || parser !== 'getopt')
  if (isAttached && !(isLong && /^\[?=/.test(shown))) return { doubt: `Its value touches the flag (${shown})` }
  if (!isJoined && (isOptional || isVariadic)) return { doubt: `It may take the next word as its value (${shown})` }
  // An argument without a type is a switch or takes a value. After a space, a positional would be taken for the value.
  if (isOptional && (isAttached || parser === 'cobra' || !hasPositionals)) return {}

  const repeats = LIST.test(placeholder) || REPEATS.test(description) || (isVariadic && parser !== 'argparse')
  const choices = findChoices(placeholder, description)
  return {
    type: choices ? 'string' : inferType(value.replace(/\[?\.\.\.\]?/, ''), description),
    separate: (isLong && !isJoined) || undefined,
    repeatable: repeats || undefined,
    enum: choices,
  }
}

function inferType(placeholder: string, description: string): string {
  const name = /[,:=|[]/.test(placeholder) ? '' : toName(placeholder)
  if (INTEGER.test(name)) return 'integer'
  const hasNumberDefault = /[[(]default:? (0|[1-9]\d*)[\])]/.test(description) && !/^(string|text|)$/.test(name)
  return NUMBER.test(name) || hasNumberDefault ? 'number' : 'string'
}

/** Only a list in a fixed form, or in the placeholder, is taken to be whole. */
export function findChoices(placeholder: string, description: string): string[] | undefined {
  const braced = /^\{(.*)\}$/.exec(placeholder)?.[1]
  const barred = placeholder.includes('|') ? placeholder.replace(/^[[(<](?=[^>]*.$)(.*)[\])>]$/, '$1') : undefined
  const listed = CHOICE_LISTS.map((list) => list.exec(description)?.[1]).find(Boolean)
  const bullets = /Possible values: (- .*)/.exec(description)?.[1]?.match(/(?<=(?:^| )- )[\w.+-]+(?=:| - |$)/g)
  const choices = bullets ?? (listed ?? braced ?? barred)?.split(/[,|]/).map((each) => each.trim().replace(/["*]/g, ''))
  const hasPlaceholder = !listed && !bullets && !braced && choices?.some((each) => ANY_VALUE.test(each))
  return choices?.every((each) => CHOICE.test(each)) && !hasPlaceholder ? [...new Set(choices)] : undefined
}

/** The first paragraph, cut after a sentence if it is long. */
export function shorten(description: string): string | undefined {
  const [paragraph = ''] = description.split('\n')
  if (paragraph.length <= MAX_DESCRIPTION) return paragraph || undefined
  const start = paragraph.slice(0, MAX_DESCRIPTION)
  return /^.{40,}\.(?= )/.exec(start)?.[0] ?? `${start.replace(/ \S*$/, '')}…`
}
