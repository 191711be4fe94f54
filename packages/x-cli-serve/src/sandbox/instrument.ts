// Routes a script's comparisons through the sandbox's checks, and lists the names and texts that it writes out.

import { type AnyNode, type BinaryExpression, type Literal, parse } from 'acorn'
import { fullAncestor } from 'acorn-walk'
import { CHECKS, type Outline } from './messages.js'

const OPERATORS: Record<string, string> = {
  '===': `${CHECKS}.same`,
  '!==': `!${CHECKS}.same`,
  '==': `${CHECKS}.alike`,
  '!=': `!${CHECKS}.alike`,
  in: `${CHECKS}.has`,
}
/** The language itself looks for these in any object: `await`, `JSON.stringify` and property descriptors do. */
const PROBED_NAMES = /^(then|toJSON|get|set|writable|enumerable|configurable|\d+)$/
const DEFINES_PROPERTIES = /defineProp|Object\.create/
/** Any decimal with fewer digits fits a double. */
const LONG_DECIMAL = /^(?=[\d.]{17})\d+\.\d+$/

/** Takes JavaScript. Every line keeps its number. */
export function instrument(code: string): { code: string; outline: Outline } {
  const pieces = code.split('')
  const [read, texts, ownObjects] = [new Set<string>(), new Set<string>(), new Set<string>()]
  const assigned: [object: string, name: string][] = []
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

  const root = parse(code, { ecmaVersion: 'latest', preserveParens: true, checkPrivateFields: false })
  fullAncestor(root, (node, _, ancestors) => {
    const parent = ancestors.at(-2) as AnyNode
    if (node.type === 'BinaryExpression') compare(node)
    else if (isText(node)) texts.add(node.value)
    else if (node.type === 'Literal' && LONG_DECIMAL.test(node.raw ?? '')) wrap(node, `${CHECKS}.decimal('`, "')")
    else if (node.type === 'SwitchStatement') {
      const cases = node.cases.flatMap(({ test }) => (test && isText(test) ? [test.value] : []))
      wrap(node.discriminant, `${CHECKS}.choose(${JSON.stringify(cases)}, (`, `), ${sites++})`)
    } else if (node.type === 'VariableDeclarator') {
      if (node.id.type === 'Identifier' && node.init?.type === 'ObjectExpression') ownObjects.add(node.id.name)
    } else if (node.type === 'ObjectPattern') {
      for (const field of node.properties) if (field.type === 'Property') read.add(readKey(field.key, field.computed))
    } else if (node.type === 'MemberExpression') {
      const name = readKey(node.property, node.computed)
      if (isAssigned(node, parent)) assigned.push([code.slice(node.object.start, node.object.end), name])
      else if (!(parent.type === 'CallExpression' && parent.callee === node)) read.add(name)
    }
  })

  // A script may read a field before it adds it to a record, as in `row.children ??= []`.
  for (const [object, name] of assigned) if (name !== 'length' && !ownObjects.has(object)) read.delete(name)
  if (DEFINES_PROPERTIES.test(code)) read.delete('value')
  const names = [...read].filter((name) => name && !PROBED_NAMES.test(name))
  return { code: pieces.join(''), outline: { names, texts: [...texts] } }
}

const isText = (node: AnyNode): node is Literal & { value: string } =>
  node.type === 'Literal' && typeof node.value === 'string'

/** Empty for a computed key, which may be data. */
const readKey = (key: AnyNode, isComputed: boolean): string =>
  isText(key) ? key.value : key.type === 'Identifier' && !isComputed ? key.name : ''

const isAssigned = (node: AnyNode, parent: AnyNode): boolean =>
  parent.type === 'UpdateExpression' || (parent.type === 'AssignmentExpression' && parent.left === node)

/** A comparison with such an operand needs no check, and stays as fast as it is. */
function isNeverData(node: AnyNode): boolean {
  if (node.type === 'Literal') return node.raw === 'null' || typeof node.value === 'boolean'
  if (node.type === 'Identifier') return node.name === 'undefined'
  if (node.type === 'BinaryExpression') return node.operator === '%'
  return node.type === 'PrivateIdentifier' || (node.type === 'UnaryExpression' && node.operator === 'typeof')
}
