import {
  BODY_ARG,
  type Condition,
  conditionReferences,
  ExpressionError,
  kindTraits,
  parseCondition,
  parseTemplate,
  RELATION_ROOTS,
  type Reference,
  type Relation,
  type Schema,
  type Schemas,
  SELECT_ARG,
  type Tool,
} from '@x-cli/ir'
import { didYouMean, isRecord, own } from '@x-cli/util'
import { findConditionFault } from '../../authored/condition.js'
import type { ToolFinder } from './tool-finder.js'

/** An author's entry: a relation to offer, or with `hide`, never to offer. */
export interface Authored extends Relation {
  hide?: boolean
}

/** Reports a fault at the keys that lead to it from the list of entries. */
type Complain = (code: string, message: string, ...keys: (string | number)[]) => void

/** The tool that the entries follow, where it was found. */
interface Source {
  tool: Tool | undefined
  schemas: Schemas
}

const FIELD_TYPES = { id: 'text', when: 'text', args: 'an object', desc: 'text', hide: 'true or false' }
const TYPE_WORDS: Record<string, string> = { string: 'text', boolean: 'true or false' }

/** Reads `x-relates`, or one list of the `relates` option. An entry with a fault is reported and left out. */
export function readEntries(entries: unknown, source: Source, tools: ToolFinder, complain: Complain): Authored[] {
  if (entries === undefined || entries === null) return []
  if (!Array.isArray(entries)) {
    complain('invalid-relates', 'Relates are a list of tool ids, or of entries such as { id, when }.')
    return []
  }
  return entries.flatMap((entry, index) => {
    const here: Complain = (code, message, ...keys) => complain(code, message, index, ...keys)
    return readEntry(typeof entry === 'string' ? { id: entry } : entry, source, tools, here) ?? []
  })
}

function readEntry(entry: unknown, source: Source, tools: ToolFinder, complain: Complain): Authored | undefined {
  if (!isRecord(entry) || (entry.id ?? null) === null) {
    complain('invalid-relates', 'An entry of relates needs the `id` of the tool to offer.')
    return undefined
  }
  const given = Object.fromEntries(Object.entries(entry).filter(([, value]) => value !== undefined && value !== null))
  const mistakes = Object.entries(given).flatMap(([key, value]) => fieldFault(key, value) ?? [])
  for (const [key, message] of mistakes) complain('invalid-relates', message, key)
  if (mistakes.length > 0) return undefined
  const authored = given as unknown as Authored
  const target = tools.find(authored.id)
  if (!target) {
    complain('unknown-relates-tool', tools.whyNot(authored.id), 'id')
    return undefined
  }
  const faults = { when: conditionFault(authored.when, source), args: argumentsFault(authored.args, target) }
  for (const [key, message] of Object.entries(faults)) if (message) complain('invalid-relates', message, key)
  return faults.when || faults.args ? undefined : { ...authored, id: target.id }
}

function fieldFault(key: string, value: unknown): [string, string][] | undefined {
  const type = own(FIELD_TYPES, key)
  if (!type) return [[key, `An entry of relates has no field "${key}".${didYouMean(key, Object.keys(FIELD_TYPES))}`]]
  const fits = type === (isRecord(value) ? 'an object' : TYPE_WORDS[typeof value])
  return fits ? undefined : [[key, `In an entry of relates, \`${key}\` must be ${type}.`]]
}

function conditionFault(when: string | undefined, { tool, schemas }: Source): string | undefined {
  if (when === undefined) return undefined
  return expressionFault(() => {
    const isOutside = ({ path }: Reference): boolean => !RELATION_ROOTS.includes(path[0] ?? '')
    const condition = parseCondition(when)
    const outside = conditionReferences(condition).find(isOutside)
    if (outside) throw new ExpressionError(`${outside.text} is not known here. Use $response, $request or $statusCode.`)
    const fault = tool && findConditionFault(condition, describeExchange(tool, condition), schemas)
    if (fault) throw new ExpressionError(fault)
  })
}

/** The schemas of what a condition can read after a call. One on the status may read a failure, which documents seldom describe. */
function describeExchange(tool: Tool, condition: Condition): Record<string, Schema> {
  const { request } = kindTraits(tool)
  const mayFail = conditionReferences(condition).some(({ path }) => path[1] === 'status')
  const described = request?.responses.filter(({ status, schema }) => schema && (mayFail || status < 300)) ?? []
  const isKnown = !mayFail || described.some(({ status }) => status === 0 || status >= 400)
  const body = request ? { anyOf: described.flatMap(({ schema }) => schema ?? []) } : (tool.output ?? {})
  const listParams = (place: string): Schema => ({
    properties: Object.fromEntries(
      request?.params.flatMap(({ name, location, schema }) => (location === place ? [[name, schema]] : [])) ?? [],
    ),
  })
  const sent = request ? (tool.input.properties[BODY_ARG] ?? {}) : tool.input
  return {
    method: {},
    request: {
      properties: { path: listParams('path'), query: listParams('query'), headers: {}, cookies: {}, body: sent },
    },
    response: { properties: { status: {}, headers: {}, body: isKnown ? body : {} } },
  }
}

export function argumentsFault(args: Record<string, unknown> | undefined, target: Tool): string | undefined {
  if (!args) return undefined
  const names = [...Object.keys(target.input.properties), SELECT_ARG]
  const unknown = Object.keys(args).find((name) => !names.includes(name))
  if (unknown !== undefined) return `${target.id} has no argument "${unknown}".${didYouMean(unknown, names)}`
  return expressionFault(() => parseTemplate(args, RELATION_ROOTS))
}

function expressionFault(parse: () => unknown): string | undefined {
  try {
    parse()
    return undefined
  } catch (error) {
    if (error instanceof ExpressionError) return error.message
    throw error
  }
}
