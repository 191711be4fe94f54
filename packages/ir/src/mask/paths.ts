// The one matcher of field paths such as `**.owner.phone`. The build steps it through schemas, and a call through values.

import { foldSpelling, splitLevels } from '@x-cli/util'
import { ANY_DEPTH, ANY_FIELD } from '../rules.js'

type Path = readonly string[]
type Paths = readonly Path[]
type Fold = (name: string) => string

/** What is left of some paths after one step into a field. */
interface Rests {
  ofAnyName: Path[]
  byName: Map<string, Path[]>
}

/** A field's keys repeat, so where each leads is worked out once. Maps keyed by ids could grow this without end. */
const MAX_REMEMBERED_KEYS = 1000

/** A history may have a column for each side of a change: `old_ssn`, `newSsn`, `ssn_before`. */
const VERSION_OF_FIELD =
  /^(?:(?:[oO]ld|[nN]ew|[pP]rev(?:ious)?|[oO]riginal)(?:[_-]|(?=\p{Lu}))|[原旧新])(.+)|^(.+)(?:[_-](?:old|new|before|after)|Old|New|Before|After)$/u

export const isWildcard = (step: string): boolean => step === ANY_DEPTH || step === ANY_FIELD

/** The rests of some paths, at one place in a reply. Equal rests are the same object. */
export class PathMatcher {
  /** A path ends here. */
  readonly isEnd: boolean
  /** The last name of each path, folded. */
  readonly names: string[]
  readonly #paths: Paths
  readonly #fold: Fold
  readonly #states: Map<string, PathMatcher>
  readonly #next = new Map<string, PathMatcher | undefined>()
  readonly #byOwnRests = new Map<string, PathMatcher | undefined>()
  #rests: Rests | undefined
  #items: PathMatcher | undefined

  private constructor(paths: Paths, fold: Fold, states: Map<string, PathMatcher>) {
    this.#paths = paths
    this.#fold = fold
    this.#states = states
    this.isEnd = paths.some((path) => path.length === 0)
    this.names = [...new Set(paths.flatMap((path) => path.findLast((step) => !isWildcard(step)) ?? []))]
  }

  /** By default a key matches in any spelling, since replies drift from their documents. */
  static of(paths: Paths, fold: Fold = foldSpelling): PathMatcher {
    const folded = paths.map((path) => path.map((step) => (isWildcard(step) ? step : fold(step))))
    return new PathMatcher(folded, fold, new Map())
  }

  /** Nothing where no path leads into this field. */
  enterField(key: string): PathMatcher | undefined {
    if (this.#next.has(key)) return this.#next.get(key)
    const [, afterPrefix, beforeSuffix] = (this.#fold === foldSpelling && VERSION_OF_FIELD.exec(key)) || []
    const field = afterPrefix ?? beforeSuffix
    const ofField = field === undefined ? undefined : this.#step(this.#fold(field))
    const whole = ofField?.isEnd ? ofField : this.#step(this.#fold(key))
    // A key such as `owner.phone` or `owner[phone]` takes several steps.
    const levels = splitLevels(key)
    const enter = (at: PathMatcher | undefined, level: string): PathMatcher | undefined =>
      !at || at.isEnd ? at : at.#step(this.#fold(level))
    const bySteps = levels.length > 1 ? levels.reduce(enter, this) : undefined
    const next = whole && bySteps ? this.#findState([...whole.#paths, ...bySteps.#paths]) : (whole ?? bySteps)
    if (this.#next.size < MAX_REMEMBERED_KEYS) this.#next.set(key, next)
    return next
  }

  /** Into a field that no path names, such as a map's value. */
  enterAnyField(): PathMatcher | undefined {
    return this.enterField('\0')
  }

  /** A list is no level, though `*` may stand for its items. */
  enterItems(): PathMatcher {
    this.#items ??= this.#findState(
      this.#paths.flatMap((path) => (path[0] === ANY_FIELD ? [path, path.slice(1)] : [path])),
    )
    return this.#items
  }

  #step(key: string): PathMatcher | undefined {
    this.#rests ??= groupRests(this.#paths)
    const own = this.#rests.byName.get(key) ?? []
    // Most keys leave the same rests, so a key costs no more where there are many paths.
    const spelt = JSON.stringify(own)
    if (!this.#byOwnRests.has(spelt)) {
      const paths = [...this.#rests.ofAnyName, ...own]
      this.#byOwnRests.set(spelt, paths.length > 0 ? this.#findState(paths) : undefined)
    }
    return this.#byOwnRests.get(spelt)
  }

  #findState(paths: Paths): PathMatcher {
    const distinct = new Map(paths.map((path) => [JSON.stringify(path), path]))
    const key = [...distinct.keys()].sort().join()
    const state = this.#states.get(key) ?? new PathMatcher([...distinct.values()], this.#fold, this.#states)
    this.#states.set(key, state)
    return state
  }
}

function groupRests(paths: Paths): Rests {
  const rests: Rests = { ofAnyName: [], byName: new Map() }
  const follow = (path: Path): void => {
    const [step, ...rest] = path
    if (step === undefined) return
    if (step === ANY_DEPTH && rest.length > 0) {
      rests.ofAnyName.push(path)
      follow(rest)
    } else if (isWildcard(step)) rests.ofAnyName.push(rest)
    else rests.byName.set(step, [...(rests.byName.get(step) ?? []), rest])
  }
  paths.forEach(follow)
  return rests
}
