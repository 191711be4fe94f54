// Reads a user's script, so as to edit it or to copy parts of it as they were written.

import { parse } from '@babel/parser'
import type { CallExpression, Node, Statement } from '@babel/types'
import { ifPossible } from '@x-cli/util'

/** Empty where the script cannot be parsed. */
export const statementsOf = (source: string): Statement[] =>
  ifPossible(() => parse(source, { sourceType: 'unambiguous', plugins: ['typescript', 'decorators-legacy'] }))?.program
    .body ?? []

export const isNamed = (node: Node, name: string): boolean =>
  (node.type === 'Identifier' && node.name === name) || (node.type === 'StringLiteral' && node.value === name)

export const textOf = ({ start, end }: Node, source: string): string => source.slice(start ?? 0, end ?? 0)

/** The nodes and all within them, outermost first, but for the names of properties. */
export function descendants(nodes: Node[]): Node[] {
  return nodes.flatMap((node) => {
    const isName = (key: string): boolean => ['key', 'property'].includes(key) && !Reflect.get(node, 'computed')
    const children = Object.entries(node).flatMap(([key, value]) => (isName(key) ? [] : value))
    return [node, ...descendants(children.filter((child) => typeof child?.type === 'string'))]
  })
}

export const callsOf = (body: Node[], ...methods: string[]): CallExpression[] =>
  descendants(body)
    .filter((node) => node.type === 'CallExpression')
    .filter(
      ({ callee }) => callee.type === 'MemberExpression' && methods.some((name) => isNamed(callee.property, name)),
    )

/** The arguments of the first call of the function `name`. */
export const findArguments = (body: Node[], name: string): Node[] =>
  descendants(body).find((node): node is CallExpression => node.type === 'CallExpression' && isNamed(node.callee, name))
    ?.arguments ?? []

/** The imports and the variables that `used` needs, in the source's order, but for the names that are `given`. */
export function dependenciesOf(
  used: Node[],
  body: Statement[],
  source: string,
  given: string[],
): Record<'imports' | 'variables', string[]> {
  const namesIn = (nodes: Node[]): string[] =>
    descendants(nodes).flatMap((node) => (node.type === 'Identifier' && !given.includes(node.name) ? node.name : []))
  const names = new Set(namesIn(used))
  const declarators = descendants(body).filter((node) => node.type === 'VariableDeclarator')
  const needed = new Set<Node>()
  for (const name of names) {
    const declarator = declarators.find(({ id }) => namesIn([id]).includes(name))
    if (!declarator) continue
    needed.add(declarator)
    for (const more of namesIn([declarator])) names.add(more)
  }
  const imports = body
    .filter((statement) => statement.type === 'ImportDeclaration')
    .flatMap(({ specifiers, source: from }) =>
      specifiers
        .filter(({ local }) => names.has(local.name))
        .map((specifier) => {
          const text = textOf(specifier, source)
          return `import ${specifier.type === 'ImportSpecifier' ? `{ ${text} }` : text} from ${textOf(from, source)}`
        }),
    )
  const variables = declarators.filter((node) => needed.has(node)).map((node) => `const ${textOf(node, source)}`)
  return { imports, variables }
}
