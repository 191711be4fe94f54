// Routes a script's comparisons, sums and copies through the sandbox's checks.

import { type AnyNode, type BinaryExpression, parse } from 'acorn'
import { simple } from 'acorn-walk'
import { CHECKS, type Prepared } from './messages.js'
import { findNumbers } from './numbers.js'
import { findCopied, isText, readOutline } from './outline.js'

const OPERATORS: Record<string, string> = {
  '===': `${CHECKS}.same`,
  '!==': `!${CHECKS}.same`,
  '==': `${CHECKS}.alike`,
  '!=': `!${CHECKS}.alike`,
  in: `${CHECKS}.has`,
}
/** On numbers that came as text, these join or sort by letter. */
const NUMERIC_OPERATORS: Record<string, string> = {
  '+': `${CHECKS}.add`,
  '<': `${CHECKS}.less`,
  '>': `${CHECKS}.more`,
  '<=': `${CHECKS}.atMost`,
  '>=': `${CHECKS}.atLeast`,
}
/** These take a masked value for NaN, so a filter would choose no row. */
const CALCULATES = /^([<>]=?|[-*/%])$/
/** Source text that may do more than read a value, or that has more than one line. */
const MAY_ACT = /[(=`\n]|\+\+|--|\b(await|yield|delete|new)\b/
/** Any decimal with fewer digits fits a double. */
const LONG_DECIMAL = /^(?=[\d.]{17})\d+\.\d+$/

/** Takes JavaScript. Every line keeps its number. */
export function instrument(code: string, hasMasks: boolean): Prepared {
  const root = parse(code, { ecmaVersion: 'latest', preserveParens: true })
  const isNumber = findNumbers(root)
  /** Beside such an operand, a text is compared as a number. */
  const isNumeric = (node: AnyNode): boolean => isNumber(node) || isLength(node)
  const pieces = code.split('')
  let sites = 0
  const wrap = ({ start, end }: AnyNode, before: string, after: string): void => {
    pieces[start] = ` ${before}${pieces[start]}`
    pieces[end - 1] += after
  }

  function check(node: BinaryExpression): void {
    const { left, right, operator } = node
    if (isNumber(right) && isNumber(left)) return
    if (hasMasks && CALCULATES.test(operator))
      for (const operand of [left, right]) if (!isNumeric(operand)) wrap(operand, `${CHECKS}.unmasked(`, ')')
    const isPlain = operator === '+' ? isOwnText : isNumeric
    const checker = OPERATORS[operator] ?? ([left, right].some(isPlain) ? undefined : NUMERIC_OPERATORS[operator])
    if (!checker || isNeverData(left) || isNeverData(right)) return
    for (let at = left.end; at < right.start; at++) if (pieces[at] !== '\n') pieces[at] = ''
    pieces[left.end - 1] += ','
    wrap(node, `${checker}(`, `, ${sites++})`)
  }

  // The walk visits a node after its parts, so the outer wrapping goes outside.
  simple(root, {
    BinaryExpression: check,
    AssignmentExpression({ left, right, operator }) {
      if (operator !== '+=' || isOwnText(right) || (isNumber(right) && isNumber(left))) return
      const target = code.slice(left.start, left.end)
      wrap(right, `${CHECKS}.addend(${MAY_ACT.test(target) ? 0 : target}, `, `, ${sites++})`)
    },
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

/** To add such an operand is meant to make text. */
const isOwnText = (node: AnyNode): boolean =>
  node.type === 'TemplateLiteral' ||
  (node.type === 'Literal' && typeof node.value === 'string') ||
  (node.type === 'BinaryExpression' && node.operator === '+' && (isOwnText(node.right) || isOwnText(node.left)))

const isLength = (node: AnyNode): boolean =>
  node.type === 'MemberExpression' && node.property.type === 'Identifier' && node.property.name === 'length'
