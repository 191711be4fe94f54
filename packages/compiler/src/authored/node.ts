import { ExpressionError } from '@x-cli/ir'
import { didYouMean, isRecord, memoize } from '@x-cli/util'
import { parseDocument } from 'yaml'
import { at, type DocNode, descend, rootOf, whereKeyOf, whereOf } from '../load/doc-node.js'
import { isModuleFile } from '../load/file-kinds.js'
import type { Reporter, SourceFile, Where } from '../problems/problem.js'

type Key = string | number

/** Keys that people write by the habits of other tools, each with what to write here. */
export type Mistakes = [key: RegExp, advice: string][]

/** A file's data with every scalar as it was typed. Its size was checked when it was first read. */
const parseAsTyped = memoize(({ file, text, data }: SourceFile): unknown => {
  if (isModuleFile(file)) return data
  const document = parseDocument(text, { schema: 'failsafe', merge: true, uniqueKeys: false, logLevel: 'silent' })
  return document.toJS({ maxAliasCount: -1 })
})

export const openSources = (sources: SourceFile[], reporter: Reporter): SourceNode[] =>
  sources.map((source) => new SourceNode(rootOf(source), reporter))

/** Reads a value in a hand-written file. Each method reports a value of the wrong kind, and takes an empty one as absent. */
export class SourceNode {
  readonly place: DocNode
  readonly value: unknown
  readonly source: SourceFile
  readonly #reporter: Reporter
  readonly #isKey: boolean

  constructor(place: DocNode, reporter: Reporter, isKey = false) {
    this.place = place
    this.value = place.value
    this.source = place.source
    this.#reporter = reporter
    this.#isKey = isKey
  }

  get where(): Where {
    return this.#isKey ? whereKeyOf(this.place) : whereOf(this.place)
  }

  get isSet(): boolean {
    return this.value !== undefined && this.value !== null
  }

  /** The same value, with problems placed at its key. */
  get key(): SourceNode {
    return new SourceNode(this.place, this.#reporter, true)
  }

  /** What a message calls it. */
  get label(): string {
    const { pointer } = this.where
    const name = pointer.findLast((key) => typeof key === 'string')
    if (name === undefined) return 'The file'
    return typeof pointer.at(-1) === 'number' ? `Each entry of "${name}"` : `"${name}"`
  }

  /** A scalar as it was typed: `1.10` and `007` are not what YAML makes of them. */
  get spelling(): string {
    if (typeof this.value === 'string') return this.value
    const root = { ...rootOf(this.source), value: parseAsTyped(this.source) }
    const typed = descend(root, this.where.pointer).value
    return typeof typed === 'string' ? typed : String(this.value)
  }

  get(key: Key): SourceNode {
    return this.moveTo(at(this.place, key))
  }

  /** Another value of the same file, by the keys that lead to it from the top. */
  at(pointer: Key[]): SourceNode {
    return this.moveTo(descend(rootOf(this.source), pointer))
  }

  moveTo(place: DocNode): SourceNode {
    return new SourceNode(place, this.#reporter)
  }

  /** The same value, whose errors are only warnings. `onError` hears of each, also of those inside the value. */
  tolerate(onError: () => void): SourceNode {
    const error: Reporter['error'] = (...report) => {
      onError()
      this.#reporter.warn(...report)
    }
    return new SourceNode(this.place, { ...this.#reporter, error })
  }

  error(code: string, message: string): undefined {
    this.#reporter.error(code, message, this.where)
    return undefined
  }

  warn(code: string, message: string): undefined {
    this.#reporter.warn(code, message, this.where)
    return undefined
  }

  mustBe(expected: string): undefined {
    return this.error('invalid-value', `${this.label} must be ${expected}.`)
  }

  /** Whether this is a mapping. Reports its keys that are neither known nor extensions, with any advice that fits. */
  hasShape(what: string, known: readonly string[], mistakes: Mistakes = []): boolean {
    if (!isRecord(this.value)) {
      this.error('invalid-value', `Expected ${what}: a mapping with keys such as ${known.slice(0, 3).join(', ')}.`)
      return false
    }
    for (const key of Object.keys(this.value)) {
      if (known.includes(key) || key.startsWith('x-')) continue
      const remedy = mistakes.find(([pattern]) => pattern.test(key))?.[1]
      const advice = remedy ? ` ${remedy}` : didYouMean(key, known) || ` It takes ${known.join(', ')}.`
      this.get(key).key.error('unknown-key', `Unknown key "${key}" in ${what}.${advice}`)
    }
    return true
  }

  required(key: string): SourceNode {
    const child = this.get(key)
    // A key in another letter case is reported as unknown, with this one as the suggestion.
    const isMisspelt =
      isRecord(this.value) &&
      Object.keys(this.value).some((other) => other !== key && other.toLowerCase() === key.toLowerCase())
    if ((!child.isSet || child.value === '') && !isMisspelt) child.error('missing-key', `"${key}" is required here.`)
    return child
  }

  text(): string | undefined {
    if (!this.isSet) return undefined
    return typeof this.value === 'object' ? this.mustBe('text') : this.spelling
  }

  boolean(): boolean | undefined {
    if (!this.isSet) return undefined
    const word = typeof this.value === 'object' ? '' : String(this.value).toLowerCase()
    if (['true', 'yes'].includes(word)) return true
    return ['false', 'no'].includes(word) ? false : this.mustBe('true or false')
  }

  integer(least: number, most: number): number | undefined {
    if (!this.isSet) return undefined
    const number = typeof this.value === 'string' && /^\d+$/.test(this.value) ? Number(this.value) : this.value
    const fits = typeof number === 'number' && Number.isInteger(number) && number >= least && number <= most
    return fits ? number : this.mustBe(`a whole number from ${least} to ${most}`)
  }

  /** Letter case does not matter. */
  oneOf<Choice extends string>(choices: readonly Choice[]): Choice | undefined {
    const word = this.text()
    if (word === undefined) return undefined
    const choice = choices.find((candidate) => candidate.toLowerCase() === word.toLowerCase())
    const message = `${this.label} must be one of ${choices.join(', ')}.`
    return choice ?? this.error('invalid-value', message + didYouMean(word, choices))
  }

  items(expected = 'a list'): SourceNode[] {
    if (Array.isArray(this.value)) return this.value.map((_, index) => this.get(index))
    if (this.isSet) this.mustBe(expected)
    return []
  }

  /** A single value stands for a list of one. */
  oneOrMany(): SourceNode[] {
    return this.isSet && !Array.isArray(this.value) ? [this] : this.items()
  }

  entries(): [string, SourceNode][] {
    if (isRecord(this.value)) return Object.keys(this.value).map((key) => [key, this.get(key)])
    if (this.isSet) this.mustBe('a mapping')
    return []
  }

  /** Runs an expression parser, and reports its fault here. */
  parse<Parsed>(parser: () => Parsed): Parsed | undefined {
    try {
      return parser()
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error
      return this.error('invalid-expression', error.message)
    }
  }
}
