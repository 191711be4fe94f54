// What a saved script can be seen to call.

import type { Node } from '@babel/types'
import type { Position } from '../../problems/problem.js'
import type { ScriptUse } from '../draft.js'
import { nameIn, positionOf, unwrapped } from './syntax.js'

const HELPERS = ['search', 'describe']
const FORMS = ['all', 'each', 'reply']

export interface Uses {
  uses: ScriptUse[]
  /** False where `api` is passed on or indexed by a variable, so that it may call anything. */
  isComplete: boolean
}

/** `parameter` is the first one of the script's function. `apis` are the names that hold an API's operations. */
export function findUses(parents: Map<Node, Node>, parameter: Node | undefined, apis: string[]): Uses {
  const found: Uses = { uses: [], isComplete: true }
  const names = ['api', parameter?.type === 'Identifier' ? parameter.name : 'api']

  /** The member of a value that is read, if it has a plain name. */
  function memberOf(node: Node): { name: string; node: Node; position: Position } | undefined {
    const parent = parents.get(node) as Node
    if (parent.type.startsWith('TS') && unwrapped(parent) === unwrapped(node)) return memberOf(parent)
    if ((parent.type !== 'MemberExpression' && parent.type !== 'OptionalMemberExpression') || parent.object !== node)
      return undefined
    const name = nameIn(parent.property, parent.computed)
    return name === undefined ? undefined : { name, node: parent, position: positionOf(parent.property) }
  }

  function addUse(api: Node): void {
    const first = memberOf(api)
    const member = first && apis.includes(first.name) ? memberOf(first.node) : first
    if (!first || !member) return void Object.assign(found, { isComplete: false })
    if (HELPERS.includes(first.name)) return
    const form = memberOf(member.node)
    const callee = form && FORMS.includes(form.name) ? form.node : member.node
    const call = parents.get(callee) as Node
    const isCall = (call.type === 'CallExpression' || call.type === 'OptionalCallExpression') && call.callee === callee
    const name = member === first ? first.name : `${first.name}.${member.name}`
    found.uses.push({ name, position: member.position, isCall, args: isCall ? keysOf(call.arguments[0]) : [] })
  }

  for (const [node, parent] of parents) {
    const isDeclared = 'params' in parent && (parent.params as Node[]).includes(node)
    if (node.type === 'Identifier' && names.includes(node.name) && !isDeclared) addUse(node)
  }
  if (parameter?.type !== 'ObjectPattern')
    return parameter && parameter.type !== 'Identifier' ? { ...found, isComplete: false } : found
  const taken = keysOf(parameter).filter(({ name }) => !HELPERS.includes(name) && !apis.includes(name))
  return {
    uses: [...found.uses, ...taken.map((key) => ({ ...key, isCall: true, args: [] }))],
    isComplete: found.isComplete && taken.length === parameter.properties.length,
  }
}

function keysOf(given: Node | undefined): ScriptUse['args'] {
  const node = given && unwrapped(given)
  if (node?.type !== 'ObjectExpression' && node?.type !== 'ObjectPattern') return []
  return node.properties.flatMap((field) => {
    const name = field.type === 'ObjectProperty' ? nameIn(field.key, field.computed) : undefined
    return name === undefined ? [] : [{ name, position: positionOf(field) }]
  })
}
