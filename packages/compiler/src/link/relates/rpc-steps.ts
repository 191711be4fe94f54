import type { Endpoint } from '@x-cli/ir'
import { lastWordsOf, type PathStep, stepsOf, wordsOf } from '@x-cli/ir'
import { memoize } from '@x-cli/util'
import { literalNoun } from './nouns.js'

const DOTTED = /^[a-z]\w*(\.[a-z]\w*)+$/i
const VERB_FIRST = /^(get|list|search|find|describe|create|add|update|edit|set|delete|remove)$/
/** A step under which methods of all kinds lie side by side. */
const SERVICE = /^(api|rest|rpc|v?\d[\w.]*|.*service)$/i

const literal = (key: string): PathStep => ({ key, isId: false })

/**
 * The steps of each path, with an RPC-style name read as a group and a method, so that it has neighbours as a REST
 * path does: `/chat.postMessage` as `/chat/postMessage`, and `/ListJobs` as `/job/List`.
 */
export function groupedStepsIn(endpoints: Endpoint[]): (endpoint: Endpoint) => PathStep[] {
  const flat = endpoints.map(flatName).filter((words) => VERB_FIRST.test(words[0] ?? ''))
  // Among other paths, `/robots.txt` is a file.
  const hasDottedNames =
    endpoints.filter((each) => DOTTED.test(stepsOf(each).at(-1)?.key ?? '')).length * 2 > endpoints.length
  const nouns = new Set(flat.map((words) => literalNoun(words.slice(1).join(' '))))
  return (endpoint) => {
    const steps = stepsOf(endpoint)
    const name = steps.at(-1)?.key ?? ''
    if (hasDottedNames && DOTTED.test(name)) return [...steps.slice(0, -1), ...name.split('.').map(literal)]
    if (nouns.size === 0) return steps
    const [verb = '', ...rest] = flatName(endpoint)
    const noun = literalNoun(rest.join(' '))
    return noun && nouns.has(noun) ? [...steps.slice(0, -1), literal(noun), literal(verb)] : steps
  }
}

/** Whether it is a DELETE, or a method such as `/files.delete`. */
export const isRemoval = memoize(
  (endpoint: Endpoint): boolean =>
    endpoint.method === 'DELETE' || /^(delete|del|remove|destroy)$/.test(lastWordsOf(endpoint)[0] ?? ''),
)

/** The words of a method's name that stands in no group. */
function flatName(endpoint: Endpoint): string[] {
  const steps = stepsOf(endpoint)
  const [outer, last] = [steps.at(-2), steps.at(-1)]
  return last && !last.param && (!outer || SERVICE.test(outer.key)) ? wordsOf(last.key) : []
}
