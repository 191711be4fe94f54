// Finds the expressions that can only be numbers, such as a loop's counter. A check would take most of their time.

import type { AnyNode } from 'acorn'
import { simple } from 'acorn-walk'

const GIVES_NUMBER = /^([-*/%&|^]|\*\*|<<|>>>?)=?$/

/** It goes by name, so a variable counts only if every variable of that name is given nothing but numbers. */
export function findNumbers(root: AnyNode): (node: AnyNode) => boolean {
  const targets: (AnyNode & { name: string })[] = []
  /** Nothing for a parameter, a loop's item or a part of a pattern. */
  const values = new Map<AnyNode, AnyNode | null | undefined>()
  function addTarget(node: AnyNode): void {
    if (node.type === 'ParenthesizedExpression') addTarget(node.expression)
    else if (node.type === 'Identifier') targets.push(node)
  }
  simple(root, {
    Pattern: addTarget,
    ForInStatement: ({ left }) => addTarget(left),
    ForOfStatement: ({ left }) => addTarget(left),
    VariableDeclarator: ({ id, init }) => values.set(id, init),
    AssignmentExpression: (node) => values.set(node.left, node),
  })
  const names = new Set(targets.map(({ name }) => name))

  function isNumber(node: AnyNode | null | undefined): boolean {
    if (node?.type === 'Literal') return typeof node.value === 'number'
    if (node?.type === 'Identifier') return names.has(node.name)
    if (node?.type === 'ParenthesizedExpression') return isNumber(node.expression)
    if (node?.type === 'UnaryExpression') return /^[-+~]$/.test(node.operator)
    if (node?.type !== 'BinaryExpression' && node?.type !== 'AssignmentExpression') return false
    const { operator, left, right } = node
    if (operator === '=') return isNumber(right)
    return GIVES_NUMBER.test(operator) || (/^\+=?$/.test(operator) && isNumber(right) && isNumber(left))
  }

  for (let size = -1; size !== names.size; ) {
    size = names.size
    for (const target of targets) if (!isNumber(values.get(target))) names.delete(target.name)
  }
  return isNumber
}
