import { isRecord, memoize } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'

/** What a skill loader would read as syntax, and what a line cannot hold. JSON can spell each of them another way. */
const SYNTAX = /[`\p{Cc}\u2028\u2029]|\$(?=\d|ARGUMENTS|\{)/gu

export const shellWord = (word: string): string =>
  /^[\p{L}\p{N}_./=,:+-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`

const asJson = (value: unknown): string =>
  stringifyJson(value).replace(SYNTAX, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`)

/** A call in the shell client's words. `client` is the command that starts it, or nothing. */
export function shellCall(name: string, args: Record<string, unknown>, client = ''): string {
  const start = `${client} call ${shellWord(name)}`.trimStart()
  const words = spellArguments(args)
  if (words !== undefined) return start + words
  return `printf '%s' ${shellWord(asJson(args))} | ${client ? start : `… ${start}`} -`
}

/** Each word with a space before it, if words can say them all. Two formats show the same example. */
const spellArguments = memoize((args: Record<string, unknown>): string | undefined => {
  const words = Object.keys(args).flatMap((name) => wordsFor(name, args[name]))
  return words.every((word) => word !== undefined) ? words.map((word) => ` ${shellWord(word)}`).join('') : undefined
})

/** Undefined for a value that only JSON on stdin can carry. */
function wordsFor(name: string, value: unknown): (string | undefined)[] {
  if (isRecord(value) && typeof value.$file === 'string') return [`${name}=@${value.$file}`]
  if (typeof value === 'string') return [value.search(SYNTAX) < 0 ? `${name}=${value.replace(/^@/, '@@')}` : undefined]
  const fields = Array.isArray(value) || isRecord(value) ? Object.entries(value) : []
  if (fields.length === 0) return [`${name}=${asJson(value)}`]
  const holdsFile = stringifyJson(value).includes('"$file":')
  // Text that looks like another type is sure to stay text only inside JSON.
  const isPlain = ([key, field]: [string, unknown]): boolean =>
    /^[\p{L}_][\p{L}\p{N}_-]*$/u.test(key) &&
    (typeof field !== 'string' || (field.search(SYNTAX) < 0 && !/^(\s*[-\d[{"]|true$|false$|null$)/.test(field)))
  if (!holdsFile && !fields.every(isPlain)) return [`${name}=${asJson(value)}`]
  return fields.flatMap(([key, field]) => wordsFor(`${name}.${key}`, field))
}
