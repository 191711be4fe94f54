import type { View } from './protocol.js'

/** More would stall both the page and the tokenizer, which runs in the dev server. */
const MAX_VIEW_CHARS = 200_000

/** A text with its cost in o200k_base, the encoding of OpenAI's current models. `shown` may be a readable form of it. */
export async function viewOf(label: string, text: string, shown = text): Promise<View> {
  const { countTokens } = await import('gpt-tokenizer/encoding/o200k_base')
  const counted = text.slice(0, MAX_VIEW_CHARS)
  const tokens = countTokens(counted, { disallowedSpecial: new Set() })
  if (counted === text) return { label, text: shown, tokens }
  return { label, text: counted, tokens: Math.round((tokens * text.length) / counted.length), cutFrom: text.length }
}
