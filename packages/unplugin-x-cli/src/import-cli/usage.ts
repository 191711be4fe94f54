// Reads the positionals and the required flags from the usage forms.
import type { Flag } from './flags.js'
import { type Layout, splitOutsideBrackets } from './layout.js'

export interface Positional {
  /** As it is shown, such as `<file>` or `{json,csv}`. */
  placeholder: string
  isRequired: boolean
  isRepeatable: boolean
}

export interface Form {
  positionals: Positional[]
  requiredFlags: string[]
  /** `--` may go before all of the positionals. */
  hasDoubleDash: boolean
  /** Its words cannot be given a place each. */
  isUnclear: boolean
}

const OPTIONS = /^[[<(]*(?:[\w-]+[-_ ])?(?:options?|flags?|opts|switches)(?:\(s\))?[\]>). ]*$/i
const REPEAT = /\s*(?:\.{2,3}|…)(?=>?$)/

export const toName = (placeholder: string): string =>
  placeholder
    .replace(/([a-z])([A-Z][a-z])/g, '$1_$2')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join('_') ?? ''

/** What follows the program and the subcommand in each form. `git log -h` also shows a form of `git show`. */
export function findForms({ usage }: Layout, subcommand: string[]): string[] {
  const forms = usage.map((form) => splitOutsideBrackets(form.replace(/^\S+( -m \S+)?/, ''), ' '))
  const last = subcommand.at(-1)
  if (last === undefined) return forms.map((words) => words.join(' '))
  // commander shows an alias as `remove|rm`.
  const findName = (words: string[]): number => words.findIndex((word) => word.split('|').includes(last))
  const own = forms.filter((words) => findName(words) >= 0).map((words) => words.slice(findName(words) + 1))
  return (own.length > 0 ? own : forms.map((words) => words.slice(subcommand.length))).map((words) => words.join(' '))
}

export function readForm(text: string, flags: Flag[]): Form {
  const form: Form = { positionals: [], requiredFlags: [], hasDoubleDash: false, isUnclear: false }
  const { positionals } = form

  function add(placeholder: string, isRequired: boolean, isRepeatable: boolean): void {
    const last = positionals.at(-1)
    const stem = (each: string): string => toName(each).replace(/_?(\d+|n)$/, '')
    // argparse writes a list as `FILE [FILE ...]`.
    if (last && isRepeatable && !isRequired && stem(last.placeholder) === stem(placeholder)) last.isRepeatable = true
    else positionals.push({ placeholder, isRequired, isRepeatable })
  }

  function readChoice(alternatives: string[], isRequired: boolean, isRepeatable: boolean): void {
    const others = alternatives.filter((each) => !/^[[(]*-/.test(each))
    if (others.length === 0) return
    if (others.some((each) => splitOutsideBrackets(each, ' ').length > 1)) form.isUnclear = true
    add(others.join('|'), isRequired && others.length === alternatives.length, isRepeatable)
  }

  function readWords(part: string, isRequired: boolean): void {
    const words = splitOutsideBrackets(
      part.replace(/(?<=\w) \.\.\./g, '...').replace(/\[(\w+)\]\.\.\./g, '[$1...]'),
      ' ',
    )
    for (let at = 0; at < words.length; at++) {
      const written = words[at] ?? ''
      const word = written.replace(REPEAT, '')
      const isRepeatable = word !== written
      const [, bracket, inner = ''] = /^([[(])(.*)[\])]$/.exec(word) ?? /^(<)(-.*)>$/.exec(word) ?? []
      const count = positionals.length
      if (OPTIONS.test(written) || word === '-') continue
      if (word === '--') form.hasDoubleDash ||= count === 0
      else if (word === '|') form.isUnclear = true
      else if (/^-./.test(word)) {
        const flag = flags.find(({ spellings }) => spellings.includes(word.replace(/[=[<].*/, '')))
        if (!isRequired && !flag) return
        if (flag && !/[=[<]/.test(word)) at += flag.values.length
        // A switch that must be given, as in `git diff --no-index`, makes this the form of one mode only.
        if (isRequired && flag?.values.length) form.requiredFlags.push(flag.flag)
        else if (isRequired) form.isUnclear = true
      } else if (bracket) {
        const alternatives = splitOutsideBrackets(inner, '|')
        if (alternatives.length > 1) readChoice(alternatives, isRequired && bracket !== '[', isRepeatable)
        else readWords(inner, isRequired && bracket !== '[')
        if (isRepeatable && positionals.length > count + 1) form.isUnclear = true
      } else if (word) {
        // Beside `<name>`, a bare word is typed as it stands, like `add` in `git remote add <name>`.
        if (isRequired && /^[a-z]/.test(word) && /(^| )</.test(text)) form.isUnclear = true
        add(word, isRequired, isRepeatable)
      }
      const repeated = positionals.at(-1)
      const isAfterPositional = word ? positionals.length > count : !/^\[?-/.test(words[at - 1] ?? '')
      if (repeated && isRepeatable && isAfterPositional && !OPTIONS.test(word || (words[at - 1] ?? '')))
        repeated.isRepeatable = true
    }
  }

  readWords(text, true)
  const list = positionals.findIndex(({ isRepeatable }) => isRepeatable)
  if (list >= 0 && positionals.slice(list + 1).some(({ isRequired }) => !isRequired)) form.isUnclear = true
  return form
}
