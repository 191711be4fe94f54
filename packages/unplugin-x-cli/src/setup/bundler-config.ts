// Adds the plugin to a bundler's config by inserting text, so that the rest of the file keeps every character.
import type { Node, ObjectExpression, Statement } from '@babel/types'
import { isNamed, statementsOf } from './syntax.js'

interface Insertion {
  at: number
  text: string
}

/** Undefined where the config is built in a way that cannot be followed. */
export function withPlugin(source: string, entry: string, list = 'plugins'): string | undefined {
  const body = statementsOf(source)
  const config = configObject(body.map(exportedBy).find(Boolean), body)
  const call = config && pluginInsertion(config, source, list)
  return call && withImport(source, body, 'xCli', entry, [call])
}

/** Wraps what a config exports in `withXCli`. Undefined where it exports nothing. */
export function withWrapper(source: string, entry: string): string | undefined {
  const body = statementsOf(source)
  const exported = body.map(exportedBy).find(Boolean)
  if (!exported) return undefined
  const call = [
    { at: exported.start ?? 0, text: 'withXCli(' },
    { at: exported.end ?? 0, text: ')' },
  ]
  return withImport(source, body, '{ withXCli }', entry, call)
}

function withImport(source: string, body: Statement[], binding: string, entry: string, uses: Insertion[]): string {
  const eol = source.includes('\r\n') ? '\r\n' : '\n'
  const isModule = body.some(({ type }) => type === 'ExportDefaultDeclaration')
  const quote = source.split('"').length > source.split("'").length ? '"' : "'"
  const specifier = `${quote}${entry}${quote}`
  const semicolon = /;\r?$/m.test(source) ? ';' : ''
  const line =
    (isModule ? `import ${binding} from ${specifier}` : `const ${binding} = require(${specifier})`) + semicolon
  const lastImport = body.findLast(({ type }) => type === 'ImportDeclaration')
  const first = body[0]
  const top = lastImport
    ? { at: endOfLine(source, lastImport.end ?? 0), text: eol + line }
    : {
        at: first?.leadingComments?.findLast(({ value }) => value.includes('@type'))?.start ?? first?.start ?? 0,
        text: line + eol + eol,
      }
  const insertions = [top, ...uses.map(({ at, text }) => ({ at, text: text.replace('\n', eol) }))].sort(
    (one, other) => other.at - one.at,
  )
  return insertions.reduce((text, { at, text: added }) => text.slice(0, at) + added + text.slice(at), source)
}

const endOfLine = (source: string, from: number): number =>
  from + (/^[ \t]*(\/\/.*)?/.exec(source.slice(from))?.[0].length ?? 0)

function exportedBy(statement: Statement): Node | undefined {
  if (statement.type === 'ExportDefaultDeclaration') return statement.declaration
  if (statement.type !== 'ExpressionStatement' || statement.expression.type !== 'AssignmentExpression') return undefined
  const { left, right } = statement.expression
  return left.type === 'MemberExpression' && isNamed(left.object, 'module') && isNamed(left.property, 'exports')
    ? right
    : undefined
}

function configObject(node: Node | null | undefined, scope: Statement[]): ObjectExpression | undefined {
  switch (node?.type) {
    case 'ObjectExpression':
      return node
    case 'CallExpression':
      return isNamed(node.callee, 'defineConfig') ? configObject(node.arguments[0], scope) : undefined
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
      return configObject(node.expression, scope)
    case 'ArrayExpression':
      return configObject(node.elements[0], scope)
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
    case 'FunctionDeclaration':
      return configObject(node.body, scope)
    case 'BlockStatement':
      return configObject(node.body.find((statement) => statement.type === 'ReturnStatement')?.argument, [
        ...node.body,
        ...scope,
      ])
    case 'Identifier': {
      const declared = scope.flatMap((statement) =>
        statement.type === 'VariableDeclaration' ? statement.declarations : [],
      )
      const init = declared.find(({ id }) => isNamed(id, node.name))?.init
      return init?.type === 'Identifier' ? undefined : configObject(init, [])
    }
    default:
      return undefined
  }
}

function pluginInsertion(config: ObjectExpression, source: string, key: string): Insertion | undefined {
  const plugins = config.properties.find((property) => property.type === 'ObjectProperty' && isNamed(property.key, key))
  // A spread may bring plugins of its own, which ours would replace or be replaced by.
  if (config.properties.some(({ type, start }) => type === 'SpreadElement' && (start ?? 0) > (plugins?.start ?? -1)))
    return undefined
  if (plugins?.type !== 'ObjectProperty') return asFirstItem(config, config.properties[0], `${key}: [xCli()]`, source)
  const list = plugins.value
  return list.type === 'ArrayExpression' ? asFirstItem(list, list.elements[0], 'xCli()', source) : undefined
}

function asFirstItem(list: Node, first: Node | null | undefined, item: string, source: string): Insertion {
  const inside = (list.start ?? 0) + 1
  if (!first) return { at: inside, text: item }
  const indent = /\n([ \t]*)$/.exec(source.slice(inside, first.start ?? 0))?.[1]
  return indent === undefined
    ? { at: first.start ?? 0, text: `${item}, ` }
    : { at: endOfLine(source, inside), text: `\n${indent}${item},` }
}
