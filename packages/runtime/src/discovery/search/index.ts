import { estimateTokens, findTool, type Ir, labelOf, shortNameOf, type Tool, toolsOf } from '@x-cli/ir'
import type { SearchAnswer } from '../../core/catalogue.js'
import { findResources, foldStep, openResources } from '../map/open.js'
import { listNouns, renderActions, renderMap } from '../map/render.js'
import { buildTree, type ResourceNode } from '../map/tree.js'
import { parseQuery } from './query.js'
import { rankTools } from './rank.js'

/** A map and a line for each result stay within 600 tokens together, unless the results take over half. */
const ANSWER_TOKENS = 590
const MIN_MAP_TOKENS = 290
/** What a result's line takes beside its name and description. */
const ARGUMENT_TOKENS = 8
const MAX_NAME_LENGTH = 300

export interface SearchRequest {
  phrasings: string[]
  /** How many matches are given. */
  count: number
  /** The caller's own limit, which also holds for a resource's operations. */
  limit: number | undefined
  allowed(tool: Tool): boolean
}

export function answerSearch(ir: Ir, { phrasings, count, limit, allowed }: SearchRequest): SearchAnswer {
  let tree: ResourceNode | undefined
  const getTree = (): ResourceNode => (tree ??= buildTree(ir, toolsOf(ir).filter(allowed)))
  const findNamed = (text: string): ResourceNode[] => {
    const tool = findTool(ir, text)
    const mayBeName = text.length <= MAX_NAME_LENGTH && !/\s/.test(text) && !(tool && allowed(tool))
    return mayBeName ? findResources(getTree(), text) : []
  }
  const named = phrasings.map((text) => findNamed(text.trim()))
  const opened = openResources([...new Set(named.flat())], limit)
  const isOpened = named.some(({ length }) => length > 0)
  const tasks = phrasings.filter((_, at) => named[at]?.length === 0)
  // A single word may be meant as a task too, so its matches follow a resource that has few operations.
  const words = phrasings.filter((text) => !text.includes('/'))
  const { tools, best } = rankTools(ir, tasks.length > 0 ? tasks : words, allowed)
  const matches = tools.slice(0, count)
  const found =
    tasks.length > 0
      ? [...new Set([...matches, ...opened.tools])].slice(0, limit)
      : [...new Set([...opened.tools, ...matches])].slice(0, Math.max(count, opened.tools.length))
  const answer: SearchAnswer = { results: found.map(labelOf) }
  const note = tasks.flatMap((text) => explainMissingAction(text, getTree) ?? []).join(' ')
  if (note) answer.note = note
  if (tasks.length > 1 && best.length > 1) answer.best = best.filter((tool) => found.includes(tool)).map(({ id }) => id)
  if (isOpened) answer.opened = true
  if (isOpened ? opened.unlisted.length === 0 : best.length > 0) return answer

  const lines = found.map((tool) => `${shortNameOf(ir, tool)} ${labelOf(tool).desc}`)
  const spent = estimateTokens(lines.join('\n') + note) + lines.length * ARGUMENT_TOKENS
  const tokens = Math.max(MIN_MAP_TOKENS, ANSWER_TOKENS - spent)
  if (isOpened) return { ...answer, map: renderMap(opened.unlisted, tokens, ir.lang) }
  if (getTree().size === 0) return { ...answer, nouns: [], note: 'No operation is open to this caller.' }
  return { ...answer, nouns: listNouns(getTree()), map: renderMap([getTree()], tokens, ir.lang) }
}

/** For "delete an issue" where issues cannot be deleted, so that the caller stops searching. */
function explainMissingAction(text: string, getTree: () => ResourceNode): string | undefined {
  const [clause, ...others] = parseQuery(text)
  const { intent, concepts = [] } = clause ?? {}
  if (others.length > 0 || !(intent === 'create' || intent === 'update' || intent === 'delete')) return undefined
  const nouns = concepts.filter(({ isCommonVerb }) => !isCommonVerb).map(({ term }) => term)
  const resources = findResources(getTree(), nouns.join('')).sort((a, b) => b.operations.length - a.operations.length)
  // An action by another name, such as `cancel` or a PUT that creates, may be what is meant. So may one on a part that
  // the query names, as in "remove a contact from a contact group".
  const mayBeMeant = ({ size, step }: ResourceNode): boolean => size === 1 || nouns.includes(foldStep(step))
  const mayDo = ({ operations, parts }: ResourceNode): boolean =>
    [...operations, ...[...parts.values()].flatMap((part) => (mayBeMeant(part) ? part.operations : []))].some(
      ({ tool }) => (intent === 'delete' ? tool.effect === 'delete' : tool.effect === 'write'),
    )
  const [largest] = resources
  if (!largest?.operations.length || resources.some(mayDo)) return undefined
  return `The resource "${largest.name}" offers no ${intent}, only: ${renderActions(largest)}.`
}
