const WORD = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}?\p{Ll}+\d*|\p{Lu}+\d*(?!\p{Ll})|[\p{Lo}\p{M}]+|\d+/gu
/** The same for plain text, where it is far quicker to compile and to run. */
const ASCII_WORD = /[A-Z]{2,}s(?![a-z])|[A-Z]?[a-z]+\d*|[A-Z]+\d*(?![a-z])|\d+/g
const ONE_WORD = /^[A-Za-z][a-z]*$/
const NOT_ASCII = /[\x80-\uffff]/
const IRREGULAR = new Map([
  ['people', 'person'],
  ['children', 'child'],
  ['indices', 'index'],
  ['statuses', 'status'],
  ['menus', 'menu'],
  ['skus', 'sku'],
  ['aliases', 'alias'],
  ['analyses', 'analysis'],
])
const SAME_IN_PLURAL = /(ss|us|sis|alias|series|species|news)$/

/** The lower-case words of a name or a text, whatever its casing and separators. */
export function wordsOf(text: string): string[] {
  if (ONE_WORD.test(text)) return [text.toLowerCase()]
  return (text.match(NOT_ASCII.test(text) ? WORD : ASCII_WORD) ?? []).map((word) => word.toLowerCase())
}

/** One form for a word's singular and plural. It need not be a word: `movies` and `movie` both give `movy`. */
export function singular(word: string): string {
  const irregular = IRREGULAR.get(word)
  if (irregular) return irregular
  const mayChange = word.length > 2 && (word.endsWith('s') || word.endsWith('e')) && !SAME_IN_PLURAL.test(word)
  return mayChange ? word.replace(/ies?$/, 'y').replace(/(ss|x|ch|sh)es?$|s$/, '$1') : word
}

export const isPlural = (word: string): boolean => !word.endsWith('e') && singular(word) !== word

/** A name without its casing and separators, so that `pet_id` and `petId` are equal. */
export const foldName = (name: string): string => name.replace(/[-_.\s]/g, '').toLowerCase()
