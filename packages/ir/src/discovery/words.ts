const WORD = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}?\p{Ll}+\d*|\p{Lu}+\d*(?!\p{Ll})|[\p{Lo}\p{M}]+|\d+/gu
const IRREGULAR = new Map([
  ['people', 'person'],
  ['children', 'child'],
  ['indices', 'index'],
  ['statuses', 'status'],
  ['aliases', 'alias'],
  ['analyses', 'analysis'],
])
const SAME_IN_PLURAL = /(ss|us|sis|alias|series|species|news)$/

/** The lower-case words of a name or a text, whatever its casing and separators. */
export const wordsOf = (text: string): string[] => (text.match(WORD) ?? []).map((word) => word.toLowerCase())

/** One form for a word's singular and plural. It need not be a word: `movies` and `movie` both give `movy`. */
export function singular(word: string): string {
  if (word.length < 3 || SAME_IN_PLURAL.test(word)) return word.endsWith('menus') ? word.slice(0, -1) : word
  return IRREGULAR.get(word) ?? word.replace(/ies?$/, 'y').replace(/(ss|x|ch|sh)es?$|s$/, '$1')
}

/** A name without its casing and separators, so that `pet_id` and `petId` are equal. */
export const foldName = (name: string): string => name.replace(/[-_.\s]/g, '').toLowerCase()

/** Remembers a result for each text. The texts come from one document, so there are only so many. */
export function byText<Value>(compute: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>()
  return (text) => {
    let value = known.get(text)
    if (value === undefined) {
      value = compute(text)
      known.set(text, value)
    }
    return value
  }
}
