// Lists the field names and the texts that a script writes out. Only those are checked: a computed one may be data.

import type { FieldUse } from '@x-cli/runtime'
import type { AnyNode, Literal, MemberExpression, ObjectExpression } from 'acorn'
import { fullAncestor } from 'acorn-walk'
import type { Outline } from './messages.js'

/** The language itself looks for these in any object: `await`, `JSON.stringify` and property descriptors do. */
const PROBED_NAMES = /^(then|toJSON|get|set|writable|enumerable|configurable|\d*)$/
const DEFINES_PROPERTIES = /defineProp|Object\.create/
const TAKES_A_TEST = /^(filter|some|every|find\w*)$/

export const isText = (node: AnyNode): node is Literal & { value: string } =>
  node.type === 'Literal' && typeof node.value === 'string'

/** The variable of which `{ ...row, extra }` is a copy. */
export function findCopied({ properties }: ObjectExpression): string | undefined {
  const [spread, other] = properties.filter((each) => each.type === 'SpreadElement')
  return spread?.argument.type === 'Identifier' && !other ? spread.argument.name : undefined
}

export function readOutline(root: AnyNode, code: string): Outline {
  const uses = new Map<string, FieldUse>()
  const [texts, ownObjects] = [new Set<string>(), new Set<string>()]
  const added: [object: string, name: string][] = []
  const readSource = ({ start, end }: AnyNode): string => code.slice(start, end)

  function addUse(name: string, holder: string, fallbacks: string[]): void {
    const use = uses.get(name) ?? { name, holders: [], fallbacks }
    use.holders.push(holder)
    // One read with no fallback is enough to go wrong.
    if (fallbacks.length === 0) use.fallbacks = []
    uses.set(name, use)
  }

  /** In `row.a ?? row.b ?? row`, those of `row.a` are `b` and the empty name. */
  function listFallbacks(member: MemberExpression, ancestors: AnyNode[]): string[] {
    const object = readSource(member.object)
    const isTest = isInTest(ancestors)
    return listLaterOperands(ancestors).flatMap(({ operator, right }) => {
      const source = readSource(right)
      if (source === object) return ['']
      // In a test, `row.a || row.b` asks two questions, and both matter.
      if (!source.startsWith(object) || (operator === '||' && isTest)) return []
      return /^\??\.([\p{ID_Continue}$]+)/u.exec(source.slice(object.length))?.[1] ?? []
    })
  }

  fullAncestor(root, (node, _, ancestors) => {
    const parent = ancestors.at(-2) as AnyNode
    if (isText(node)) texts.add(node.value)
    else if (node.type === 'VariableDeclarator') {
      const isOwn = node.init?.type === 'ObjectExpression' && !findCopied(node.init)
      if (isOwn) ownObjects.add(readSource(node.id))
    } else if (node.type === 'ObjectPattern') {
      for (const field of node.properties)
        if (field.type === 'Property') addUse(readKey(field.key, field.computed), '', [])
    } else if (node.type === 'ObjectExpression' && findCopied(node)) {
      for (const field of node.properties) {
        const name = field.type === 'Property' ? readKey(field.key, field.computed) : ''
        if (!readSource(field).includes(`.${name}`)) added.push(['', name])
      }
    } else if (node.type === 'MemberExpression') {
      if (isAssigned(node, parent)) added.push([readSource(node.object), readName(node)])
      else if (!(parent.type === 'CallExpression' && parent.callee === node))
        addUse(readName(node), readName(node.object), listFallbacks(node, ancestors))
    }
  })

  // A script may read a field before it adds it to a record, as in `row.children ??= []`.
  for (const [object, name] of added) if (name !== 'length' && !ownObjects.has(object)) uses.delete(name)
  if (DEFINES_PROPERTIES.test(code)) uses.delete('value')
  return { uses: [...uses.values()].filter(({ name }) => !PROBED_NAMES.test(name)), texts: [...texts] }
}

/** Empty for a computed key. */
const readKey = (key: AnyNode, isComputed: boolean): string =>
  isText(key) ? key.value : key.type === 'Identifier' && !isComputed ? key.name : ''

const readName = (node: AnyNode): string =>
  node.type === 'MemberExpression' ? readKey(node.property, node.computed) : readKey(node, false)

const isAssigned = (node: AnyNode, parent: AnyNode): boolean =>
  parent.type === 'UpdateExpression' || (parent.type === 'AssignmentExpression' && parent.left === node)

/** The index of the nearest ancestor that is more than a step in a chain of fields and fallbacks. */
const findChainEnd = (ancestors: AnyNode[]): number =>
  ancestors.findLastIndex(({ type }) => !/^(Member|Chain|Logical|Parenthesized)Expression$/.test(type))

const listLaterOperands = (ancestors: AnyNode[]): { operator: string; right: AnyNode }[] =>
  ancestors
    .slice(findChainEnd(ancestors) + 1)
    .filter((node) => node.type === 'LogicalExpression')
    .filter(({ operator, left }) => operator !== '&&' && ancestors.includes(left))

function isInTest(ancestors: AnyNode[]): boolean {
  const at = findChainEnd(ancestors)
  const [call, user, chain] = [ancestors[at - 1], ancestors[at] as AnyNode, ancestors[at + 1]]
  if (user.type === 'ArrowFunctionExpression')
    return call?.type === 'CallExpression' && TAKES_A_TEST.test(readName(call.callee))
  return user.type === 'UnaryExpression' || ('test' in user && user.test === chain)
}
