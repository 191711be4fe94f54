import { didYouMean, type InputError } from '@x-cli/util'
import { isMap, isScalar, isSeq, type Node, type Scalar } from 'yaml'
import { holdsSecret } from '../core/secrets.js'
import type { Source } from './source.js'

/** Under such a key, unquoted digits are text, as backends expect of a password or a phone number. */
const TEXT_KEY = /pass|pwd|secret|token|key$|pin$|otp|code$|name$|user$|account$|login$|phone|mobile|密|口令|账|用户/i
const FLAGS = new Map(Object.entries({ true: true, yes: true, on: true, false: false, no: false, off: false }))
const EMPTY = 'This value is empty. Put it in quotes if it begins with "#" or "&", and keep a space after the colon.'

interface Entry {
  name: string
  key: Node
  value: Node | undefined
}

const fold = (word: string): string => word.toLowerCase().replace(/[-_]/g, '')

/** One mapping of an auth file, read by the types that its keys should have. */
export class Section {
  readonly #source: Source
  readonly #node: Node | undefined
  readonly #label: string
  readonly #entries = new Map<string, Entry>()

  constructor(source: Source, node: Node | undefined, label: string, keys: readonly string[]) {
    this.#source = source
    this.#node = node
    this.#label = label
    for (const entry of this.#entriesOf(node, label)) {
      const key = keys.find((known) => fold(known) === fold(entry.name))
      const hint = didYouMean(entry.name, keys)
      if (!key) throw source.error(entry.key, `Unknown key in ${label}.${hint} It takes: ${keys.join(', ')}.`)
      this.#entries.set(key, entry)
    }
  }

  has(key: string): boolean {
    return !isNull(this.#entries.get(key)?.value)
  }

  /** Whether the key stands there with no value, as when the lines below it are commented out. */
  isBlank(key: string): boolean {
    return this.#entries.has(key) && !this.has(key)
  }

  error(key: string, fault: string): InputError {
    return this.#source.error(this.#entries.get(key)?.key ?? this.#node, `"${key}" ${fault}.`)
  }

  section(key: string, keys: readonly string[]): Section {
    return new Section(this.#source, this.#entries.get(key)?.value, `"${key}"`, keys)
  }

  text(key: string): string | undefined {
    return this.has(key) ? this.#textOf(this.#entries.get(key)?.value) : undefined
  }

  required(key: string): string {
    const text = this.text(key)
    if (text?.trim()) return text
    const entry = this.#entries.get(key)
    throw entry ? this.#source.error(entry.key, EMPTY) : this.error(key, `is missing from ${this.#label}`)
  }

  flag(key: string): boolean | undefined {
    const text = this.text(key)
    const flag = FLAGS.get(text?.toLowerCase() ?? '')
    if (text !== undefined && flag === undefined) throw this.error(key, 'must be true or false')
    return flag
  }

  choice<Choice extends string>(key: string, choices: readonly Choice[]): Choice | undefined {
    const text = this.text(key)
    if (text === undefined) return undefined
    const choice = choices.find((known) => fold(known) === fold(text))
    if (!choice) throw this.error(key, `must be one of ${choices.join(', ')}`)
    return choice
  }

  /** A list, or one text whose words are the items. */
  words(key: string): string[] {
    const node = this.#entries.get(key)?.value
    if (isSeq(node)) return node.items.map((item) => this.#textOf(this.#source.follow(item)))
    return this.text(key)?.match(/[^\s,]+/g) ?? []
  }

  /** A mapping of the user's own names to text. */
  texts(key: string): [name: string, text: string][] {
    const entries = this.#entriesOf(this.#entries.get(key)?.value, `"${key}"`)
    return entries.map(({ name, key: keyNode, value }) => [name, this.#textOf(value, keyNode)])
  }

  /** Any JSON value. Those of its texts that are secrets are added to `secrets`. */
  data(key: string, secrets: string[]): unknown {
    return this.has(key) ? this.#dataOf(this.#entries.get(key) as Entry, secrets) : undefined
  }

  #dataOf({ name, key, value: node }: Entry, secrets: string[]): unknown {
    if (isSeq(node))
      return node.items.map((item) => this.#dataOf({ name, key, value: this.#source.follow(item) }, secrets))
    if (isMap(node)) {
      return Object.fromEntries(this.#entriesOf(node, name).map((entry) => [entry.name, this.#dataOf(entry, secrets)]))
    }
    if (isScalar(node) && keepsItsType(node, name)) return node.value
    const text = this.#textOf(node, key)
    if (holdsSecret(name)) secrets.push(text)
    return text
  }

  /** The text as it was typed, whatever YAML would make of it: `007` stays `007`. */
  #textOf(node: Node | undefined, key?: Node): string {
    if (node && !isScalar(node)) throw this.#source.error(node, 'Expected one value here. Put it in single quotes.')
    if (!node || (node.value === null && !node.source)) throw this.#source.error(key ?? node, EMPTY)
    return this.#source.expand(node.source ?? String(node.value), node)
  }

  #entriesOf(node: Node | undefined, label: string): Entry[] {
    if (isNull(node)) return []
    if (!isMap(node))
      throw this.#source.error(node, `Expected lines of "key: value" in ${label}, with a space after each ASCII colon.`)
    return node.items.flatMap((pair) => {
      const key = this.#source.follow(pair.key)
      const entry = { name: this.#textOf(key), key: key as Node, value: this.#source.follow(pair.value) }
      return entry.name === '<<' ? this.#entriesOf(entry.value, label) : [entry]
    })
  }
}

const isNull = (node: Node | undefined): boolean => !node || (isScalar(node) && node.value === null)

function keepsItsType({ value, source, tag }: Scalar, name: string): boolean {
  if (typeof value === 'number') return tag !== undefined || (String(value) === source && !TEXT_KEY.test(name))
  return typeof value === 'boolean' || (value === null && Boolean(source))
}
