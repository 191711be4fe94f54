import { singular } from '@x-cli/ir'
import { createRecent } from '@x-cli/util'
import { stemmer } from 'stemmer'

/** Thai, Japanese, Chinese and Korean, whose words are not set apart by spaces alone. */
export const UNSPACED = /^[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud8bf\uf900-\ufaff]/

const MAX_STEMS = 10_000
const stems = createRecent<string>(MAX_STEMS)

/** Remembered, since each field of each search asks for the same few. */
export const stemOf = (word: string): string => stems(word, () => stemmer(singular(word)))

/** What a word is looked up as: itself, or each pair of neighbouring characters, which needs no dictionary. */
export function termsOfWord(word: string): string[] {
  if (!UNSPACED.test(word)) return [word]
  const characters = [...word]
  return characters.length < 3 ? [word] : characters.slice(1).map((second, index) => characters[index] + second)
}
