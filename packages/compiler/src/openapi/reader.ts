import { didYouMean, isRecord, nearest, withCommas } from '@x-cli/util'
import { at, type DocNode, fieldsOf, itemsOf, membersOf, whereKeyOf, whereOf } from '../load/doc-node.js'
import { MAX_NESTING, MAX_REPEATED_CHARACTERS } from '../load/limits.js'
import { type References, refOf } from '../load/references.js'
import { type Reporter, SourceError } from '../problems/problem.js'

const DANGLING_CODES = new Set(['broken-ref', 'file-not-found'])
const BROKEN_REF_REMEDY = 'If you cannot fix the document, set allowBrokenRefs (--allow-broken-refs).'

/** Reads values of a document through its references, and reports those that are not what they should be. */
export class Reader {
  readonly root: DocNode
  readonly dialect: Dialect
  readonly references: References
  readonly reporter: Reporter
  /** The objects whose broken reference has been reported. */
  readonly broken = new Set<unknown>()
  allowsBrokenRefs = false
  /** Counts the problems reported and the references followed. Work that adds none may stand for equal work. */
  records = 0
  readonly #followed = new Map<unknown, number>()
  #repeated = 0

  constructor(root: DocNode, dialect: Dialect, references: References, reporter: Reporter) {
    this.root = root
    this.dialect = dialect
    this.references = references
    const counted =
      (report: Reporter['warn']): Reporter['warn'] =>
      (...problem) => {
        this.records++
        report(...problem)
      }
    this.reporter = { warn: counted(reporter.warn), error: counted(reporter.error) }
  }

  warn(code: string, message: string, node: DocNode): void {
    this.reporter.warn(code, message, whereOf(node))
  }

  warnAtKey(code: string, message: string, node: DocNode): void {
    this.reporter.warn(code, message, whereKeyOf(node))
  }

  /** What the reference at a node leads to. If it is broken, that is an error unless calls can do without it. */
  target(ref: DocNode, severity: keyof Reporter = 'error'): DocNode | undefined {
    const target = this.references.lookUp(String(ref.value), ref)
    if (!(target instanceof SourceError)) return target
    this.broken.add(ref.parent?.value)
    const { code, message, where = whereOf(ref) } = target
    if (severity === 'warn' || !DANGLING_CODES.has(code)) this.reporter[severity](code, message, where)
    else if (this.allowsBrokenRefs) this.reporter.warn(code, message, where)
    else this.reporter.error(code, `${message}\n${BROKEN_REF_REMEDY}`, where)
    return undefined
  }

  /** Follows references to a value that is none. Where they lead nowhere, the node has no value. */
  follow(start: DocNode, severity: keyof Reporter = 'error'): DocNode {
    let node = start
    for (let hops = 0; refOf(node.value) !== undefined; hops++) {
      if (hops === MAX_NESTING) {
        this.reporter[severity](
          'circular-ref',
          'This reference leads only to more references.',
          whereOf(at(start, '$ref')),
        )
        return { ...start, value: undefined }
      }
      node = this.target(at(node, '$ref'), severity) ?? { ...node, value: undefined }
    }
    if (node !== start) this.#countRepeat(node.value, start)
    return node
  }

  /** What many references share is written out for each of them, so a small document could make a huge IR. */
  #countRepeat(value: unknown, ref: DocNode): void {
    this.records++
    const known = this.#followed.get(value)
    const size = known === 0 ? JSON.stringify(value ?? null).length : (known ?? 0)
    this.#followed.set(value, size)
    this.#repeated += size
    if (this.#repeated <= MAX_REPEATED_CHARACTERS) return
    const limit = withCommas(MAX_REPEATED_CHARACTERS)
    throw new SourceError('too-large', `References repeat more than the limit of ${limit} characters.`, whereOf(ref))
  }

  /** The object at a node. Anything else there is reported, and read as nothing. */
  object(start: DocNode, severity?: keyof Reporter): DocNode {
    const node = this.follow(start, severity)
    if (node.value === undefined || isRecord(node.value)) return node
    // PHP writes an empty map as [].
    const isEmpty = node.value === null || (Array.isArray(node.value) && node.value.length === 0)
    if (!isEmpty) this.warn('wrong-type', `Expected an object, so this ${kindOf(node.value)} is ignored.`, node)
    return { ...node, value: undefined }
  }

  /** The entries of a map, without its extensions. */
  entries(node: DocNode): (DocNode & { key: string })[] {
    return membersOf(this.object(node)).filter(({ key }) => !key.startsWith('x-'))
  }

  /** The items of a list. A lone value counts as a list of one. */
  list(start: DocNode): DocNode[] {
    const node = this.follow(start)
    if (Array.isArray(node.value)) return itemsOf(node)
    if (node.value == null || (isRecord(node.value) && Object.keys(node.value).length === 0)) return []
    this.warn('wrong-type', `Expected a list, so this ${kindOf(node.value)} is read as its only item.`, node)
    return [node]
  }

  /** Text, also where YAML took it for a number or it lies in another file. Null if there is none. */
  text(node: DocNode): string | null {
    const { value } = typeof node.value === 'object' ? this.follow(node, 'warn') : node
    if (typeof value === 'string') return value.trim() === '' ? null : value
    return typeof value === 'number' || typeof value === 'boolean' ? String(value) : null
  }

  texts(node: DocNode): string[] {
    return this.list(node)
      .map((item) => this.text(item))
      .filter((text) => text !== null)
  }

  /** Prose, which reads the same however its file ends lines. */
  prose(node: DocNode): string | null {
    const text = this.text(node)?.trim() ?? null
    return text?.includes('\r') ? text.replace(/\r\n?/g, '\n') : text
  }

  /** One of a few words, in any letter case. Another is reported. */
  choice<Word extends string>(node: DocNode, words: readonly Word[]): Word | undefined {
    const written = this.text(node)
    if (written === null) return undefined
    if (words.includes(written as Word)) return written as Word
    const word = words.find((candidate) => candidate.toLowerCase() === written.trim().toLowerCase())
    const hint = word ? '' : didYouMean(written, words) || ` It may be ${words.join(', ')}.`
    if (!word) this.warn('unknown-value', `"${written}" is not a known value of "${node.key}".${hint}`, node)
    return word
  }

  /** A boolean, also in quotes or as YAML 1.1 spells it. */
  flag(node: DocNode): boolean | undefined {
    if (typeof node.value === 'boolean' || node.value == null) return node.value ?? undefined
    if (/^(true|yes|on|1)$/i.test(this.text(node) ?? '')) return true
    if (/^(false|no|off|0)$/i.test(this.text(node) ?? '')) return false
    this.warn('wrong-type', `"${node.key}" must be true or false, so it is ignored.`, node)
    return undefined
  }

  /** Reports keys that look like a typing mistake. Other unknown keys are a generator's own. */
  checkKeys(node: DocNode, known: ReadonlySet<string>): void {
    for (const key in fieldsOf(node)) if (!known.has(key)) this.checkUnknownKey(at(node, key), known)
  }

  checkUnknownKey(node: DocNode, known: Iterable<string>): void {
    const key = String(node.key)
    const meant = key.startsWith('x-') ? undefined : nearest(key, known)
    if (meant === undefined || Math.abs(meant.length - key.length) > 2) return
    this.warnAtKey('unknown-key', `Unknown key "${key}" is ignored. Did you mean "${meant}"?`, node)
  }
}

export type Dialect = '2.0' | '3.0' | '3.1'

export function kindOf(value: unknown): string {
  if (Array.isArray(value)) return 'list'
  return typeof value === 'string' ? 'text' : typeof value
}

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/))
