// The one way from a CLI tool and its arguments to a command line.

import {
  CallError,
  type CliFlag,
  type CliTool,
  type CliWord,
  cliReferences,
  declaredSchema,
  END_OF_OPTIONS,
  type Reference,
  resolveReference,
  type Scope,
  type Template,
  templateReferences,
  wordReferences,
} from '@x-cli/ir'
import { isEqual, isRecord, mapValues, own } from '@x-cli/util'
import { isGiven, textOf } from '@x-cli/wire'
import { isNumeric } from '../validate/values.js'

interface Word {
  text: string
  /** The argument that it was written from, or the secret. A fixed word has none. */
  source?: string
  /** Its first character is a value's, so it must not look like an option. */
  beginsWithValue?: boolean
  isNumber?: boolean
}

/** Where a command line is being written. Under `for_each`, `each` names the argument that `$item` belongs to. */
interface Place {
  tool: CliTool
  scope: Scope
  each?: string
  /** Receives each argument that was written, and each that was left out with the absent one that caused that. */
  written: Set<string>
  dropped: Map<string, string>
}

const listValues = (value: unknown): unknown[] => [value].flat().filter(isGiven)
const refuse = (message: string): CallError => new CallError('INVALID_ARGUMENTS', message)

/** The words after the program's name. `args` are under their declared names, with defaults and after `joinLists`. */
export function buildArgv(tool: CliTool, args: Record<string, unknown>, rest: Scope = {}): string[] {
  const place: Place = { tool, scope: { ...rest, input: args }, written: new Set(), dropped: new Map() }
  const words = tool.argv.flatMap((word) => writeWord(word, place) ?? [])
  refuseDropped(place)
  refuseOptions(words)
  return [...tool.subcommand, ...words.map(({ text, source }) => withoutNul(source ?? '', text))]
}

/** The arguments, with each list that has a separator as one text. */
export const joinLists = ({ joins }: CliTool, args: Record<string, unknown>): Record<string, unknown> =>
  mapValues(args, (value, name) => {
    const separator = own(joins, name)
    if (separator === undefined) return value
    const items = listValues(value).map((item) => textOf(item))
    if (items.some((item) => item.includes(separator)))
      throw refuse(`No item of "${name}" may contain ${JSON.stringify(separator)}: the program would read it as two.`)
    return items.length > 0 ? items.join(separator) : undefined
  })

/** Undefined where its value is absent. */
function writeWord(word: CliWord, place: Place): Word[] | undefined {
  if (typeof word === 'string') return [{ text: word }]
  if ('each' in word) return writeEach(word.group, word.each, place)
  if ('group' in word) return writeGroup(word.group, place)
  const words = 'flag' in word ? writeFlag(word.flag, place) : writeValue(word.value, place)
  if (words.length === 0) return undefined
  if ('needs' in word && word.needs && listValues(own(place.scope.input, word.needs)).length === 0) {
    const reason = "the program would otherwise read it in that one's place"
    throw refuse(`"${words[0]?.source}" needs "${word.needs}" too: ${reason}.`)
  }
  for (const reference of wordReferences(word)) place.written.add(nameSource(reference, place))
  return words
}

/** A group is left out if one of its own values is absent, or if all that it holds in inner groups are. */
function writeGroup(group: CliWord[], place: Place): Word[] | undefined {
  const inner = { ...place, written: new Set<string>() }
  const parts = group.map((word) => writeWord(word, inner))
  const absent = group.find((word, at) => !parts[at] && typeof word !== 'string' && !('group' in word))
  if (absent) noteDropped(wordReferences({ group }), wordReferences(absent), place)
  if (absent || (inner.written.size === 0 && parts.includes(undefined))) return undefined
  for (const name of inner.written) place.written.add(name)
  return parts.flatMap((part) => part ?? [])
}

function writeEach(group: CliWord[], reference: Reference, place: Place): Word[] | undefined {
  const all = resolveReference(reference, place.scope)
  const each = nameSource(reference, place)
  const entries = isRecord(all) ? Object.entries(all) : [...listValues(all).entries()]
  const words = entries.flatMap(([key, item]) => {
    const written = writeGroup(group, { ...place, each, scope: { ...place.scope, key, item } })
    if (!written && isGiven(item)) throw refuse(`The entry ${JSON.stringify(key)} of "${each}" lacks a value.`)
    return written ?? []
  })
  return words.length > 0 ? words : undefined
}

