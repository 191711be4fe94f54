import type { Tool } from '@x-cli/ir'
import {
  conditionReferences,
  ExpressionError,
  parseCondition,
  parseTemplate,
  RELATION_ROOTS,
  type Reference,
  type Relation,
  SELECT_ARG,
} from '@x-cli/ir'
import { didYouMean, isRecord, own } from '@x-cli/util'
import type { ToolFinder } from './tool-finder.js'

/** An author's entry: a relation to offer, or with `hide`, never to offer. */
export interface Authored extends Relation {
  hide?: boolean
}

/** Reports a fault at the keys that lead to it from the list of entries. */
type Complain = (code: string, message: string, ...keys: (string | number)[]) => void

const FIELD_TYPES = { id: 'text', when: 'text', args: 'an object', desc: 'text', hide: 'true or false' }
const TYPE_WORDS: Record<string, string> = { string: 'text', boolean: 'true or false' }

/** Reads `x-relates`, or one list of the `relates` option. An entry with a fault is reported and left out. */
export function readEntries(entries: unknown, tools: ToolFinder, complain: Complain): Authored[] {
  if (entries === undefined || entries === null) return []
  if (!Array.isArray(entries)) {
    complain('invalid-relates', 'Relates are a list of tool ids, or of entries such as { id, when }.')
    return []
  }
  return entries.flatMap((entry, index) => {
    const here: Complain = (code, message, ...keys) => complain(code, message, index, ...keys)
    return readEntry(typeof entry === 'string' ? { id: entry } : entry, tools, here) ?? []
  })
}

function readEntry(entry: unknown, tools: ToolFinder, complain: Complain): Authored | undefined {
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
  const faults = { when: conditionFault(authored.when), args: argumentsFault(authored.args, target) }
  for (const [key, message] of Object.entries(faults)) if (message) complain('invalid-relates', message, key)
  return faults.when || faults.args ? undefined : { ...authored, id: target.id }
}

function fieldFault(key: string, value: unknown): [string, string][] | undefined {
  const type = own(FIELD_TYPES, key)
  if (!type) return [[key, `An entry of relates has no field "${key}".${didYouMean(key, Object.keys(FIELD_TYPES))}`]]
  const fits = type === (isRecord(value) ? 'an object' : TYPE_WORDS[typeof value])
  return fits ? undefined : [[key, `In an entry of relates, \`${key}\` must be ${type}.`]]
}

function conditionFault(when: string | undefined): string | undefined {
  if (when === undefined) return undefined
  return expressionFault(() => {
    const isOutside = ({ path }: Reference): boolean => !RELATION_ROOTS.includes(path[0] ?? '')
    const outside = conditionReferences(parseCondition(when)).find(isOutside)
    if (outside) throw new ExpressionError(`${outside.text} is not known here. Use $response, $request or $statusCode.`)
  })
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
