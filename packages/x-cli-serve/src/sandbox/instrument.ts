// Routes a script's comparisons and copies through the sandbox's checks.

import { type AnyNode, type BinaryExpression, parse } from 'acorn'
import { simple } from 'acorn-walk'
import { CHECKS, type Outline } from './messages.js'
import { findCopied, isText, readOutline } from './outline.js'

const OPERATORS: Record<string, string> = {
  '===': `${CHECKS}.same`,
  '!==': `!${CHECKS}.same`,
  '==': `${CHECKS}.alike`,
  '!=': `!${CHECKS}.alike`,
  in: `${CHECKS}.has`,
}
/** Any decimal with fewer digits fits a double. */
const LONG_DECIMAL = /^(?=[\d.]{17})\d+\.\d+$/

/** Takes JavaScript. Every line keeps its number. */
export function instrument(code: string): { code: string; outline: Outline } {
  const pieces = code.split('')
  let sites = 0
  const wrap = ({ start, end }: AnyNode, before: string, after: string): void => {
    pieces[start] = ` ${before}${pieces[start]}`
    pieces[end - 1] += after
  }

  function compare(node: BinaryExpression): void {
    const { left, right, operator } = node
    if (!OPERATORS[operator] || isNeverData(left) || isNeverData(right)) return
    for (let at = left.end; at < right.start; at++) if (pieces[at] !== '\n') pieces[at] = ''
    pieces[left.end - 1] += ','
    wrap(node, `${OPERATORS[operator]}(`, `, ${sites++})`)
  }

  const root = parse(code, { ecmaVersion: 'latest', preserveParens: true })
  // The walk visits a node after its parts, so the outer wrapping goes outside.
  simple(root, {
    BinaryExpression: compare,
    Literal(node) {
      if (LONG_DECIMAL.test(node.raw ?? '')) wrap(node, `${CHECKS}.decimal('`, "')")
    },
    ObjectExpression(node) {
      const original = findCopied(node)
      if (original) wrap(node, `${CHECKS}.copy(`, `, ${original})`)
    },
    SwitchStatement({ cases, discriminant }) {
      const texts = cases.flatMap(({ test }) => (test && isText(test) ? [test.value] : []))
      wrap(discriminant, `${CHECKS}.choose(${JSON.stringify(texts)}, (`, `), ${sites++})`)
    },
  })
  return { code: pieces.join(''), outline: readOutline(root, code) }
}

/** A comparison with such an operand needs no check, and stays as fast as it is. */
function isNeverData(node: AnyNode): boolean {
  if (node.type === 'Literal') return node.raw === 'null' || typeof node.value === 'boolean'
  if (node.type === 'Identifier') return node.name === 'undefined'
  if (node.type === 'BinaryExpression') return node.operator === '%'
  return node.type === 'PrivateIdentifier' || (node.type === 'UnaryExpression' && node.operator === 'typeof')
}
