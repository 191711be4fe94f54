import type { Ir, Tool } from '@x-cli/ir'
import {
  apisOf,
  authVariables,
  clip,
  estimateTokens,
  everyTool,
  findAuthFileVariables,
  fittedInputSchema,
  isReadOnly,
  kindTraits,
  perPart,
  sendsNoRequests,
  shortNameOf,
  toolsOf,
} from '@x-cli/ir'
import { memoize } from '@x-cli/util'
import { preferredSchemes } from '../auth-example.js'
import { WORDING } from '../wording.js'
import { shellCall } from './command.js'
import { aboutOf, frontmatter, namePrograms, shortTitle } from './frontmatter.js'
import { findTopic } from './kinds.js'
import { resourcesOf } from './resources.js'
import { blocks, bullets, code, fenced, inline, prose, withoutLoaderSyntax } from './text.js'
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
  /** The command that starts the shell client. */
  client: string
  /** Ways to list the tools, the fullest first. The first that fits is taken, or else the last. */
  indexes: (() => string)[]
  maxTokens: number
}

export function skillPage(ir: Ir, { fields, client, indexes, maxTokens }: SkillPage): string {
  const words = WORDING[ir.lang]
  const head = frontmatter(ir.name, fields)
  const about = aboutOf(ir, ABOUT_TOKENS)
  const title = `# ${inline(shortTitle(ir))}`
  const intro = !fields.description?.includes(about) && prose(about)
  const guide = ir.instructions ?? false
  const manual = blocks(
    `## ${words.calling}`,
    words.client,
    fenced([`${client} search ${words.taskWords}`, firstCall(ir, client)].join('\n'), 'sh'),
    bullets(words.usage),
    words.script,
    fenced(`${client} run <<'EOF'\n${words.scriptBody}\nEOF`, 'sh'),
    words.plans,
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

export const takesFiles = (ir: Ir): boolean => toolsOf(ir).some((tool) => takesFile(ir, tool))

const takesFile = perPart((ir, tool): boolean => {
  const { argumentsJson, defsJson = '' } = fittedInputSchema(ir, tool)
  return [...argumentsJson.values(), defsJson].some((json) => json.includes('"$file"'))
})

function notesOf(ir: Ir): string[] {
  const words = WORDING[ir.lang]
  const aboutCommands = ir.cli_tools.length > 0 ? [words.programs(inline(namePrograms(ir))), words.commandFolder] : []
  const secrets = [...new Set(everyTool(ir).flatMap((tool) => kindTraits(tool).serverSecrets?.() ?? []))]
    .map(code)
    .join(', ')
  const aboutTools = [
    ...(takesFiles(ir) ? [words.files] : []),
    ...(toolsOf(ir).some(({ selected_by }) => selected_by === 'caller') ? [words.howToSelect] : []),
    ...aboutCommands,
    ...(secrets ? [words.serverSecrets(secrets)] : []),
  ]
  if (ir.domains.length === 0) return aboutTools
  const apis = [...apisOf(ir)].filter(([, api]) => !sendsNoRequests(api))
  const usual = apis.flatMap(([, api]) =>
    preferredSchemes(api)
      .slice(0, ir.apis ? 1 : undefined)
      .flatMap(([preferred]) => authVariables(api).flatMap(({ name, scheme }) => (scheme === preferred ? name : []))),
  )
  const variables = ir.login ? [...new Set(findAuthFileVariables(ir.login).map(({ name }) => name))] : usual
  const hostless = apis.flatMap(([name = '', api]) => (webBaseUrl(api) ? [] : code(name)))
  const named = variables.slice(0, VARIABLES_NAMED).map(code).join(', ')
  const url = webBaseUrl(ir)
  return [
    ...aboutTools,
    ir.apis
      ? words.apis(Object.keys(ir.apis).map(code).join(', '), hostless.join(', '))
      : url
        ? words.baseUrl(code(clip(url, URL_CHARS)))
        : words.noBaseUrl,
    words.credentials(variables.length > VARIABLES_NAMED ? `${named}, …` : named),
  ]
}

/**
 * The call that is surest to work as it stands: a plain listing of one of the API's main resources. An operation that
 * declares nothing as required may still need a value, unless it lists a collection.
 */
const safestFirst = memoize((ir: Ir): Tool[] => {
  const sizes = new Map(resourcesOf(ir).map(({ name, size }) => [name, size]))
  const pathRisk = (tool: Tool): number => {
    const { request } = kindTraits(tool)
    if (!request) return 9
    const { resource, lastWord } = findTopic(ir, tool)
    const isListing = lastWord === resource && request.method === 'GET'
    const share = (sizes.get(resource) ?? 0) / toolsOf(ir).length
    return (tool.deprecated ? 5 : 0) + (isListing ? 0 : 3) + request.path.split('/').length / 2 - share / 4
  }
  const risk = (tool: Tool): number =>
    (isReadOnly(tool) ? 0 : 1000) + (tool.input.required?.length ?? 0) * 10 + pathRisk(tool)
  return toolsOf(ir)
    .map((tool) => ({ tool, risk: risk(tool) }))
    .sort((a, b) => a.risk - b.risk)
    .map(({ tool }) => tool)
})

function firstCall(ir: Ir, client: string): string {
  const callOf = (tool: Tool): string =>
    shellCall(shortNameOf(ir, tool), tool.input.required ? partsOf(ir, tool).example : {}, client)
  const safest = safestFirst(ir).find((tool) => tokensAtMost(callOf(tool)) <= EXAMPLE_TOKENS)
  return safest ? callOf(safest) : `${client} call NAME`
}
