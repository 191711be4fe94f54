// Finds the templates in which some call would change the meaning of a word.

import { type CliWord, END_OF_OPTIONS, ownTypes, type Reference, type Schema, wordReferences } from '@x-cli/ir'
import type { SourceNode } from '../authored/node.js'
import type { Argument } from './arguments.js'

/** Checks one list of words. In a nested list, a word that is absent takes the others with it, so it shifts none. */
export function checkWords(words: CliWord[], nodes: SourceNode[], args: Argument[], isNested: boolean): void {
  for (const [at, word] of words.entries()) {
    const dropsAlone = typeof word !== 'string' && (!isNested || 'group' in word)
    const shift = dropsAlone && mayBeAbsent(word, args) && describeShift(word, words[at - 1], words.slice(at + 1))
    const fault = shift || describeTextFault(word, args, words.slice(0, at).includes(END_OF_OPTIONS))
    if (fault) nodes[at]?.error('invalid-argv', fault)
  }
}

/** Whether it begins with an option that the author wrote. */
export function isOption(word: CliWord | undefined): boolean {
  if (typeof word !== 'object') return /^-./.test(word ?? '')
  if ('group' in word) return isOption(word.group[0])
  if ('flag' in word) return true
  const [first] = 'text' in word.value ? word.value.text : []
  return typeof first === 'string' && first.startsWith('-')
}

/** A program knows an option or a word such as dd's `if=FILE` by its name, and not by its place. */
function isNamed(word: CliWord | undefined): boolean {
  if (typeof word !== 'object' || 'flag' in word) return isOption(word)
  if ('group' in word) return isNamed(word.group[0])
  const parts = 'text' in word.value ? word.value.text : []
  return isOption(word) || parts.some((part) => typeof part === 'string' && part.includes('='))
}

const endsOptions = (word: CliWord | undefined): boolean =>
  word === END_OF_OPTIONS || (typeof word === 'object' && 'group' in word && endsOptions(word.group[0]))

const findArgument = ({ path }: Reference, args: Argument[]): Argument | undefined =>
  path[0] === 'input' && path.length === 2 ? args.find(({ name }) => name === path[1]) : undefined

function mayBeAbsent(word: CliWord, args: Argument[]): boolean {
  if (typeof word === 'object' && 'each' in word) return true
  return wordReferences(word).some((reference) => {
    const [root, ...keys] = reference.path
    if (root !== 'input') return root === 'item' && keys.length > 0
    const arg = findArgument(reference, args)
    if (!arg) return keys.length > 1
    const types = ownTypes(arg.schema)
    // A caller may replace a list's default by an empty list.
    return types.includes('null') || !(arg.schema.default === undefined ? arg.required : !types.includes('array'))
  })
}

function describeShift(word: CliWord, before: CliWord | undefined, after: CliWord[]): string | undefined {
  const name = wordReferences(word)[0]?.text
  const hasKeyword = typeof word === 'object' && 'group' in word && typeof word.group[0] === 'string'
  if (hasKeyword || isOption(word) || after.length === 0) return undefined
  const isBare = typeof word === 'object' && 'value' in word
  if (isBare && typeof before === 'string' && /^-[^=]*[^-=]$/.test(before)) {
    return `Without ${name}, ${before} would take the next word as its value. Write [${before}, ${name}], which drops both, or [${name}] if ${before} takes no value.`
  }
  const end = after.findIndex(endsOptions)
  if (isNamed(word) || after.slice(0, end < 0 ? undefined : end).every(isNamed)) return undefined
  return `Without ${name}, a later word would take its place. Make it required, give it a default, or nest it with the words that depend on it, as in [${name}, [$input.other]]. If the later word is an option's value, nest those two.`
}

function describeTextFault(word: CliWord, args: Argument[], followsOptions: boolean): string | undefined {
  if (typeof word === 'string' || !('value' in word) || !('text' in word.value)) return undefined
  const parts = word.value.text
  for (const [at, part] of parts.entries()) {
    if (typeof part === 'string') continue
    const arg = findArgument(part, args)
    if (parts.length > 1 && arg?.schema.type === 'array' && arg.join === undefined) {
      return `${part.text} is a list. Give the argument a separator, as in join: ",", or repeat this word with "for_each".`
    }
    const prefix = parts.slice(0, at).filter((before) => typeof before === 'string')
    if (!followsOptions && isOption(word) && /^(-|--[^=]*)$/.test(prefix.join('')) && !isBounded(arg?.schema)) {
      return `${part.text} would name an option, so a caller could choose any. Use an argument that has an "enum" or is an integer.`
    }
  }
  return undefined
}

const isBounded = (schema: Schema = {}): boolean => schema.enum !== undefined || schema.type === 'integer'
