// The pieces of Markdown through which a document's text stays text.

const LINE_BREAK = /\r\n|[\r\n]/
const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})\s*([\w+-]*)/
/** A code span, which is left alone, or a mark that would open code, HTML, or a link to a file that is not there. */
const INLINE_MARK = /\\.|(?<!`)(`{1,3})(?!`).{1,400}?(?<!`)\1(?!`)|(`|<(?=[a-z/!?])|\](?=\((?!https?:)))/gi
/** A heading, its underline, a rule, or the definition of a link. */
const BLOCK_MARK = /^((?:[ >]|[-*+] |\d+\. )*)(#+(?:\s|$)|[-=]{2,}\s*$|\[[^\]]*\]:(?!\s*https?:))/

export const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]{2,}|[\p{Cc}\u2028\u2029]/gu, ' ').trim()

const escapeMarks = (line: string): string =>
  /[`<\]]/.test(line) ? line.replace(INLINE_MARK, (match, _ticks, mark) => (mark ? `\\${mark}` : match)) : line

/** Text for the middle of a line. */
export const inline = (text: string): string => escapeMarks(oneLine(text))

const longestTicks = (text: string): number =>
  (text.match(/`+/g) ?? []).reduce((longest, { length }) => Math.max(longest, length), 0)

export function code(text: string): string {
  const line = text.replace(/[\p{Cc}\u2028\u2029]/gu, ' ')
  if (!line.includes('`')) return `\`${line || ' '}\``
  const ticks = '`'.repeat(longestTicks(line) + 1)
  return `${ticks} ${line} ${ticks}`
}

export function fenced(text: string, language = ''): string {
  const fence = '`'.repeat(Math.max(3, longestTicks(text) + 1))
  return `${fence}${language}\n${text}\n${fence}`
}

/** Paragraphs, lists, tables and code as their author wrote them, but with no heading and nothing left open. */
export function prose(text: string): string {
  const lines = text.trim().split(LINE_BREAK)
  const written: string[] = []
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] as string
    const [, fence, language] = FENCE.exec(line) ?? []
    if (fence === undefined) {
      if (line.trim() || written.at(-1)) written.push(escapeMarks(line.trimEnd()).replace(BLOCK_MARK, '$1\\$2'))
      continue
    }
    const start = ++at
    while (at < lines.length && !lines[at]?.trim().startsWith(fence)) at++
    written.push(fenced(lines.slice(start, at).join('\n'), language))
  }
  return written.join('\n')
}

/** Letters of any script stay as they are in the address, so that an agent can read it as a path. */
export function link(label: string, path: string): string {
  const address = path.replace(/[^\p{L}\p{M}\p{N}/._~-]/gu, (mark) =>
    Buffer.from(mark).toString('hex').toUpperCase().replace(/../g, '%$&'),
  )
  return `[${oneLine(label).replace(/[\\`[\]<*]/g, '\\$&')}](${address})`
}

export const bullets = (lines: string[]): string => lines.map((line) => `- ${line}`).join('\n')

/** Joins the blocks that are there, with +, so that a text which many pages share is not copied for each. */
export function blocks(...parts: (string | false | null | undefined)[]): string {
  let text = ''
  for (const part of parts) if (part) text = text ? `${text}\n\n${part}` : part
  return text
}

/** Skill loaders substitute `$1` and `$ARGUMENTS` in SKILL.md, and run the code that follows an exclamation mark. */
export const withoutLoaderSyntax = (text: string): string =>
  text.replace(/(?<!\\)\$(?=\d|ARGUMENTS|\{CLAUDE_)/g, '\\$$').replace(/(?<=^|\s)!(?=`)|(?<=```)!/g, '\\!')
