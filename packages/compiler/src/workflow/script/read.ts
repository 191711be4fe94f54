// A saved script. The build reads it and never runs it.

import path from 'node:path'
import { parse } from '@babel/parser'
import type { Node, Program } from '@babel/types'
import { declareInputs, findScriptUses, type Workflow } from '@x-cli/ir'
import { didYouMean } from '@x-cli/util'
import { SourceNode } from '../../authored/node.js'
import { rootOf } from '../../load/doc-node.js'
import type { Position, Reporter, SourceFile } from '../../problems/problem.js'
import type { Draft } from '../draft.js'
import { readInputs } from '../read.js'
import { dataOf, listNodes, positionOf, unwrapped } from './syntax.js'

const SETTINGS = ['description', 'inputs']

type Report = (code: string, message: string, position: Position) => void

export function readScript(source: SourceFile, apis: string[], reporter: Reporter): Draft[] {
  const { file, text } = source
  const report: Report = (code, message, position) => reporter.error(code, message, { file, pointer: [], position })
  const program = parsed(text, report)
  if (!program) return []
  if (!checkDefaultExport(program, report)) return []
  refuseImports(listNodes(program), report)
  const root = settingsOf(program, source, reporter)
  const nameNode = root.get('name')
  const workflow: Workflow = {
    kind: 'workflow',
    id: nameNode.text() ?? '',
    tool_name: '',
    description: root.get('description').text() ?? null,
    ...declareInputs(readInputs(root.get('inputs'))),
    output: null,
    effect: 'write',
    steps: [],
    script: { code: text.replace(/\r\n/g, '\n'), calls: [] },
  }
  return [{ workflow, nameNode, steps: [], script: { ...findScriptUses(text, apis), report } }]
}

function parsed(text: string, report: Report): Program | undefined {
  try {
    return parse(text, { sourceType: 'module', plugins: ['typescript'] }).program
  } catch (error) {
    const { message, loc = { line: 1, column: 0 } } = error as Error & { loc?: Position }
    report('syntax', message.replace(/\.? \(\d+:\d+\)$/, '.'), { line: loc.line, column: loc.column + 1 })
    return undefined
  }
}

/** What a program's top level declares, exported or not. */
function declarationsIn(statements: Node[]): [name: string, value: Node][] {
  return statements.flatMap((node): [string, Node][] => {
    if (node.type === 'ExportNamedDeclaration') return node.declaration ? declarationsIn([node.declaration]) : []
    if (node.type === 'FunctionDeclaration') return node.id ? [[node.id.name, node]] : []
    if (node.type !== 'VariableDeclaration') return []
    return node.declarations.flatMap(({ id, init }): [string, Node][] =>
      id.type === 'Identifier' && init ? [[id.name, init]] : [],
    )
  })
}

function checkDefaultExport(program: Program, report: Report): boolean {
  const exported = program.body.find((node) => node.type === 'ExportDefaultDeclaration')
  const given = exported && unwrapped(exported.declaration)
  const named = given?.type === 'Identifier' && new Map(declarationsIn(program.body)).get(given.name)
  const main = named ? unwrapped(named) : given
  if (main && /^(Arrow)?Function(Expression|Declaration)$/.test(main.type)) return true
  const message = 'A saved script needs a function as its default export: export default async (api, inputs) => { … }'
  report('invalid-script', message, positionOf(exported ?? program))
  return false
}

function refuseImports(nodes: Node[], report: Report): void {
  const used = new Set(nodes.flatMap((node) => (node.type === 'Identifier' ? node.name : [])))
  const importsValues = (node: Node): boolean => {
    if (node.type === 'ImportDeclaration')
      return (
        node.importKind !== 'type' &&
        (node.specifiers.length === 0 || node.specifiers.some(({ local }) => used.has(local.name)))
      )
    if (node.type === 'CallExpression')
      return node.callee.type === 'Import' || (node.callee.type === 'Identifier' && node.callee.name === 'require')
    return (
      node.type.startsWith('Export') &&
      Boolean(Reflect.get(node, 'source')) &&
      Reflect.get(node, 'exportKind') !== 'type'
    )
  }
  for (const node of nodes.filter(importsValues))
    report('invalid-script', 'A saved script runs in a sandbox, and can import only types.', positionOf(node))
}

/** Its exports as a workflow file would have them, with problems placed in the script. */
function settingsOf(program: Program, source: SourceFile, reporter: Reporter): SourceNode {
  const { file } = source
  const positions = new Map<string, Position>()
  const data: Record<string, unknown> = { name: path.parse(file).name }
  const exports = declarationsIn(program.body.filter(({ type }) => type === 'ExportNamedDeclaration'))
  for (const [name, value] of exports) {
    const where = { file, pointer: [], position: positionOf(value) }
    const advice = didYouMean(name, SETTINGS)
    if (!SETTINGS.includes(name)) {
      if (advice) reporter.error('unknown-key', `Nothing reads the export "${name}".${advice}`, where)
      continue
    }
    data[name] = dataOf(value, [name], (keys, node, isPlain) => {
      const position = positionOf(node)
      positions.set(keys.join('/'), position)
      if (!isPlain)
        reporter.error(
          'invalid-value',
          `Write "${name}" out as plain data: the build reads it without running the script.`,
          { ...where, position },
        )
    })
  }
  const placed =
    (severity: keyof Reporter): Reporter['error'] =>
    (code, message, { pointer = [] } = { file, pointer: [] }) => {
      const known = pointer.map((_, at) => positions.get(pointer.slice(0, at + 1).join('/'))).findLast(Boolean)
      reporter[severity](code, message, { file, pointer, position: known ?? { line: 1, column: 1 } })
    }
  return new SourceNode(rootOf({ ...source, data }), { error: placed('error'), warn: placed('warn') })
}
