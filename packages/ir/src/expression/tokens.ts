import { ExpressionError, MAX_EXPRESSION_LENGTH, parseReference, type Reference } from './reference.js'

type Operand = { literal: string | number | boolean | null } | { ref: Reference }

/** A piece of a condition. It is an operator unless it has an operand. */
export interface Token {
  text: string
  position: number
  operand?: Operand
}

const OPERATOR = /==|!=|<=|>=|&&|\|\||[<>!()]/
const QUOTED = /'(?:[^']|'')*'|"(?:[^"]|"")*"/
const WORD = /(?:\['[^']*'\]|\["[^"]*"\]|[^\s=!<>&|()])+/
const TOKEN = new RegExp(`(${OPERATOR.source})|(${QUOTED.source})|${WORD.source}|\\S`, 'g')
const NUMBER = /^-?\d+(\.\d+)?([eE][+-]?\d+)?$/
const KEYWORDS = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
])
const MEANT_OPERATORS = new Map([
  ['=', '=='],
  ['&', '&&'],
  ['|', '||'],
  ['and', '&&'],
  ['or', '||'],
  ['not', '!'],
])

export function tokenize(condition: string): Token[] {
  if (condition.length > MAX_EXPRESSION_LENGTH) {
    throw new ExpressionError(`A condition may have at most ${MAX_EXPRESSION_LENGTH} characters.`)
  }
  return [...condition.matchAll(TOKEN)].map(({ 0: text, 1: operator, 2: quoted, index: position }) => {
    if (operator) return { text, position }
    return { text, position, operand: quoted ? { literal: unquote(text) } : readWord(text, position) }
  })
}

function unquote(text: string): string {
  const quote = text.charAt(0)
  return text.slice(1, -1).replaceAll(quote + quote, quote)
}

function readWord(word: string, position: number): Operand {
  if (word.startsWith('$')) return { ref: readReference(word, position) }
  const keyword = KEYWORDS.get(word.toLowerCase())
  if (keyword !== undefined) return { literal: keyword }
  // As text, a number that JSON cannot hold keeps its digits, and still compares as a number.
  if (NUMBER.test(word)) return { literal: Math.abs(Number(word)) > Number.MAX_SAFE_INTEGER ? word : Number(word) || 0 }
  throw new ExpressionError(`Cannot read ${word} at character ${position + 1}. ${adviceOn(word)}`, position)
}

function readReference(word: string, position: number): Reference {
  try {
    return parseReference(word)
  } catch (error) {
    throw error instanceof ExpressionError ? new ExpressionError(error.message, position + error.position) : error
  }
}

function adviceOn(word: string): string {
  const meant = MEANT_OPERATORS.get(word.toLowerCase())
  if (meant) return `Write ${meant} to ${meant === '==' ? 'compare' : 'say that'}.`
  if (/^['"]/.test(word)) return 'Its closing quote is missing.'
  if (/^[‘’“”]/.test(word)) return "Use straight quotes: 'text'."
  if (word.startsWith('{')) return 'A reference in a condition needs no braces.'
  return `Text goes in quotes, as in '${word}', and a reference begins with "$".`
}
