// Whether a script may go on after a call has failed.
import type { Tool } from '../model.js'
import { readTokens, type Token } from './tokens.js'
import { toolsCalledIn } from './uses.js'

/** False only where no failure of a write can be caught: no promise has a handler, and each `try` awaits only reads. */
export function mayCatchWrite(code: string, tools: readonly Tool[], apis: string[]): boolean {
  function startsRead(tokens: Token[]): boolean {
    const end = tokens.findIndex(({ text }) => text === '(')
    const callee = tokens.slice(0, Math.max(end, 0)).map(({ text }) => text)
    const called = /^api(\.[\w$]+)+$/.test(callee.join('')) ? toolsCalledIn(`${callee.join('')}()`, tools, apis) : []
    return called.length > 0 && called.every(({ effect }) => effect === 'read')
  }

  const hasHandler = (tokens: Token[], isInTry: boolean): boolean =>
    tokens.some(({ name, text, inner }, at) => {
      const before = tokens[at - 1]?.text
      if (name === 'catch') return tokens[at - 2]?.text !== 'try'
      if (name === 'then') return tokens[at + 1]?.inner.some((token) => token.text === ',') ?? true
      if (name === 'allSettled' || (name === 'any' && before === '.')) return true
      if (isInTry && (text === 'await' || text === 'yield')) return !startsRead(tokens.slice(at + 1))
      return hasHandler(inner, isInTry || before === 'try')
    })

  const script = readTokens(code)
  return !script || hasHandler(script, false)
}

const TEXT_TESTS = /^(includes|startsWith|endsWith|indexOf|lastIndexOf|match|matchAll|search|test|exec|split|switch)$/

/** Whether a script may branch on what an error says, where others only print or collect it. */
export function mayTestMessage(code: string): boolean {
  const hasTest = (tokens: Token[]): boolean =>
    tokens.some(({ name = '', inner }, at) => {
      const isCompared = name === 'message' && /^(\??\.|\[|[!=]==?)$/.test(tokens[at + 1]?.text ?? '')
      return isCompared || TEXT_TESTS.test(name) || hasTest(inner)
    })
  const script = readTokens(code)
  return !script || hasTest(script)
}
