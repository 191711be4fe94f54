// Reads how each flag is written: its spellings, and the placeholders of its values.
import { isFlagRow, type Layout, type Row, splitOutsideBrackets, unwrap } from './layout.js'

export interface Flag {
  /** The spelling to use: the first long one, if there is one. */
  flag: string
  spellings: string[]
  negate?: string
  /** What follows the slash in `--fast / --safe`, by which click means the opposite. */
  opposite?: string
  /** The placeholders of its values, as they are shown. */
  values: string[]
  /** The first placeholder touches the flag, as in `--sort=KEY`, `--color[=WHEN]` or `-O<level>`. */
  isAttached: boolean
  /** Whole, with a line for each paragraph. */
  description: string
  /** Why the help does not settle how it is written. */
  doubt?: string
}

interface Spelling {
  name: string
  attached: string
  values: string[]
}

const SPELLING = /^(--?(?:\[no-?\])?[\w?#@](?:[\w+-]|\.(?=\w))*)(.*)$/
const PLACEHOLDER = /^(?:[[<{("'].*|[A-Z][A-Z\d_-]*(?![a-z])\S*|\.\.\.|\S+[=|]\S+)$/
const GAP = /( {2,}| : | --? (?=\w))/
const NEGATABLE = /\[(no-?)\]/

export function readFlags({ rows, usage }: Layout): Flag[] {
  const flagRows = rows.filter(isFlagRow)
  const columns = new Set(flagRows.map(({ indent, line }) => indent + line.search(/(?<= {2})[^-\s]/)))
  const listed = flagRows.flatMap((row) => readRow(row, columns) ?? [])
  const flags: Flag[] = []
  const isKnown = (name: string): boolean => flags.some(({ spellings }) => spellings.includes(name))
  for (const flag of listed) {
    const short = flag.spellings.find((name) => name.length === 2 && !isKnown(name))
    // GNU ls lists `-p, --indicator-style=slash` beside `--indicator-style=WORD`: a switch for one fixed value.
    const isShortcut =
      /^=[a-z-]+$/.test(flag.values[0] ?? '') && listed.some((other) => other !== flag && other.flag === flag.flag)
    if (isShortcut && short) flags.push({ ...flag, flag: short, spellings: [short], values: [], isAttached: false })
    else if (!flags.some((other) => other.flag === flag.flag)) flags.push(flag)
  }
  for (const flag of usage.flatMap((form) => findUsageFlags(form))) if (!flag.spellings.some(isKnown)) flags.push(flag)
  return flags
}

/** git and the BSD programs show some flags only in their usage. Outside brackets, a word after one may be a positional. */
function findUsageFlags(form: string): Flag[] {
  return splitOutsideBrackets(form, ' ').flatMap((word) => {
    const inner = /^\[(-.*)\](?:\.\.\.)?$/.exec(word)?.[1] ?? ''
    return splitOutsideBrackets(inner, '|').flatMap((line) => {
      const flag = readRow({ heading: '', indent: 0, line, more: [] }, new Set())
      // `[-abc]` is mostly three switches, and `[-a [-b]]` is two.
      return flag && !/^-\w\w| \[?-/.test(line) ? flag : []
    })
  })
}

function readRow(row: Row, columns: Set<number>): Flag | undefined {
  const { head, rest } = splitRow(row)
  const spellings: Spelling[] = []
  const words = splitOutsideBrackets(head.replace(/^-\., /, '').replace(/(?<=\S)[,|/](?=--?[a-z])/gi, ', '), ' ')
  let doubt: string | undefined
  let prose: string[] = []
  for (const [at, written] of words.entries()) {
    const word = written.replace(/[,:;]$/, '')
    const [, name, attached = ''] = SPELLING.exec(word) ?? []
    const last = spellings.at(-1)
    if (name) spellings.push({ name, attached, values: [] })
    else if (/^[,|/]?$/.test(word) || (word === 'or' && SPELLING.test(words[at + 1] ?? ''))) continue
    else if (!rest && startsProse(words.slice(at))) {
      // A long spelling leaves one space before its description, so a plain word may also be a placeholder.
      prose = words.slice(at)
      const isInColumn = columns.has(row.indent + row.line.indexOf(prose.join(' ')))
      const isSettled = isInColumn || last?.attached || last?.values.length || /^[A-Z]/.test(word)
      if (!isSettled) doubt = 'The help does not show whether it takes a value'
      break
    } else last?.values.push(word)
  }
  const description = unwrap([prose.join(' ') || rest, ...row.more].filter((line, at) => line || at > 0))
  // GNU find lists several flags on a line, with no comma and no description.
  if (!description && spellings.length > 2 && !head.includes(',')) doubt = 'Its line holds several flags'
  if (spellings.length === 0) return undefined
  const flag = chooseSpelling(spellings)
  const opposite = /^(?:-\w, )?--[\w-]+ \/ (?:-\w, )?(--[\w-]+)$/.exec(head)?.[1]
  return { ...flag, opposite, description, doubt }
}

const startsProse = (words: string[]): boolean =>
  !PLACEHOLDER.test(words[0] ?? '') &&
  !words.slice(1, 2).some((word) => SPELLING.test(word)) &&
  (words.length > 2 || (words.length === 2 && /^[A-Z][a-z]/.test(words[0] ?? '')))

/** A gap ends the spellings, unless another spelling or a column of placeholders follows it. */
function splitRow({ line }: Row): { head: string; rest: string } {
  const cells = line.split(GAP)
  const isHead = (cell: string, at: number): boolean => {
    const words = splitOutsideBrackets(cell, ' ')
    const isLast = at === cells.length - 1
    if (at === 0 || at % 2 === 1) return true
    if (SPELLING.test(cell)) return words.every((word) => SPELLING.test(word) || PLACEHOLDER.test(word))
    return words.length === 1 && (/^<.*>$/.test(cell) || (!isLast && PLACEHOLDER.test(cell)))
  }
  const found = cells.findIndex((cell, at) => !isHead(cell, at))
  const end = found < 0 ? cells.length : found
  const head = cells.slice(0, end).filter((_, at) => at % 2 === 0)
  return { head: head.join(' '), rest: cells.slice(end).join('') }
}

function chooseSpelling(spellings: Spelling[]): Omit<Flag, 'description'> {
  const names = spellings.flatMap(({ name }) => [name.replace(NEGATABLE, ''), name.replace(NEGATABLE, '$1')])
  const [first] = spellings as [Spelling]
  const chosen =
    spellings.find(({ name }) => name.startsWith('--')) ?? spellings.find(({ name }) => name.length > 2) ?? first
  const flag = chosen.name.replace(NEGATABLE, '')
  const hasValue = ({ attached, values }: Spelling): boolean => Boolean(attached) || values.length > 0
  // `-o FILE, --output` shows the value once. In `--check, --check=quiet` the first stands alone.
  const shown = [chosen, ...spellings.filter(({ name }) => name !== chosen.name)].find(hasValue) ?? chosen
  return {
    flag,
    spellings: [...new Set(names)],
    negate: names.find((name) => name !== flag && name.replace(/(?<=^--?)no-?/, '') === flag),
    values: [shown.attached, ...shown.values].filter(Boolean),
    isAttached: Boolean(shown.attached) && (shown === chosen || shown.attached.includes('=')),
  }
}
