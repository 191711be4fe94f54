// Reads a tool's `argv`.

import { type CliWord, END_OF_OPTIONS, type Template, wordReferences } from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import type { SourceNode } from '../authored/node.js'
import { readTextTemplate, referencesTo } from '../authored/values.js'
import type { Argument } from './arguments.js'
import { checkWords, isOption } from './check-argv.js'

export const LOOP_KEYS = ['for_each', 'argv']
export const ROOTS = ['input', 'secret', 'output']
const MAX_DEPTH = 8

export function readArgv(tool: SourceNode, args: Argument[]): CliWord[] {
  const positioned = args.map(({ node }) => node.get('position'))
  for (const node of [tool.get('double_dash'), ...positioned].filter(({ isSet }) => isSet)) {
    node.key.error('invalid-argument', `${node.label} and "argv" exclude each other: "argv" gives each word its place.`)
  }
  const words = readWords(tool.get('argv'), args, ROOTS, 0)
  return withUnplacedFlags(words, args)
}

function readWords(list: SourceNode, args: Argument[], roots: string[], depth: number): CliWord[] {
  if (depth > MAX_DEPTH) return list.error('too-deep', `"argv" may nest at most ${MAX_DEPTH} levels deep.`) ?? []
  const nodes = list.items('a list of words, such as [log, $input.revision]')
  const words = nodes.map((node) => readWord(node, args, roots, depth))
  checkWords(words, nodes, args, depth > 0)
  return words
}

function readWord(node: SourceNode, args: Argument[], roots: string[], depth: number): CliWord {
  if (Array.isArray(node.value)) return { group: readWords(node, args, roots, depth + 1) }
  if (isRecord(node.value)) return readLoop(node, args, roots, depth)
  if (!node.isSet) return node.spelling
  const value = readTextTemplate(node, referencesTo(roots))
  if ('literal' in value) return String(value.literal)
  const flag = args.find((arg) => arg.flag && isWholeArgument(value, arg.name))
  return flag ? { flag: flag.name } : { value }
}

const isWholeArgument = (value: Template, name: string): boolean =>
  'ref' in value && value.ref.path.length === 2 && value.ref.path[0] === 'input' && value.ref.path[1] === name

function readLoop(node: SourceNode, args: Argument[], roots: string[], depth: number): CliWord {
  if (!LOOP_KEYS.some((key) => node.get(key).isSet)) {
    return node.error('invalid-expression', 'YAML reads this word as a mapping. Put it in quotes.') ?? ''
  }
  node.hasShape('a repeated part of "argv"', LOOP_KEYS)
  const source = node.required('for_each')
  const each = readTextTemplate(source, referencesTo(roots))
  const group = readWords(node.required('argv'), args, [...ROOTS, 'key', 'item'], depth + 1)
  if ('ref' in each) return { each: each.ref, group }
  if (source.isSet) source.mustBe('a list or a map, such as $input.variables')
  return { group }
}

/** A flag that the template leaves out follows the subcommand, where that is plainly the template's first words. */
function withUnplacedFlags(words: CliWord[], args: Argument[]): CliWord[] {
  const placed = words.flatMap(wordReferences).map(({ path }) => path[0] === 'input' && path[1])
  const unplaced = args.filter(({ flag, name }) => flag && !placed.includes(name))
  const at = countSubcommand(words)
  const end = words.includes(END_OF_OPTIONS) ? words.indexOf(END_OF_OPTIONS) : words.length
  if (words.slice(at, end).some(isPlainWord)) {
    for (const { name, node } of unplaced)
      node.error('unused-argument', `Write $input.${name} in "argv", at the place where the program takes this flag.`)
  }
  return words.toSpliced(at, 0, ...unplaced.map(({ name }) => ({ flag: name })))
}

const isPlainWord = (word: CliWord): boolean => typeof word === 'string' && !isOption(word)

/** How many fixed words come before the first option or value. */
export function countSubcommand(words: CliWord[]): number {
  const end = words.findIndex((word) => !isPlainWord(word))
  return end < 0 ? words.length : end
}
