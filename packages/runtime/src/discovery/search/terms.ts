import { singular, wordsOf } from '@x-cli/ir'
import { stemmer } from 'stemmer'
import { STOP_WORDS } from './vocabulary.js'

/** Thai, Japanese, Chinese and Korean, whose words are not set apart by spaces alone. */
export const UNSPACED = /^[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud8bf\uf900-\ufaff]/

const BETWEEN_WORDS = /[^A-Za-z0-9\x80-\uffff]+/

/** What a word is indexed as: its stem, or each pair of neighbouring characters, which needs no dictionary. */
export function termsOfWord(word: string): string[] {
  if (!UNSPACED.test(word)) return [stemmer(singular(word))]
  const characters = [...word]
  return characters.length < 3 ? [word] : characters.slice(1).map((second, index) => characters[index] + second)
}

/** Turns texts into their distinct terms. It remembers each piece, since a document repeats its words. */
export function createTermReader(): (text: string) => string[] {
  const known = new Map<string, string[]>()
  return (text) => {
    const terms: string[] = []
    if (text === '') return terms
    for (const piece of text.split(BETWEEN_WORDS)) {
      let ofPiece = known.get(piece)
      if (!ofPiece) {
        ofPiece = wordsOf(piece).flatMap((word) => (STOP_WORDS.has(word) ? [] : termsOfWord(word)))
        known.set(piece, ofPiece)
      }
      for (const term of ofPiece) if (!terms.includes(term)) terms.push(term)
    }
    return terms
  }
}
