// What most people do with an API, for its skill's description. A document has no figures of use, so its shape decides.
import {
  type Endpoint,
  estimateTokens,
  firstSentence,
  type Ir,
  isPlural,
  labelOf,
  listedTools,
  singular,
  stepsOf,
  type Tool,
  wordsOf,
} from '@x-cli/ir'
import { WORDING } from '../wording.js'
import { lastWordOf, type Resource, resourcesOf } from './resources.js'

const RESOURCE_TOKENS = 40
const PHRASES_TOKENS = 40
const PHRASE_TOKENS = 16
const MAX_ACTION_WORDS = 5
const MAX_ACTIONS = 5
const FEW_RESOURCES = 4
const VERBS = ['read', 'create', 'update', 'delete'] as const
/** An administrator sets these up once. GitHub repeats them for each owner, so they have more operations than its commits. */
const SETUP =
  /^(secret|variable|runner|key|token|hook|webhook|setting|config|configuration|auth|oauth|oidc|sso|permission|role|policy|ruleset|protection|admin|cache|block|registration|alias|hash|password|avatar|login|logout)$/
/** Parts of a path that name no record. */
const FILLER = /^(by|related|export|import|ping|health|version|info|me|all|list|get|resource|system)$/
const SETUP_WEIGHT = 0.2

const isSetup = (text: string): boolean => wordsOf(text).some((word) => SETUP.test(singular(word)))

/** As much as fits: the team's own workflows, the main records, their actions, and the commands. */
export function listAbilities(ir: Ir): string[] {
  const words = WORDING[ir.lang]
  const main = takeWithin(RESOURCE_TOKENS, rankResources(ir), ({ name }) => name)
  const byVerbs = new Map<string, string[]>()
  for (const { name, verbs } of main) {
    // Too many kinds of record would each need a clause of their own.
    const usual =
      verbs.size === 0 || (main.length > FEW_RESOURCES && verbs.size > 1)
        ? ['manage' as const]
        : VERBS.filter((verb) => verbs.has(verb))
    const key = words.all(usual.map((verb) => words.verbs[verb]))
    if (key) byVerbs.set(key, [...(byVerbs.get(key) ?? []), name])
  }
  const listPhrases = (tools: Tool[]): string[] => takeWithin(PHRASES_TOKENS, new Set(tools.map(toPhrase)), String)
  return [
    ...listPhrases(listedTools(ir.workflows)),
    ...[...byVerbs].map(([verbs, names]) => words.doTo(verbs, words.all(names))),
    ...listPhrases(chooseActions(main)),
    ...listPhrases(listedTools(ir.api_tools ?? [])),
    ...listPhrases(listedTools(ir.cli_tools)),
  ]
}

/** Where each operation has a path of its own, as Slack's /chat.postMessage does, only the tags group them. */
function listTopics(ir: Ir): Resource[] {
  const resources = resourcesOf(ir)
  if (
    ir.domains.length < FEW_RESOURCES ||
    resources.length <= ir.domains.length ||
    resources.some(({ size }) => size > 1)
  )
    return resources
  return ir.domains.map(({ name, endpoint_ids }) => ({
    name,
    size: endpoint_ids.length,
    verbs: new Set(),
    actions: [],
    listings: [],
  }))
}

/** Each kind of record once, under the name that people use. */
function rankResources(ir: Ir): Resource[] {
  const weigh = ({ name, size }: Resource): number => size * (isSetup(name) ? SETUP_WEIGHT : 1)
  const ranked = listTopics(ir)
    .filter(({ name }) => !FILLER.test(wordsOf(name).join()))
    .sort((one, other) => weigh(other) - weigh(one))
  const distinct = new Map<string, Resource>()
  for (const resource of ranked) {
    const name = spellOut(resource)
    const key = wordsOf(name).map(singular).join(' ') || name
    const earlier = distinct.get(key)
    if (!earlier) distinct.set(key, { ...resource, name })
    else {
      const verbs = new Set([...earlier.verbs, ...resource.verbs])
      distinct.set(key, { ...earlier, verbs, name: name.endsWith('s') ? name : earlier.name })
    }
  }
  return [...distinct.values()]
}

/** Paths abbreviate, and summaries do not: GitHub's `pulls` are listed by "List pull requests". */
function spellOut({ name, listings }: Resource): string {
  if (/\P{ASCII}/u.test(name)) return name
  const plain = wordsOf(name).join(' ')
  if (!/^[a-z]+$/.test(plain) || !isPlural(plain)) return plain
  const stem = singular(plain)
  const pattern = new RegExp(`\\b(${stem}[a-z]*s|${stem} (?!details|[a-z]*ss\\b)[a-z]{3,}s)\\b(?! [a-z]+s\\b)`, 'i')
  const spelled = listings.flatMap(({ summary, path }) => {
    const phrase = pattern.exec(summary ?? '')?.[1]?.toLowerCase()
    const second = phrase?.split(' ')[1]
    // Bitbucket's /user/permissions/repositories lists "repository permissions", which are not the repositories.
    return phrase && !(second && path.includes(singular(second))) ? phrase : []
  })
  return spelled.length > 0 && !spelled.includes(plain) ? (spelled[0] as string) : plain
}

/**
 * An everyday action is a verb at the end of a short path, and its summary is short and begins with that verb, as "Merge
 * a pull request" at `/merge`. An API of few records may be all actions, so then the others follow.
 */
function chooseActions(main: Resource[]): Endpoint[] {
  const isEveryday = (endpoint: Endpoint): boolean => {
    const phrase = toPhrase(endpoint)
    if (/\p{Lo}/u.test(phrase)) return true
    const [verb, ...rest] = wordsOf(phrase)
    return (
      wordsOf(lastWordOf(endpoint)).join() === verb &&
      rest.length < MAX_ACTION_WORDS &&
      !isSetup(`${phrase} ${endpoint.path}`)
    )
  }
  const cost = (endpoint: Endpoint): number => stepsOf(endpoint).length * 10 + lastWordOf(endpoint).length
  // One action of each kind of record comes before a second of any.
  const interleave = (keeps: (endpoint: Endpoint) => boolean): Endpoint[] => {
    const lists = main.map(({ actions }) => actions.filter(keeps).sort((one, other) => cost(one) - cost(other)))
    return [0, 1, 2].flatMap((rank) => lists.flatMap((list) => list[rank] ?? []))
  }
  const isFewRecords = main.filter(({ verbs }) => verbs.size > 1).length < FEW_RESOURCES
  return [...interleave(isEveryday), ...(isFewRecords ? interleave((each) => !isEveryday(each)) : [])].slice(
    0,
    MAX_ACTIONS,
  )
}

const toPhrase = (tool: Tool): string =>
  firstSentence(labelOf(tool).desc, PHRASE_TOKENS).replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase())

function takeWithin<Item>(tokens: number, items: Iterable<Item>, toText: (item: Item) => string): Item[] {
  const kept: Item[] = []
  let room = tokens
  for (const item of items) {
    room -= estimateTokens(toText(item)) + 1
    if (room < 0) break
    kept.push(item)
  }
  return kept
}
