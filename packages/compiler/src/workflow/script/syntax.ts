import type { Node } from '@babel/types'
import type { Position } from '../../problems/problem.js'

const TYPE_KEYS = /^(typeAnnotation|typeParameters|typeArguments|returnType|implements|\w*[cC]omments)$/
const NO_CODE = /^(TSInterfaceDeclaration|TSTypeAliasDeclaration|ImportDeclaration)$/

export const positionOf = ({ loc }: Node): Position => ({
  line: loc?.start.line ?? 1,
  column: (loc?.start.column ?? 0) + 1,
})

/** Without `as`, `satisfies` and `!`. */
export const unwrapped = (node: Node): Node =>
  node.type === 'TSAsExpression' || node.type === 'TSSatisfiesExpression' || node.type === 'TSNonNullExpression'
    ? unwrapped(node.expression)
    : node

/** Every node that runs. Types, and the names of properties, are left out. */
export function listNodes(root: Node): Node[] {
  const nodes = [root]
  for (const node of nodes) {
    if (NO_CODE.test(node.type)) continue
    for (const [key, value] of Object.entries(node)) {
      const isName = (key === 'key' || key === 'property') && !Reflect.get(node, 'computed')
      if (isName || TYPE_KEYS.test(key)) continue
      for (const child of [value].flat()) if (typeof child?.type === 'string') nodes.push(child)
    }
  }
  return nodes
}

/** The name that a key or a member has, unless it is computed. */
function nameIn(key: Node, isComputed: boolean): string | undefined {
  if (key.type === 'Identifier') return isComputed ? undefined : key.name
  const value =
    key.type === 'TemplateLiteral' && key.expressions.length === 0
      ? key.quasis[0]?.value.cooked
      : Reflect.get(key, 'value')
  return typeof value === 'string' || typeof value === 'number' ? String(value) : undefined
}

type Keys = (string | number)[]

/** The value of plain data, read and not run. `visit` is told where each part lies, and whether it is plain. */
export function dataOf(wrapped: Node, keys: Keys, visit: (keys: Keys, node: Node, isPlain: boolean) => void): unknown {
  const node = unwrapped(wrapped)
  const value = plainValue(node, (inner, key) => dataOf(inner, key === undefined ? keys : [...keys, key], visit))
  visit(keys, node, value !== undefined)
  return value ?? null
}

function plainValue(node: Node, inner: (node: Node, key?: string | number) => unknown): unknown {
  switch (node.type) {
    case 'StringLiteral':
    case 'NumericLiteral':
    case 'BooleanLiteral':
      return node.value
    case 'NullLiteral':
      return null
    case 'TemplateLiteral':
      return nameIn(node, true)
    case 'UnaryExpression':
      return node.operator === '-' && node.argument.type === 'NumericLiteral' ? -node.argument.value : undefined
    case 'BinaryExpression': {
      const sides = node.operator === '+' ? [inner(node.left), inner(node.right)] : [undefined]
      return sides.every((side) => typeof side === 'string') ? sides.join('') : undefined
    }
    case 'ArrayExpression':
      return node.elements.map((item, at) => item && inner(item, at))
    case 'ObjectExpression': {
      const entries = node.properties.map((field) => {
        const name = field.type === 'ObjectProperty' ? nameIn(field.key, field.computed) : undefined
        return name !== undefined && field.type === 'ObjectProperty'
          ? ([name, inner(field.value, name)] as const)
          : undefined
      })
      return entries.every((entry) => entry !== undefined) ? Object.fromEntries(entries) : undefined
    }
    default:
      return undefined
  }
}
