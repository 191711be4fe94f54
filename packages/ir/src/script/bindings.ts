// Where a script declares a name. In doubt a name counts as declared, which only keeps a mistake from being reported.
import type { Token } from './tokens.js'

const isOneOf = (token: Token | undefined, pattern: RegExp): boolean => pattern.test(token?.text ?? '')

/** The first parameter of the function that the runtime calls with `api`: the default export, or the whole script. */
export function findEntryParameter(tokens: Token[]): Token | undefined {
  const exported = tokens.findIndex(({ text }, at) => text === 'default' && tokens[at - 1]?.text === 'export')
  const { text: name } = tokens[exported + 1] ?? {}
  const isDeclaration = ({ text }: Token, at: number): boolean =>
    text === name && isOneOf(tokens[at - 1], /^(function|const|let|var)$/)
  const declared = tokens.findIndex(isDeclaration)
  const start = exported < 0 ? 0 : declared < 0 ? exported + 1 : declared
  const isWholeScript = (): boolean =>
    isOneOf(tokens[0], /^(async|function|\()$/) &&
    tokens.slice(findBodyEnd(tokens, findParameters(tokens, 0))).every(({ text }) => text === ';')
  return exported >= 0 || isWholeScript() ? findFirstParameter(tokens, start) : undefined
}

const findParameters = (tokens: Token[], start: number): number =>
  tokens.findIndex(({ text }, at) => at >= start && (text === '(' || tokens[at + 1]?.text === '=>'))

function findFirstParameter(tokens: Token[], start: number): Token | undefined {
  const at = findParameters(tokens, start)
  const token = tokens[at]
  if (!token || token.isWord) return token
  // Brackets with no body after them hold the whole function, as in `(async (api) => …) satisfies Script`.
  return findBodyEnd(tokens, at) > 0 ? token.inner[0] : findFirstParameter(token.inner, 0)
}

/** For the parameters of a function or a `catch`, or the head of a `for`: the index after its body. Otherwise 0. */
function findBodyEnd(tokens: Token[], at: number): number {
  const [before, head, next] = [tokens[at - 1], tokens[at], tokens[at + 1]]
  const isLoop = before?.text === 'for' || (before?.text === 'await' && tokens[at - 2]?.text === 'for')
  const hasBody = head?.text === '(' && (isLoop || isOneOf(next, /^[:{]$/)) && !isOneOf(before, /^(if|while|switch)$/)
  if (!hasBody && next?.text !== '=>') return 0
  for (let end = at + 1; end < tokens.length; end++) {
    if (isOneOf(tokens[end], /^(;|const|let|return)$/)) return end
    // Braces after a colon, or inside angle brackets, belong to a return type.
    if (tokens[end]?.text === '{' && !isOneOf(tokens[end - 1], /^[:<|&,]$/)) return end + 1
  }
  return tokens.length
}

/** Whether a parameter list or a destructuring pattern holds the name, other than to read a member of it. */
function isBoundIn(tokens: Token[], name: string, entry: Token | undefined): boolean {
  return tokens.some((token, at) =>
    token.text === name
      ? token !== entry && !isOneOf(tokens[at + 1], /^(\??\.|\[)$/)
      : isBoundIn(token.inner, name, entry),
  )
}

/** `var` reaches beyond its block, and so may an assignment. */
const isReassigned = (tokens: Token[], name: string): boolean =>
  tokens.some(
    (token, at) =>
      (token.text === 'var' && isBoundIn(tokens.slice(at + 1, at + 2), name, undefined)) ||
      (token.text === name && tokens[at + 1]?.text === '=' && !isOneOf(tokens[at - 1], /^(const|let|\.)$/)) ||
      isReassigned(token.inner, name),
  )

/** The tokens at which the name may mean a variable of the script's own. */
export function findShadowed(script: Token[], name: string, entry: Token | undefined): Set<Token> {
  const shadowed = new Set<Token>()
  function visit(tokens: Token[], isShadowed: boolean): void {
    const isDeclared = (token: Token, at: number): boolean =>
      isOneOf(tokens[at - 1], /^(const|let|function|class)$/) && isBoundIn([token], name, entry)
    let end = isShadowed || tokens.some(isDeclared) ? tokens.length : 0
    for (const [at, token] of tokens.entries()) {
      if (isBoundIn([token], name, entry)) end = Math.max(end, findBodyEnd(tokens, at))
      if (at < end && token.text === name) shadowed.add(token)
      visit(token.inner, at < end)
    }
  }
  visit(script, isReassigned(script, name))
  return shadowed
}
