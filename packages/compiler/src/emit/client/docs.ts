import { literal, type Schema } from '@x-cli/ir'

const MAX_DEFAULT_LENGTH = 200

/** Tools obey `@ts-expect-error`, `@deprecated` and `#__PURE__` in a comment, so a document's own are escaped. */
const prose = (text: string): string =>
  /@|#_/.test(text) ? text.trim().replace(/(?<![\w\\])@|(?<=[@#])__/g, '\\$&') : text.trim()

/** The text of a JSDoc comment: paragraphs from the document, then tags of ours. */
export function docText(paragraphs: (string | null | undefined)[], tags: (string | false | undefined)[] = []): string {
  const text = prose(paragraphs.filter((one, index) => one && one !== paragraphs[index - 1]).join('\n\n'))
  return [text, ...tags].filter(Boolean).join('\n')
}

export function schemaDoc({ title, description, deprecated, default: fallback }: Schema): string | undefined {
  const text = description ?? title
  if (!deprecated && fallback === undefined) return text && prose(text)
  const shown = fallback === undefined ? '' : literal(fallback)
  const hasDefault = shown !== '' && shown.length <= MAX_DEFAULT_LENGTH
  return docText([text], [hasDefault && `@default ${prose(shown)}`, deprecated && '@deprecated'])
}
