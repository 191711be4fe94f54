// From what a model or an author wrote to an expression for the sandbox. Every line keeps its number.

import tokenize from 'js-tokens'
import { transform } from 'sucrase'
import { instrument } from './instrument.js'
import type { Prepared } from './messages.js'

const FUNCTION_START = /^(async|function|\()$/

export class BadSyntax extends SyntaxError {
  readonly line: number | undefined

  constructor(message: string, line: number | undefined) {
    super(message)
    this.line = line
  }
}

/** The source of an async function. What that returns is the result, or else the function to call for it. */
export function prepare(written: string, hasMasks = false): Prepared | BadSyntax {
  const code = withLongIntegers(written.replace(/^\uFEFF?(#!.*)?/, ''))
  const words = [...tokenize(code)].filter(({ type }) => !/Space|Comment|LineTerminator/.test(type))
  const isModule = words.some(({ value }, at) => value === 'export' && words[at + 1]?.value === 'default')
  try {
    if (isModule)
      return instrument(
        `async () => { const exports = {}; ${stripped(code, true)}\n;return exports.default }`,
        hasMasks,
      )
    const expression = FUNCTION_START.test(words[0]?.value ?? '') && asExpression(code)
    return instrument(expression || stripped(`async () => { ${code}\n}`), hasMasks)
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number } }
    const hint = words.some(({ value }) => value === 'import') ? ' A script cannot import anything.' : ''
    return new BadSyntax(`${message.replace(/ \(\d+:\d+\)$/, '')}.${hint}`, loc?.line)
  }
}

const stripped = (code: string, isModule = false): string =>
  transform(code, { transforms: isModule ? ['typescript', 'imports'] : ['typescript'], disableESTransforms: true }).code

/** One function, or one call of a function, unless more statements follow it. */
function asExpression(code: string): string | undefined {
  const tokens = [...tokenize(code)]
  const last = tokens.findLast(({ type }) => !/Space|Comment|LineTerminator/.test(type))
  const expression = tokens.map((token) => (token === last && token.value === ';' ? '' : token.value)).join('')
  try {
    return stripped(`async () => (${expression}\n)`)
  } catch {
    return undefined
  }
}

/** An id such as 9007199254740993 would be rounded, so it becomes a BigInt, as it is in replies. A power of ten stays. */
function withLongIntegers(code: string): string {
  if (!/\d{16}/.test(code)) return code
  const isLong = (text: string): boolean =>
    /^\d+$/.test(text) && !/^10+$/.test(text) && !Number.isSafeInteger(Number(text))
  return Array.from(tokenize(code), ({ type, value }) =>
    type === 'NumericLiteral' && isLong(value) ? `${value}n` : value,
  ).join('')
}
