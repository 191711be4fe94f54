import { UNSPACED } from './terms.js'
import { INTENTS, STANDS_FOR, STOP_WORDS, SYNONYMS } from './vocabulary.js'

const KNOWN = [...SYNONYMS.flat(), ...INTENTS.keys(), ...STOP_WORDS, ...STANDS_FOR.keys()]
  .filter((word) => UNSPACED.test(word))
  .sort((a, b) => b.length - a.length)

const anyOf = (words: string[]): RegExp => new RegExp(`(${words.join('|')})`)
const KNOWN_WORD = anyOf(KNOWN.filter((word) => word.length > 1))
const KNOWN_CHARACTER = anyOf(KNOWN.filter((word) => word.length === 1))

/** The known words of a run of Chinese, and what lies between them, which is matched by pairs of characters. */
export function splitChinese(run: string): string[] {
  if (!UNSPACED.test(run)) return [run]
  return run.split(KNOWN_WORD).flatMap((piece, index) => {
    if (index % 2 === 1) return [piece]
    // A character that is a word may also be half of one, as 请 is in 申请, so both readings are kept.
    const parts = piece.split(KNOWN_CHARACTER).filter(Boolean)
    return parts.length > 1 ? [...parts, piece] : parts
  })
}
