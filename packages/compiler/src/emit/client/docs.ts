import type { Schema } from '@x-cli/ir/schema'
import { literal } from '@x-cli/ir/typescript/syntax'

const LONGEST_DEFAULT = 200

/** Tools obey `@ts-expect-error`, `@deprecated` and `#__PURE__` in a comment, so a document's own are escaped. */
const prose = (text: string): string => text.trim().replace(/(?<![\w\\])@|(?<=[@#])__/g, '\\$&')

/** The text of a JSDoc comment: paragraphs from the document, then tags of ours. */
export function docText(paragraphs: (string | null | undefined)[], tags: (string | false | undefined)[] = []): string {
  const text = [...new Set(paragraphs)].flatMap((paragraph) => (paragraph ? prose(paragraph) : [])).join('\n\n')
  return [text, ...tags].filter(Boolean).join('\n')
}

export function schemaDoc({ title, description, deprecated, default: fallback }: Schema): string | undefined {
  if (!(description ?? title) && !deprecated && fallback === undefined) return undefined
  const shown = fallback === undefined ? '' : literal(fallback)
  const hasDefault = shown !== '' && shown.length <= LONGEST_DEFAULT
  return docText([description ?? title], [hasDefault && `@default ${prose(shown)}`, deprecated && '@deprecated'])
}
