import { type CliFlag, type DeclaredInput, UNTYPED_FLAG } from '@x-cli/ir'
import { defined, uniqueByName } from '../authored/fields.js'
import { INPUT_KEYS, INPUT_MISTAKES, readInputSchema } from '../authored/input.js'
import type { Mistakes, SourceNode } from '../authored/node.js'

export const ARGUMENT_KEYS = [
  ...INPUT_KEYS,
  'flag',
  'shorthand',
  'position',
  'repeatable',
  'separate',
  'negate',
  'join',
]
const ARGUMENT_MISTAKES: Mistakes = [
  ...INPUT_MISTAKES,
  [/^(stdin|cwd|env)$/, 'It is a key of the tool, where $input.<name> stands for this argument.'],
  [/^(separator|delimiter)$/, 'Did you mean "join"?'],
  [/^secret$/, 'A secret is no argument. Write $secret.NAME in "argv", "stdin" or "env".'],
  [/^short$/, 'Did you mean "shorthand"?'],
]
const MAX_POSITION = 1000

export interface Argument extends DeclaredInput {
  node: SourceNode
  flag: CliFlag | undefined
  position: number | undefined
  /** The separator of a list that is written as one word. */
  join: string | undefined
}

export function readArguments(list: SourceNode): Argument[] {
  const args = list
    .items()
    .filter((node) => node.hasShape('an argument', ARGUMENT_KEYS, ARGUMENT_MISTAKES))
    .map(readArgument)
  return uniqueByName(args, 'an argument', ({ name, node }) => [name, node.get('name')])
}

function readArgument(node: SourceNode): Argument {
  const name = node.required('name').text() ?? ''
  const flag = readFlag(node, name)
  const position = node.get('position').integer(0, MAX_POSITION)
  if (flag && position !== undefined) {
    node.get('position').key.error('invalid-argument', `"${name}" has a flag and a position, which exclude each other.`)
  }
  const [negate, join] = [node.get('negate'), node.get('join')]
  const isList = node.get('repeatable').boolean() || join.isSet
  const type = negate.isSet ? 'boolean' : flag && !isList ? [...UNTYPED_FLAG] : 'string'
  const schema = readInputSchema(node, { type }, isList)
  if (negate.isSet && (!flag || schema.type !== 'boolean'))
    negate.key.error('invalid-argument', '"negate" is for a switch, which has a "flag" and the type boolean.')
  if (join.value === '') join.mustBe('a separator, such as ","')
  return { node, name, flag, position, join: join.text(), schema, required: node.get('required').boolean() ?? false }
}

function readFlag(node: SourceNode, name: string): CliFlag | undefined {
  const flag = readOption(node.get(node.get('flag').isSet ? 'flag' : 'shorthand'))
  if (flag === undefined) return undefined
  const separate = node.get('separate').boolean()
  if (separate === false && !flag.startsWith('-')) node.get('separate').mustBe('true for a flag without a dash')
  // Only `--long` options take `=` everywhere; after `-n` it would become part of the value.
  const isSeparate = separate ?? !flag.startsWith('--')
  return defined({ name, flag, negate: readOption(node.get('negate')), separate: isSeparate || undefined })
}

function readOption(node: SourceNode): string | undefined {
  const option = node.text()
  if (option !== undefined && !/^[-+/][^\s=]*[^\s=-]$/.test(option))
    node.mustBe('an option as it is typed, such as --max-count or -n, without a value')
  return option
}

/** Their names in order. */
export function listPositionals(args: Argument[]): string[] {
  const sorted = args
    .filter(({ position }) => position !== undefined)
    .sort((first, second) => Number(first.position) - Number(second.position))
  for (const [index, { name, position, node }] of sorted.entries()) {
    const before = sorted[index - 1]
    if (before?.position !== position) continue
    node.get('position').error('invalid-argument', `"${name}" and "${before?.name}" both have position ${position}.`)
  }
  return sorted.map(({ name }) => name)
}
