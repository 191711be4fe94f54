import { opening } from './label.js'
import { estimateTokens } from './tokens.js'

/** No more of one description is read, and no sentence is longer. */
const MAX_TOKENS = 140
const SENTENCE_BREAK = /(?<=(?<!\b(?:e\.g|i\.e|etc|vs))[.!?]) +(?=[^a-z])|(?<=[。！？])/
/** A sentence that says how a value is written, or what goes wrong without care. */
const SAYS_HOW =
  /\b(e\.g|i\.e|for example|example:|such as|format(ted)?|separated|delimited|must|prefix|syntax|encoded|base64|one of|can be|(1|0|one|zero)-based|replaces?|ignored|in (milli)?seconds|(rfc|iso) ?\d+|required (if|when|unless|for))\b|例如|比如|格式|分隔|必须|单位|可选值|取值/i

/**
 * A description in whole sentences: each one that says how to use the value, and of the others the first few that fit
 * in `tokens`.
 */
export function wholeSentences(description: string, tokens: number): string {
  const sentences = opening(description, Math.max(tokens, MAX_TOKENS)).split(SENTENCE_BREAK)
  let room = tokens
  const kept = sentences.filter((sentence) => {
    room -= estimateTokens(sentence)
    return room >= 0 || SAYS_HOW.test(sentence)
  })
  const [first = ''] = sentences
  const text = kept.length === 0 && tokens > 0 ? opening(first, tokens * 2) : kept.join(' ')
  return text.replace(/[.。]$/, '')
}
