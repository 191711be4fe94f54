import type { Ir, Tool } from '@x-cli/ir'
import { argumentsSchema, authVariables, clip, estimateTokens, fittedInputSchema, isReadOnly, toolsOf } from '@x-cli/ir'
import { preferredSchemes } from '../auth-example.js'
import { WORDING } from '../wording.js'
import { pipedCall } from './command.js'
import { aboutOf, frontmatter, shortTitle } from './frontmatter.js'
import { blocks, bullets, code, inline, prose, withoutLoaderSyntax } from './text.js'
import { partsOf } from './tool.js'

const ABOUT_TOKENS = 90
const EXAMPLE_TOKENS = 120
const URL_CHARS = 150
const VARIABLES_NAMED = 2
const NO_SYLLABLE = /[b-df-hj-np-tv-xz]{4,}/gi
/** Outside the common alphabets, punctuation, kana, Hangul and everyday Chinese. */
const RARE_CHARACTER = /[^\s -\u06ff\u2000-\u206f\u3000-\u30ff\u4e00-\u9fff\uac00-\ud7af\uff00-\uffef]/g

interface SkillPage {
  fields: Record<string, string>
  /** The command that runs the skill. */
  runtime: string
  /** Ways to list the tools, the fullest first. The first that fits is taken, or else the last. */
  indexes: (() => string)[]
  maxTokens: number
}

export function skillPage(ir: Ir, { fields, runtime, indexes, maxTokens }: SkillPage): string {
  const words = WORDING[ir.lang]
  const head = frontmatter(ir.name, fields)
  const about = aboutOf(ir, ABOUT_TOKENS)
  const title = `# ${inline(shortTitle(ir))}`
  const intro = !fields.description?.includes(about) && prose(about)
  const guide = ir.instructions ?? false
  const manual = blocks(
    `## ${words.calling}`,
    words.pipe,
    pipedCall(firstCall(ir), runtime),
    words.result,
    words.otherMethods,
    bullets([words.search, words.describe]),
    `## ${words.notes}`,
    bullets(notesOf(ir)),
    `## ${words.tools}`,
  )
  const pageWith = (...parts: (string | false)[]): string =>
    `${blocks(head, withoutLoaderSyntax(blocks(title, ...parts)))}\n`
  let index = ''
  for (const makeIndex of indexes) {
    index = makeIndex()
    // The team's guide is theirs to size, so it takes no room from the rest.
    if (tokensAtMost(pageWith(intro, manual, index)) <= maxTokens) return pageWith(intro, guide, manual, index)
  }
  return pageWith(guide, manual, index)
}

/** The estimate is for words. Codes and rare characters cost a tokenizer far more. */
export function tokensAtMost(text: string): number {
  const charsIn = (pattern: RegExp): number => text.match(pattern)?.join('').length ?? 0
  return estimateTokens(text) + charsIn(NO_SYLLABLE) / 2 + charsIn(RARE_CHARACTER) * 2
}

/** The document's server, if a request can be sent to it as it stands. */
export const webBaseUrl = ({ base_url }: Ir): string | undefined =>
  base_url && /^https?:\/\//i.test(base_url) ? base_url : undefined

function notesOf(ir: Ir): string[] {
  const words = WORDING[ir.lang]
  const aboutCommands = ir.cli_tools.length > 0 ? [words.commandFolder] : []
  if (ir.domains.length === 0) return [words.select, ...aboutCommands]
  const takesFiles = toolsOf(ir).some((tool) => fittedInputSchema(ir, tool).json.includes('"$file"'))
  const variables = preferredSchemes(ir).flatMap(([preferred]) =>
    authVariables(ir).flatMap(({ name, scheme }) => (scheme === preferred ? name : [])),
  )
  const named = variables.slice(0, VARIABLES_NAMED).map(code).join(', ')
  const url = webBaseUrl(ir)
  return [
    words.flatArguments,
    words.select,
    ...(takesFiles ? [words.files] : []),
    ...aboutCommands,
    url ? words.baseUrl(code(clip(url, URL_CHARS))) : words.noBaseUrl,
    words.credentials(variables.length > VARIABLES_NAMED ? `${named}, …` : named),
  ]
}

/** The call that is safest to try as it stands: a read that needs no made-up value, at a short path. */
function firstCall(ir: Ir): string {
  const risk = (tool: Tool): number =>
    (isReadOnly(tool) ? 0 : 1000) +
    (argumentsSchema(tool).required?.length ?? 0) * 10 +
    (tool.kind === 'endpoint' ? Number(tool.deprecated) * 5 + tool.path.split('/').length / 100 : 1)
  const safest = toolsOf(ir)
    .map((tool) => ({ tool, risk: risk(tool) }))
    .sort((a, b) => a.risk - b.risk)
    .find(({ tool }) => tokensAtMost(partsOf(ir, tool).example) <= EXAMPLE_TOKENS)
  return safest ? partsOf(ir, safest.tool).example : '{"name":"…","arguments":{}}'
}
