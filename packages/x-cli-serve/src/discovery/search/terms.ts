import { singular, wordsOf } from '@x-cli/ir/discovery/words'
import { stemmer } from 'stemmer'
import { STOP_WORDS } from './vocabulary.js'

/** Scripts that put no space between words. */
export const UNSPACED = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u

/** What a word is indexed as: its stem, or each pair of neighbouring characters, which needs no dictionary. */
export function termsOfWord(word: string): string[] {
  if (word.charCodeAt(0) < 128 || !UNSPACED.test(word)) return [stemmer(singular(word))]
  const characters = [...word]
  return characters.length < 3 ? [word] : characters.slice(1).map((second, index) => characters[index] + second)
}

/** Turns texts into their distinct terms. It remembers each piece, since a document repeats its words. */
export function createTermReader(): (text: string) => string[] {
  const known = new Map<string, string[]>()
  return (text) => {
    const terms = new Set<string>()
    for (const piece of text.split(/[ /\n]/)) {
      let ofPiece = known.get(piece)
      if (!ofPiece) {
        ofPiece = wordsOf(piece).flatMap((word) => (STOP_WORDS.has(word) ? [] : termsOfWord(word)))
        known.set(piece, ofPiece)
      }
      for (const term of ofPiece) terms.add(term)
    }
    return [...terms]
  }
}
