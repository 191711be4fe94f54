import { memoize } from '@x-cli/util'
import { describeAccess } from '../access.js'
import { kindTraits } from '../kinds.js'
import type { Tool } from '../model.js'
import { needsConfirmation } from '../rules.js'
import { routeOf, routeText } from './route.js'
import { estimateTokens } from './tokens.js'
import { wordsOf } from './words.js'

const DESC_TOKENS = 30
/** No more of a text is read to find its opening. */
const OPENING_CHARS = 600

interface Label {
  id: string
  method: string
  path: string
  desc: string
}

/** How a tool is named in search results and relates. */
export const labelOf = memoize(
  (tool: Tool): Label => ({
    id: tool.id,
    ...routeOf(tool),
    desc: descOf(tool) + renderAccessNote(tool) + (needsConfirmation(tool) ? ' (needs confirmation)' : ''),
  }),
)

/** Follows a tool's description, wherever that is shown. */
export function renderAccessNote(tool: Tool): string {
  const access = describeAccess(tool)
  return access && ` (${access})`
}

/** What stands for a tool that says nothing of itself. */
export const toolTitle = (tool: Tool): string => (kindTraits(tool).request ? routeText(tool) : tool.id)

function descOf(tool: Tool): string {
  const desc = tool.summary?.trim()
    ? opening(tool.summary, DESC_TOKENS)
    : firstSentence(tool.description?.trim() || wordsOf(tool.operation_id ?? '').join(' '), DESC_TOKENS)
  return `${desc || toolTitle(tool)}${tool.deprecated ? ' (deprecated)' : ''}`
}

/** The opening of a text on one line, without link targets and markup, within a number of tokens. */
export function opening(text: string, tokens: number): string {
  const plain = text
    .slice(0, OPENING_CHARS)
    .replace(/!?\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/<\/?(?:p|br|b|i|a|em|strong|code|div|span|ul|li)\b[^<>]*>|\*\*|^\s*(?:#+|>) /gm, ' ')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
  const cost = estimateTokens(plain)
  if (cost <= tokens) return plain
  const kept = plain.slice(0, Math.floor((plain.length * tokens) / cost))
  const sentences = /^.*(?:[.!?](?= )|[。！？])/.exec(kept)?.[0] ?? ''
  if (sentences.length > kept.length / 2) return sentences
  return `${kept.replace(/ \S{0,20}$|[\ud800-\udbff]$/, '')}…`
}

export function firstSentence(text: string, tokens: number): string {
  const paragraph = text.trimStart().split(/\r?\n\s*\n/, 1)[0] ?? ''
  const sentence = opening(paragraph, tokens).split(/(?<!\b(?:e\.g|i\.e|etc|vs))\.(?: |$)|。/, 1)[0] ?? ''
  return sentence.trim()
}
