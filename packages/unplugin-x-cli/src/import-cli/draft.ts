// Makes one tool from one help text.
import { type DraftArgument, draftFlag, findChoices, RUNS_PROGRAM, shorten } from './flag-argument.js'
import { readFlags } from './flags.js'
import { isFlagRow, type Layout, unwrap } from './layout.js'
import { namesProgram } from './runs-programs.js'
import { readSubcommands } from './subcommands.js'
import { type Form, findForms, type Positional, readForm, toName } from './usage.js'

export interface Draft {
  subcommand: string[]
  /** The words that printed its help. */
  help: string[]
  description: string | undefined
  hasDoubleDash: boolean
  args: DraftArgument[]
  /** Every spelling of every flag in the help. */
  spellings: string[]
}

export function draftTool(layout: Layout, subcommand: string[], help: string[], listedAs = ''): Draft {
  const flags = readFlags(layout)
  const texts = findForms(layout, subcommand)
  const forms = texts.map((text) => readForm(text, flags))
  const positionals = draftPositionals(layout, forms, texts)
  const drafts = flags
    .filter(({ flag, values, description }) => {
      const isShortHelp = /^-[h?]$/.test(flag) && /\b(help|usage|this message)\b|^$/i.test(description)
      return !isShortHelp && !/^--?(help|usage)$/.test(flag) && !(/^--?version$/.test(flag) && values.length === 0)
    })
    .map((flag) => draftFlag(flag, layout.parser, positionals.length > 0))
  for (const { argument } of drafts) {
    const isRequired = forms.length > 0 && forms.every((form) => form.requiredFlags.includes(argument.flag ?? ''))
    if (isRequired) argument.required = true
  }
  const args = [...positionals, ...drafts]
  const taken = new Set<string>()
  for (const { argument } of args) argument.name = claimName(argument.name, taken)
  return {
    subcommand,
    help,
    description: shorten(layout.parser === 'git' ? listedAs : layout.summary || listedAs),
    hasDoubleDash: positionals.length > 0 && forms.length > 0 && forms.every(({ hasDoubleDash }) => hasDoubleDash),
    args,
    spellings: flags.flatMap(({ spellings }) => spellings),
  }
}

export function claimName(wanted: string, taken: Set<string>): string {
  let name = wanted
  for (let count = 2; taken.has(name); count++) name = `${wanted}_${count}`
  taken.add(name)
  return name
}

/** Where the forms differ or are unclear, the caller gives the words as one list, and reads the usage to order them. */
function draftPositionals(layout: Layout, forms: Form[], texts: string[]): DraftArgument[] {
  const commands = readSubcommands(layout).map(({ name }) => name)
  const filled = forms.filter(({ positionals }) => positionals.length > 0)
  const [first] = filled
  if (!first) return []
  const isSame = filled.every(({ positionals }) => JSON.stringify(positionals) === JSON.stringify(first.positionals))
  const isAlways = filled.length === forms.length
  if (isSame && commands.length === 0 && !filled.some(({ isUnclear }) => isUnclear)) {
    const drafts = first.positionals.map((positional, at) => draftPositional(layout, positional, at, isAlways))
    // The words after one that is left out would move into its place.
    const omitted = drafts.findIndex(({ omission }) => omission)
    return drafts.map((draft, at) => (omitted >= 0 && at > omitted ? { ...draft, omission: RUNS_PROGRAM } : draft))
  }
  const runs =
    commands.length === 0 && filled.some((form) => form.positionals.some((each) => namesProgram(each.placeholder)))
  const description = shorten(`The words after the options, as in: ${texts.map(dropOptions).join('; or: ')}`)
  const position = commands.length > 0 ? 1 : 0
  const list: DraftArgument = {
    argument: { name: 'args', position, type: 'string', repeatable: true, description },
    omission: runs ? RUNS_PROGRAM : undefined,
  }
  if (commands.length === 0) return [list]
  return [{ argument: { name: 'command', position: 0, type: 'string', required: true, enum: commands } }, list]
}

const dropOptions = (form: string): string => form.replace(/\[(-|<?options?\b)([^[\]]|\[[^[\]]*\])*\] ?/gi, '').trim()

function draftPositional(
  { rows, parser }: Layout,
  positional: Positional,
  position: number,
  isAlways: boolean,
): DraftArgument {
  const { placeholder, isRequired, isRepeatable } = positional
  const name = toName(placeholder)
  const row = rows.find(
    (each) => each.indent > 0 && !isFlagRow(each) && toName(each.line.split(/ {2,}/)[0] ?? '') === name,
  )
  const description = row ? unwrap([...row.line.split(/ {2,}/).slice(1), ...row.more]) : ''
  // In a usage, `file|url` names two kinds of value, and only a list in braces holds fixed words.
  const isChoice = /^\{.*,.*\}$/.test(placeholder)
  const choices = findChoices(isChoice ? placeholder : '', description)
  return {
    argument: {
      name: isChoice ? 'choice' : name || 'value',
      position,
      type: 'string',
      // GNU diff shows its two operands as `FILES`.
      repeatable: isRepeatable || (placeholder === 'FILES' && parser === 'getopt') || undefined,
      required: (isRequired && isAlways) || undefined,
      enum: choices,
      description: shorten(description),
    },
    omission: !choices && namesProgram(placeholder) ? RUNS_PROGRAM : undefined,
  }
}
