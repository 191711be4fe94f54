import { isFlagRow, type Layout, splitOutsideBrackets, unwrap } from './layout.js'
import { findForms } from './usage.js'

export interface Subcommand {
  name: string
  description: string
}

/** Its name, then perhaps click's mark for the default, aliases, and commander's usage, and then its description. */
const ROW = /^([a-z][\w.:-]*?)[*:]?(?:(?:\||, ?)[\w-]+)*(?: [[<(]\S.*?)?(?: {2,}(.*)| - (.*))?$/
const FLAGS = /(?<![\w-])--?\w[\w-]*/g
const WORD = String.raw`[[<]?(?:sub)?(?:command|cmd)[\]>]?`
const HELP_HINT = new RegExp(
  `${WORD} (?:${WORD} )?--help|--help (?:for|after|on|with) (?:each|any|a) (?:sub)?command`,
  'i',
)

export function readSubcommands({ parser, rows, usage }: Layout): Subcommand[] {
  const takesCommand = usage.some((form) => /command|cmd|\} \.\.\./i.test(form))
  const braced = parser === 'argparse' ? /\{([^{}]+)\} \.\.\./.exec(usage.join(' '))?.[1]?.split(',') : undefined
  const found = new Map<string, string>()
  for (const row of rows) {
    const [, name, text = '', dashed = ''] = ROW.exec(row.line) ?? []
    if (!name || isFlagRow(row) || row.indent === 0) continue
    const isListed =
      parser === 'argparse'
        ? row.indent === 4 && usage.some((form) => form.endsWith(' ...'))
        : /commands?\b/i.test(row.heading) && (takesCommand || parser !== 'getopt')
    if (isListed && !found.has(name)) found.set(name, unwrap([text || dashed, ...row.more]))
  }
  // argparse gives a row only to a subcommand that has a description.
  if (found.size === 0) for (const name of braced ?? []) if (ROW.test(name)) found.set(name, '')
  return [...found].map(([name, description]) => ({ name, description }))
}

/** A script that parses its own words may ignore a `--help` after a subcommand, and do the work. */
export const hasSubcommandHelp = ({ parser, text }: Layout): boolean => parser !== 'getopt' || HELP_HINT.test(text)

/**
 * `git stash -h`, and a help in docopt's style, show subcommands only as the first word of a form. Each gets its own
 * forms and the flags that those mention. The other forms stay under the name ''.
 */
export function splitUsage(layout: Layout, subcommand: string[]): Map<string, Layout> {
  const parts = new Map<string, string[]>()
  for (const form of findForms(layout, subcommand)) {
    const words = splitOutsideBrackets(form, ' ')
    const start = words.findIndex((word) => !/^\[<?(-|options)/.test(word))
    const name = /^[a-z][a-z-]*$/.exec(words[start] ?? '')?.[0] ?? ''
    const line = ['program', ...subcommand, ...words.slice(name ? start : 0)].join(' ')
    parts.set(name, [...(parts.get(name) ?? []), line])
  }
  // Without `<name>` beside it, a word in lower case may be a placeholder.
  if (parts.size < 2 || !layout.usage.some((form) => form.includes('<'))) return new Map([['', layout]])
  return new Map(
    [...parts].map(([name, usage]) => {
      const mentioned: string[] = usage.join(' ').match(FLAGS) ?? []
      const takesAll = usage.some((form) => /\[<?options/i.test(form)) && layout.parser !== 'git'
      const rows = layout.rows.filter(
        ({ line }) => !name || takesAll || line.match(FLAGS)?.some((flag) => mentioned.includes(flag)),
      )
      return [name, { ...layout, usage, rows }]
    }),
  )
}
