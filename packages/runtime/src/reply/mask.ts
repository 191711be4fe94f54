// Replaces the values of some fields in a reply. It never changes what it is given.

import { ANY_DEPTH, ANY_FIELD, MASKED } from '@x-cli/ir'
import { foldSpelling, ifPossible, mapChildren } from '@x-cli/util'
import { parseJson, stringifyJson } from '@x-cli/wire'

/** The rests of the paths that go on at one place in a reply. */
type Paths = readonly (readonly string[])[]

/** A field's keys repeat, so where each leads is worked out once. Maps keyed by ids could grow this without end. */
const MAX_REMEMBERED_KEYS = 1000

export class Mask {
  readonly #paths: Paths
  readonly #states: Map<string, Mask>
  readonly #next = new Map<string, Mask | undefined>()
  readonly #isEnd: boolean
  /** The last name of each path, folded. */
  readonly names: string[]

  private constructor(paths: Paths, states: Map<string, Mask>) {
    this.#paths = paths
    this.#states = states
    this.#isEnd = paths.some((path) => path.length === 0)
    this.names = [...new Set(paths.flatMap((path) => path.findLast((step) => !isWildcard(step)) ?? []))]
  }

  /** A key matches in any letter case and with any separators, since replies drift from their documents. */
  static of(paths: Paths): Mask {
    return new Mask(
      paths.map((path) => path.map((step) => (isWildcard(step) ? step : foldSpelling(step)))),
      new Map(),
    )
  }

  /** `taken` receives each value that was replaced. */
  apply(value: unknown, taken: unknown[]): unknown {
    if (this.#isEnd) {
      // That there is no value gives nothing away.
      if (value != null) taken.push(value)
      return value == null ? value : MASKED
    }
    if (typeof value === 'string') return this.#applyToText(value, taken)
    return mapChildren(value, (inner, key) => {
      const mask = typeof key === 'number' ? this.#step(undefined) : this.#after(key)
      return mask ? mask.apply(inner, taken) : inner
    })
  }

  /** Logs, events and webhooks carry JSON within a string. */
  #applyToText(text: string, taken: unknown[]): string {
    if (!text.includes('"')) return text
    const keys = [...text.matchAll(/"([^"\\]{1,100})\\*"\s*:/g)].map(([, key = '']) => foldSpelling(key))
    if (!this.names.some((name) => keys.includes(name))) return text
    const value = structureIn(text)
    if (value === undefined) return MASKED
    const masked = this.apply(value, taken)
    return masked === value ? text : (stringifyJson(masked) as string)
  }

  #after(key: string): Mask | undefined {
    if (this.#next.has(key)) return this.#next.get(key)
    const whole = this.#step(foldSpelling(key))
    // A key such as `owner.phone` takes several steps.
    const bySteps = key.includes('.')
      ? key
          .split('.')
          .reduce<Mask | undefined>(
            (mask, part) => (!mask || mask.#isEnd ? mask : mask.#step(foldSpelling(part))),
            this,
          )
      : undefined
    const next = whole && bySteps ? this.#state([...whole.#paths, ...bySteps.#paths]) : (whole ?? bySteps)
    if (this.#next.size < MAX_REMEMBERED_KEYS) this.#next.set(key, next)
    return next
  }

  /** Into a field, or with no key into a list's item. A list is no level, though `*` may stand for its items. */
  #step(key: string | undefined): Mask | undefined {
    if (key === undefined && this.#paths.every(([step]) => step !== ANY_FIELD)) return this
    const follow = (path: readonly string[]): Paths => {
      const [step, ...rest] = path
      if (key === undefined) return step === ANY_FIELD ? [path, rest] : [path]
      if (step === ANY_DEPTH) return rest.length === 0 ? [rest] : [path, ...follow(rest)]
      return step === ANY_FIELD || step === key ? [rest] : []
    }
    const paths = this.#paths.flatMap(follow)
    return paths.length > 0 ? this.#state(paths) : undefined
  }

  #state(paths: Paths): Mask {
    const distinct = new Map(paths.map((path) => [JSON.stringify(path), path]))
    const key = [...distinct.keys()].sort().join()
    const state = this.#states.get(key) ?? new Mask([...distinct.values()], this.#states)
    this.#states.set(key, state)
    return state
  }
}

const isWildcard = (step: string): boolean => step === ANY_DEPTH || step === ANY_FIELD

/** The object or list that a text spells in JSON. */
export const structureIn = (text: string): unknown =>
  /^\s*[[{]/.test(text) ? ifPossible(() => parseJson(text)) : undefined
