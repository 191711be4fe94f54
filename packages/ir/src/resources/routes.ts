// Reads a path as a collection, an id and a verb, whether it is written in the style of REST or of RPC.

import { cached } from '@x-cli/util'
import { idNameOf, type PathStep, stepsOf } from '../discovery/path.js'
import { wordsOf } from '../discovery/words.js'
import type { Endpoint, Param } from '../model.js'
import type { RecordAction } from './model.js'
import { literalNoun, stepNoun, toNoun } from './nouns.js'

export interface Route {
  /** The steps to the collection. */
  steps: PathStep[]
  /** The placeholder that picks one of its records. */
  idParam: Param | undefined
  /** What the path's verb says is done, as in `/user/add`. */
  verb: RecordAction | undefined
  /** What the path last speaks of. */
  noun: string
}

const DOTTED = /^[a-z]\w*(\.[a-z]\w*)+$/i
const VERB_FIRST = /^(get|list|search|find|describe|create|add|update|edit|set|delete|remove)$/
/** A step under which methods of all kinds lie side by side. */
const SERVICE = /^(api|rest|rpc|v?\d[\w.]*|.*service)$/i
const VERBS: [RegExp, RecordAction][] = [
  [/^(delete|del|remove|destroy)$/, 'delete'],
  [/^(create|add|insert|save)$/, 'create'],
  [/^(update|edit|modify)$/, 'change'],
  [/^(list|page|search|query|filter|all)$/, 'list'],
  [/^(get|find|describe|details?|info)$/, 'read'],
]
/** After an id, other verbs are about the record's parts: `/teams/{id}/remove` takes a member out. */
const VERB_AFTER_ID = /^(delete|destroy|update)$/i
/** These verbs are nouns too. */
const LIST_NOUN = /^(page|list|filter|query|search)$/i

const literal = (key: string): PathStep => ({ key, isId: false })

/**
 * The steps of each path, with an RPC-style name read as a group and a method, so that it has neighbours as a REST
 * path does: `/chat.postMessage` as `/chat/postMessage`, and `/ListJobs` as `/job/List`.
 */
export function groupSteps(endpoints: Endpoint[]): (endpoint: Endpoint) => PathStep[] {
  const flat = endpoints.map(splitFlatName).filter((words) => VERB_FIRST.test(words[0] ?? ''))
  // Among other paths, `/robots.txt` is a file.
  const hasDottedNames =
    endpoints.filter((each) => DOTTED.test(stepsOf(each).at(-1)?.key ?? '')).length * 2 > endpoints.length
  const nouns = new Set(flat.map((words) => literalNoun(words.slice(1).join(' '))))
  // `/sys-config` is a collection and no method, where `/sys-config/{id}` goes on from it.
  const outer = new Set(nouns.size > 0 ? endpoints.map((each) => stepsOf(each).at(-2)?.key) : [])
  const markCollections = findVerbLikeCollections(endpoints)
  return (endpoint) => {
    const steps = markCollections(stepsOf(endpoint))
    const name = steps.at(-1)?.key ?? ''
    if (hasDottedNames && DOTTED.test(name)) return [...steps.slice(0, -1), ...name.split('.').map(literal)]
    if (nouns.size === 0 || outer.has(name)) return steps
    const [verb = '', ...rest] = splitFlatName(endpoint)
    const noun = literalNoun(rest.join(' '))
    return noun && nouns.has(noun) ? [...steps.slice(0, -1), literal(noun), literal(verb)] : steps
  }
}

/** `page` in `/site/page/{id}` and `list` in `/mail/list/{listId}` are collections, in every path through them. */
function findVerbLikeCollections(endpoints: Endpoint[]): (steps: PathStep[]) => PathStep[] {
  const pathTo = (steps: PathStep[], at: number): string => JSON.stringify(steps.slice(0, at + 1).map(({ key }) => key))
  const paths = new Set<string>()
  for (const endpoint of endpoints) {
    stepsOf(endpoint).forEach(({ key }, at, steps) => {
      if (LIST_NOUN.test(key) && takesOwnId(endpoint, key, steps[at + 1]?.param)) paths.add(pathTo(steps, at))
    })
  }
  return (steps) =>
    paths.size === 0
      ? steps
      : steps.map((step, at) => (paths.has(pathTo(steps, at)) ? { ...step, isCollection: true } : step))
}

function takesOwnId({ method }: Endpoint, collection: string, param: Param | undefined): boolean {
  const { entity, key } = idNameOf(param?.name ?? '')
  if (!/^(id|uuid|slug)$/.test(key)) return false
  // ExaVault's `GET /resources/list/{id}` lists what lies in one folder.
  return entity ? toNoun(entity) === toNoun(collection) : collection !== 'list' || method !== 'GET'
}

/** The words of a method's name that stands in no group. */
function splitFlatName(endpoint: Endpoint): string[] {
  const steps = stepsOf(endpoint)
  const [outer, last] = [steps.at(-2), steps.at(-1)]
  return last && !last.param && (!outer || SERVICE.test(outer.key)) ? wordsOf(last.key) : []
}

export function readRoute(whole: PathStep[]): Route {
  // A query or a fragment in a path only tells operations apart.
  const end = whole.findIndex(({ key }) => /[?#]/.test(key))
  const cut = whole[end]?.key.replace(/[?#].*/, '')
  const steps = end < 0 ? [...whole] : [...whole.slice(0, end), ...(cut ? [literal(cut)] : [])]
  const named = whole.findLast(stepNoun)
  const takeId = (): Param | undefined => (steps.at(-1)?.isId ? steps.pop()?.param : undefined)
  const lastId = takeId()
  const verb = readVerb(steps.at(-2), steps.at(-1))
  if (verb) steps.pop()
  return { steps, idParam: lastId ?? takeId(), verb, noun: named ? stepNoun(named) : '' }
}

/** A verb stands alone, as in `/user/getById`, or with its group's own noun, as in `/user/addUser`. */
function readVerb(group: PathStep | undefined, step: PathStep | undefined): RecordAction | undefined {
  if (!group || !step || step.param || step.isCollection || (group.isId && !VERB_AFTER_ID.test(step.key)))
    return undefined
  const verb = findVerb(step.key)
  return verb && (wordsOf(step.key).length === 1 || ['', stepNoun(group)].includes(stepNoun(step))) ? verb : undefined
}

const findVerb = cached((key: string) => {
  const words = wordsOf(key)
  return VERBS.find(([pattern]) => words.some((word) => pattern.test(word)))?.[1] ?? null
})
