import { parseJson, stringifyJson } from '@x-cli/wire'
import type { View } from './protocol.js'

/** More would stall both the page and the tokenizer, which runs in the dev server. */
export const MAX_VIEW_CHARS = 200_000

/** A view whose tokens are not counted yet. */
export type Excerpt = Omit<View, 'tokens'> & { isJson: boolean }

export function excerptOf(label: string, text: string, isJson = false): Excerpt {
  if (text.length <= MAX_VIEW_CHARS) return { label, text, isJson }
  return { label, text: text.slice(0, MAX_VIEW_CHARS), isJson: false, cutFrom: text.length }
}

/** Adds the cost in o200k_base, the encoding of OpenAI's current models. JSON is counted before it is indented. */
export async function viewOf({ label, text, isJson, cutFrom }: Excerpt): Promise<View> {
  const { countTokens } = await import('gpt-tokenizer/encoding/o200k_base')
  const tokens = countTokens(text, { disallowedSpecial: new Set() })
  if (cutFrom) return { label, text, tokens: Math.round((tokens * cutFrom) / text.length), cutFrom }
  return { label, text: isJson ? stringifyJson(parseJson(text), 2) : text, tokens }
}

export const cutTo = (most: number, text: string): string =>
  text.length > most ? `${text.slice(0, most)}… (${text.length - most} more characters)` : text
