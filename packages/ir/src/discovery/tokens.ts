const LETTERS_IN_A_TOKEN = 7
const MARKS_IN_A_TOKEN = 2
const DIGITS_IN_A_TOKEN = 3

type Run = 'letters' | 'digits' | 'marks' | 'space' | 'wide'

const RUN_LENGTH: Record<Run, number> = {
  letters: LETTERS_IN_A_TOKEN,
  digits: DIGITS_IN_A_TOKEN,
  marks: MARKS_IN_A_TOKEN,
  space: Number.POSITIVE_INFINITY,
  wide: 1,
}

const isUpper = (code: number): boolean => code >= 65 && code <= 90
const isLower = (code: number): boolean => code >= 97 && code <= 122

function runOf(code: number): Run {
  if (isLower(code) || isUpper(code)) return 'letters'
  if (code >= 48 && code <= 57) return 'digits'
  if (code === 32) return 'space'
  return code < 128 ? 'marks' : 'wide'
}

/** A little over what a model's tokenizer would count. A Chinese character is a token, where English has a word. */
export function estimateTokens(text: string): number {
  let tokens = 0
  let run: Run = 'space'
  let length = 0
  let previous = 0
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at)
    const next = runOf(code)
    const startsWord = isUpper(code) && isLower(previous)
    if (next !== run || startsWord || length === RUN_LENGTH[run]) {
      // A tokenizer joins `/`, `_` and the like to the word that follows.
      const joinsMark = next === 'letters' && run === 'marks' && length === 1 && (previous === 47 || previous === 95)
      if (next !== 'space' && !joinsMark) tokens++
      length = 0
    }
    run = next
    previous = code
    length++
  }
  return tokens
}
