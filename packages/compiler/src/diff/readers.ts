// Who reads which fields of replies: rules, relates, workflows and scripts.
import type { Ir, Reference, Step, Tool, Workflow } from '@x-cli/ir'
import {
  ANY_DEPTH,
  conditionReferences,
  everyTool,
  findRole,
  findScriptUses,
  listScriptWords,
  parsePointer,
  reachedTools,
  splitRulePath,
  targetOf,
  toolById,
  toolsCalledIn,
} from '@x-cli/ir'
import { isRecord, own } from '@x-cli/util'

const BODY_REFERENCE = /\$response\.body(?:#(\/[^\s"\\)}=!<>?]*)|([.[][^\s"\\)}=!<>?]*))/g

export interface Reading {
  /** How a message names who reads. */
  reader: string
  /** The tools whose replies are read. */
  tools: Tool[]
  /** In a mask's syntax. Where only a field's name is known, it may lie at any depth. */
  paths: string[][]
}

export interface NamedScript {
  reader: string
  code: string
}

const listScripts = (ir: Ir): NamedScript[] =>
  ir.workflows.flatMap(({ id, script }) => (script ? { reader: `the saved script ${id}`, code: script.code } : []))

/** `others` are the scripts that the owner keeps outside the skill. */
export const listReadings = (ir: Ir, others: NamedScript[]): Reading[] => [
  ...everyTool(ir).flatMap((tool) => [...readRules(tool, ir), readRelates(tool, ir)]),
  ...ir.workflows.flatMap((workflow) => readWorkflow(workflow, ir)),
  ...[...listScripts(ir), ...others].map((script) => readScript(script, ir)),
]

const atAnyDepth = (names: string[]): string[][] => [...new Set(names)].map((name) => [ANY_DEPTH, name])
const splitPath = (dotted: string): string[] => splitRulePath(dotted.replace(/\[\d+\]/g, ''))
const splitWords = (text: string): string[] => text.match(/[\p{L}\p{N}_$@-]+/gu) ?? []

/** What a value holds is not known before the script runs, so each of its words may name a field. */
function readScript({ reader, code }: NamedScript, ir: Ir): Reading {
  const apis = Object.keys(ir.apis ?? {})
  const called = findScriptUses(code, apis).isComplete ? toolsCalledIn(code, everyTool(ir), apis) : everyTool(ir)
  const tools = [...called, ...called.flatMap((tool) => reachedTools(ir, tool))]
  return { reader, tools, paths: atAnyDepth(listScriptWords(code).flatMap((word) => [word, ...splitWords(word)])) }
}

/** At any depth, so that a new place for a reference needs no line here. */
function findReferences(value: unknown): Reference[] {
  if (isRecord(value) && typeof value.text === 'string' && Array.isArray(value.path)) return [value as never]
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(findReferences) : []
}

const findBodyPath = ([root, part, ...keys]: string[]): string[][] =>
  root === 'response' && part === 'body' ? [keys] : []

function readRules(tool: Tool, ir: Ir): Reading[] {
  const { mask = [], paging, available_when = [], origins = [] } = tool.rules ?? {}
  const references = findReferences(tool.rules).map(({ path }) => path)
  // A pattern's `select` drops a field that the reply lacks, so it is read as it was written.
  const selected = origins.flatMap(({ rule, value }) => (rule === 'select' ? (value as string[]) : []))
  const { items, next, total, more } = paging || {}
  const dotted = [...selected, items, next, total, more].filter((path) => typeof path === 'string')
  return [
    {
      reader: 'a rule',
      tools: [tool],
      paths: [...mask, ...dotted.map(splitPath), ...references.flatMap(findBodyPath)],
    },
    ...available_when.flatMap(({ read, condition }) => {
      const source = toolById(ir, read)
      if (!source) return []
      const { wrapper = [] } = findRole(ir, source) ?? {}
      const paths = conditionReferences(condition).map(({ path }) => [...wrapper, ...path.slice(1)])
      return { reader: `a rule of ${tool.tool_name}`, tools: [source], paths }
    }),
  ]
}

/** A relate keeps its expressions as text. */
function readRelates(tool: Tool, ir: Ir): Reading {
  const expressions = JSON.stringify(own(ir.relates, tool.id)?.map(({ when, args }) => [when, args]) ?? [])
  const paths = [...expressions.matchAll(BODY_REFERENCE)].map(([, pointer, dotted = '']) =>
    pointer ? parsePointer(pointer) : splitPath(dotted),
  )
  return { reader: 'a relate', tools: [tool], paths }
}

function readWorkflow(workflow: Workflow, ir: Ir): Reading[] {
  const reader = `the workflow ${workflow.id}`
  const byName = (names: string[]): Reading => ({ reader, tools: reachedTools(ir, workflow), paths: atAnyDepth(names) })

  function follow(path: string[], within: Step | undefined): Reading[] {
    const [root, ...rest] = path
    const items = within?.for_each?.items
    if (root === 'input') return []
    if (root === 'item')
      return items && 'ref' in items ? follow([...items.ref.path, ...rest], undefined) : [byName(rest)]
    const step = root === 'steps' ? workflow.steps.find(({ name }) => name === rest[0]) : within
    const member = root === 'steps' ? rest.slice(1) : path
    const target = step && targetOf(step, ir)
    if (member[0] === 'request') return []
    if (member[0] === 'response' && target?.kind === 'endpoint')
      return [{ reader, tools: [target], paths: findBodyPath(member) }]
    // The value came through an output or another workflow, so only the names that follow are known.
    return [byName(member.slice(member[0] === 'outputs' ? 2 : 1))]
  }

  const queries = workflow.steps.flatMap(({ success = [], on_success = [], on_failure = [] }) =>
    [...success, ...[...on_success, ...on_failure].flatMap(({ criteria }) => criteria)].filter(
      ({ type }) => type === 'jsonpath',
    ),
  )
  return [
    ...workflow.steps.flatMap((step) => findReferences(step).flatMap(({ path }) => follow(path, step))),
    ...findReferences(workflow.outputs).flatMap(({ path }) => follow(path, undefined)),
    byName(queries.flatMap(({ text }) => splitWords(text))),
  ]
}
