// A script as a tree of tokens, in which a pair of brackets is one token.
import tokenize from 'js-tokens'

const FENCE = /^(\s*)```\w*[ \t]*(?=\r?\n)|```\s*$/g
const MAX_DEPTH = 200
const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/

export interface Token {
  /** The source text. A pair of brackets has its opening one, and a template with expressions has `${`. */
  text: string
  /** What a word, a number or a string without escapes says. */
  name?: string
  isWord: boolean
  /** The tokens between the brackets. */
  inner: Token[]
  position: { line: number; column: number }
}

/** Models often send a script in a Markdown fence. Every line keeps its number. */
export const removeFence = (code: string): string => (/^\s*```/.test(code) ? code.replace(FENCE, '$1') : code)

/** Leaves out spaces and comments. Code with a syntax error gives some tree too, and code that nests too deeply none. */
export function readTokens(code: string): Token[] | undefined {
  const root: Token[] = []
  const open = [root]
  let position = { line: 1, column: 1 }
  for (const { type, value } of tokenize(removeFence(code))) {
    if (type === 'TemplateTail' || /^[)\]}]$/.test(value)) open.pop()
    else if (!/Space|Comment|LineTerminator/.test(type)) {
      const text = type === 'TemplateHead' ? '${' : type === 'TemplateMiddle' ? ',' : value
      const token = { text, name: readName(type, value), isWord: type === 'IdentifierName', inner: [], position }
      const siblings = open.at(-1) ?? root
      siblings.push(token)
      if (/^([([{]|\$\{)$/.test(text)) open.push(token.inner)
    }
    if (open.length > MAX_DEPTH) return undefined
    const lines = value.split(LINE_BREAK)
    const column = (lines.length > 1 ? 1 : position.column) + (lines.at(-1) ?? '').length
    position = { line: position.line + lines.length - 1, column }
  }
  return root
}

function readName(type: string, value: string): string | undefined {
  if (value.includes('\\')) return undefined
  if (type === 'StringLiteral' || type === 'NoSubstitutionTemplate') return value.slice(1, -1)
  return type === 'IdentifierName' || type === 'NumericLiteral' ? value : undefined
}