function writeFlag(source: string, { tool, scope }: Place): Word[] {
  const { flag, negate, separate, joins_dash } = tool.flags.find(({ name }) => name === source) as CliFlag
  return listValues(own(scope.input, source)).flatMap((value): Word[] => {
    if (typeof value === 'boolean')
      return listValues(value ? flag : negate).map((text) => ({ text: `${text}`, source }))
    const text = textOf(value)
    if (!separate || (joins_dash && text.startsWith('-'))) return [{ text: `${flag}=${text}`, source }]
    return [
      { text: flag, source },
      { text, source, beginsWithValue: !isNumeric(value) },
    ]
  })
}

function writeValue(template: Template, place: Place): Word[] {
  if (!('ref' in template)) return writeText('text' in template ? template.text : [], place)
  const source = nameSource(template.ref, place)
  const value = resolveReference(template.ref, place.scope)
  const values = listValues(value)
  const isWhole = template.ref.path.length === 2
  if (isWhole && Array.isArray(value) && values.length === 0 && declaredSchema(place.tool).required?.includes(source))
    throw refuse(`"${source}" needs at least one item.`)
  return values.map((one) => ({ text: textOf(one), source, beginsWithValue: true, isNumber: isNumeric(one) }))
}

function writeText(parts: (string | Reference)[], place: Place): Word[] {
  const references = templateReferences({ text: parts })
  const values = parts.map((part) => (typeof part === 'string' ? part : resolveReference(part, place.scope)))
  if (!values.every(isGiven)) {
    noteDropped(references, references, place)
    return []
  }
  const texts = values.map((value) => textOf(value))
  for (const [at, part] of parts.entries()) {
    const next = parts[at + 1]
    if (typeof part !== 'string' && part.path[0] === 'key' && typeof next === 'string' && texts[at]?.includes(next))
      throw refuse(`No key of "${place.each}" may contain ${JSON.stringify(next)}: the program would split it there.`)
  }
  const text = texts.join('')
  const first = parts[texts.findIndex(Boolean)]
  const source = nameSource(typeof first === 'object' ? first : (references[0] as Reference), place)
  // Without its value, `-n{{ $input.count }}` would take the next word for that.
  if (text === first && /^-[^=]*$/.test(text)) throw refuse(`"${source}" must not be empty.`)
  // After an empty value, the text that follows it would begin the word.
  return [{ text, source, beginsWithValue: typeof parts[0] !== 'string' }]
}

const nameSource = ({ path: [root, name], text }: Reference, { each }: Place): string =>
  (root === 'input' ? name : root === 'item' || root === 'key' ? each : undefined) ?? text

function noteDropped(references: Reference[], suspects: Reference[], place: Place): void {
  const absent = suspects.find((reference) => !isGiven(resolveReference(reference, place.scope))) ?? suspects[0]
  const cause = absent?.path.slice(1).join('.') ?? ''
  for (const { path } of references)
    if (path[0] === 'input' && path.length === 2) place.dropped.set(path[1] ?? '', cause)
}

/** What a caller chose to give must not vanish with a neighbour that is absent. */
function refuseDropped({ tool, scope, written, dropped }: Place): void {
  if (dropped.size === 0) return
  const { properties, required = [] } = declaredSchema(tool)
  for (const { path } of cliReferences({ ...tool, argv: [] })) written.add(path[1] ?? '')
  for (const [name, cause] of dropped) {
    const value = own(scope.input, name)
    const isChosen = listValues(value).length > 0 && value !== false && !isEqual(value, own(properties, name)?.default)
    if (isChosen && name !== cause && !written.has(name) && !required.includes(name))
      throw refuse(`"${name}" needs "${cause}" too, and would have no effect without it.`)
  }
}

function refuseOptions(words: Word[]): void {
  for (const [at, { text, source, beginsWithValue, isNumber }] of words.entries()) {
    if (source === undefined && text === END_OF_OPTIONS) return
    const before = words[at - 1]
    const isOptionValue = isNumber && before && before.source === undefined && /^-[^=]+$/.test(before.text)
    if (beginsWithValue && text.startsWith('-') && !isOptionValue)
      throw refuse(`"${source}" must not begin with "-": the program would read it as an option.`)
  }
}

export function withoutNul(name: string, text: string): string {
  if (!text.includes('\0')) return text
  throw refuse(`"${name}" must not contain a NUL character.`)
}
