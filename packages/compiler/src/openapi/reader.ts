import { didYouMean, isRecord, nearest, withCommas } from '@x-cli/util'
import { MAX_NESTING, MAX_REPEATED_CHARACTERS } from '../load/limits.js'
import { type References, refOf } from '../load/references.js'
import { at, fieldsOf, itemsOf, membersOf, type Spot, whereKeyOf, whereOf } from '../load/spot.js'
import { type Reporter, SourceError } from '../problems/problem.js'

const DANGLING_CODES = new Set(['broken-ref', 'file-not-found'])
const BROKEN_REF_REMEDY = 'If you cannot mend the document, set allowBrokenRefs (--allow-broken-refs).'

/** Reads values of a document through its references, and reports those that are not what they should be. */
export class Reader {
  readonly root: Spot
  readonly dialect: Dialect
  readonly references: References
  readonly reporter: Reporter
  /** The objects whose broken reference has been reported. */
  readonly broken = new Set<unknown>()
  allowsBrokenRefs = false
  readonly #followed = new Map<unknown, number>()
  #repeated = 0

  constructor(root: Spot, dialect: Dialect, references: References, reporter: Reporter) {
    this.root = root
    this.dialect = dialect
    this.references = references
    this.reporter = reporter
  }

  warn(code: string, message: string, spot: Spot): void {
    this.reporter.warn(code, message, whereOf(spot))
  }

  warnAtKey(code: string, message: string, spot: Spot): void {
    this.reporter.warn(code, message, whereKeyOf(spot))
  }

  /** What the reference at a spot leads to. If it is broken, that is an error unless calls can do without it. */
  target(ref: Spot, severity: keyof Reporter = 'error'): Spot | undefined {
    const target = this.references.lookUp(String(ref.value), ref)
    if (!(target instanceof SourceError)) return target
    this.broken.add(ref.parent?.value)
    const { code, message, where = whereOf(ref) } = target
    if (severity === 'warn' || !DANGLING_CODES.has(code)) this.reporter[severity](code, message, where)
    else if (this.allowsBrokenRefs) this.reporter.warn(code, message, where)
    else this.reporter.error(code, `${message}\n${BROKEN_REF_REMEDY}`, where)
    return undefined
  }

  /** Follows references to a value that is none. Where they lead nowhere, the spot has no value. */
  follow(start: Spot, severity: keyof Reporter = 'error'): Spot {
    let spot = start
    for (let hops = 0; refOf(spot.value) !== undefined; hops++) {
      if (hops === MAX_NESTING) {
        this.reporter[severity](
          'circular-ref',
          'This reference leads only to more references.',
          whereOf(at(start, '$ref')),
        )
        return { ...start, value: undefined }
      }
      spot = this.target(at(spot, '$ref'), severity) ?? { ...spot, value: undefined }
    }
    if (spot !== start) this.#countRepeat(spot.value, start)
    return spot
  }

  /** What many references share is written out for each of them, so a small document could make a huge IR. */
  #countRepeat(value: unknown, ref: Spot): void {
    const known = this.#followed.get(value)
    const size = known === 0 ? JSON.stringify(value ?? null).length : (known ?? 0)
    this.#followed.set(value, size)
    this.#repeated += size
    if (this.#repeated <= MAX_REPEATED_CHARACTERS) return
    const limit = withCommas(MAX_REPEATED_CHARACTERS)
    throw new SourceError('too-large', `References repeat more than the limit of ${limit} characters.`, whereOf(ref))
  }

  /** The object at a spot. Anything else there is reported, and read as nothing. */
  object(start: Spot, severity?: keyof Reporter): Spot {
    const spot = this.follow(start, severity)
    if (spot.value === undefined || isRecord(spot.value)) return spot
    // PHP writes an empty map as [].
    const isEmpty = spot.value === null || (Array.isArray(spot.value) && spot.value.length === 0)
    if (!isEmpty) this.warn('wrong-type', `Expected an object, so this ${kindOf(spot.value)} is ignored.`, spot)
    return { ...spot, value: undefined }
  }

  /** The entries of a map, without its extensions. */
  entries(spot: Spot): (Spot & { key: string })[] {
    return membersOf(this.object(spot)).filter(({ key }) => !key.startsWith('x-'))
  }

  /** The items of a list. A lone value counts as a list of one. */
  list(start: Spot): Spot[] {
    const spot = this.follow(start)
    if (Array.isArray(spot.value)) return itemsOf(spot)
    if (spot.value == null || (isRecord(spot.value) && Object.keys(spot.value).length === 0)) return []
    this.warn('wrong-type', `Expected a list, so this ${kindOf(spot.value)} is read as its only item.`, spot)
    return [spot]
  }

  /** Text, also where YAML took it for a number or it lies in another file. Null if there is none. */
  text(spot: Spot): string | null {
    const { value } = typeof spot.value === 'object' ? this.follow(spot, 'warn') : spot
    if (typeof value === 'string') return value.trim() === '' ? null : value
    return typeof value === 'number' || typeof value === 'boolean' ? String(value) : null
  }

  texts(spot: Spot): string[] {
    return this.list(spot).flatMap((item) => this.text(item) ?? [])
  }

  /** Prose, which reads the same however its file ends lines. */
  prose(spot: Spot): string | null {
    const text = this.text(spot)?.trim() ?? null
    return text?.includes('\r') ? text.replace(/\r\n?/g, '\n') : text
  }

  /** One of a few words, in any letter case. Another is reported. */
  choice<Word extends string>(spot: Spot, words: readonly Word[]): Word | undefined {
    const written = this.text(spot)
    if (written === null) return undefined
    if (words.includes(written as Word)) return written as Word
    const word = words.find((candidate) => candidate.toLowerCase() === written.trim().toLowerCase())
    const hint = word ? '' : didYouMean(written, words) || ` It may be ${words.join(', ')}.`
    if (!word) this.warn('unknown-value', `"${written}" is not a known value of "${spot.key}".${hint}`, spot)
    return word
  }

  /** A boolean, also in quotes or as YAML 1.1 spells it. */
  flag(spot: Spot): boolean | undefined {
    if (typeof spot.value === 'boolean' || spot.value == null) return spot.value ?? undefined
    if (/^(true|yes|on|1)$/i.test(this.text(spot) ?? '')) return true
    if (/^(false|no|off|0)$/i.test(this.text(spot) ?? '')) return false
    this.warn('wrong-type', `"${spot.key}" must be true or false, so it is ignored.`, spot)
    return undefined
  }

  /** Reports keys that look like a slip of the keyboard. Other unknown keys are a generator's own. */
  checkKeys(spot: Spot, known: ReadonlySet<string>): void {
    for (const key in fieldsOf(spot)) if (!known.has(key)) this.checkUnknownKey(at(spot, key), known)
  }

  checkUnknownKey(spot: Spot, known: Iterable<string>): void {
    const key = String(spot.key)
    const meant = key.startsWith('x-') ? undefined : nearest(key, known)
    if (meant === undefined || Math.abs(meant.length - key.length) > 2) return
    this.warnAtKey('unknown-key', `Unknown key "${key}" is ignored. Did you mean "${meant}"?`, spot)
  }
}

export type Dialect = '2.0' | '3.0' | '3.1'

export function kindOf(value: unknown): string {
  if (Array.isArray(value)) return 'list'
  return typeof value === 'string' ? 'text' : typeof value
}

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/))
