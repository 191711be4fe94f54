import {
  conditionReferences,
  EACH_ITEM,
  estimateTokens,
  evaluateCondition,
  evaluateTemplate,
  findRole,
  findTool,
  foldName,
  type Ir,
  type Lang,
  labelOf,
  parseCondition,
  parseTemplate,
  RELATION_ROOTS,
  type Relate,
  type Relation,
  renderAccessNote,
  type Scope,
  sharedSteps,
  signatureOf,
  stepsOf,
  type Tool,
} from '@x-cli/ir'
import { cached, extend, memoize, mergeDeep, own } from '@x-cli/util'
import { splitArguments, stringifyJson } from '@x-cli/wire'
import { type Call, knownArgs, repliedArgs } from './known-args.js'
import { nextPage } from './next-page.js'

/** By the estimate, which is a little over the true count of about 500. */
const RELATES_TOKENS = 520
const MAX_RELATES = 6
/** When less than this is left, no other entry would fit. */
const MIN_RELATE_TOKENS = 60

const WORDING = {
  en: {
    next: 'Next page',
    maybe: 'Next page (or this one again, if pages count from 1)',
    retry: 'Correct the arguments and call again',
    item: 'of an item',
  },
  zh: { next: '下一页', maybe: '下一页（若页码从 1 开始，则仍是本页）', retry: '修正参数后重试', item: '取自列表项' },
} satisfies Record<Lang, unknown>

/** A relation made ready for calls. */
interface Offer {
  target: Tool
  relation: Relation
  /** Whether its condition asks about the status, so that it may follow a failure. */
  watchesStatus: boolean
  /** Its arguments, or nothing where it does not apply. */
  argsAfter(call: Call): Record<string, unknown> | undefined
  desc: string
}

interface Card {
  relate: Relate
  tokens: number
}

interface Candidate {
  card: Card
  args: Record<string, unknown>
  /** It is given however long its token is. */
  isNextPage?: true
}

type OfferTest = (offer: { target: Tool; relation: Relation; args: Record<string, unknown> }) => boolean

/** The best few steps to take after a call, with the arguments that it gives. */
export function relatesAfter(
  ir: Ir,
  call: Call,
  allowed: (tool: Tool) => boolean,
  isAvailable: OfferTest = () => true,
): Relate[] {
  if (!own(ir.relates, call.tool.id)) return []
  const relates: Relate[] = []
  let room = RELATES_TOKENS
  for (const { card, args, isNextPage } of candidates(ir, call, allowed, isAvailable)) {
    const hasArgs = Object.keys(args).length > 0
    const tokens = card.tokens + (hasArgs ? estimateTokens(stringifyJson(args)) + 2 : 0)
    if (tokens > room && !isNextPage) continue
    relates.push(hasArgs ? extend(card.relate, { args }) : { ...card.relate })
    room -= tokens
    if (room < MIN_RELATE_TOKENS || relates.length === MAX_RELATES) break
  }
  return relates
}

function* candidates(
  ir: Ir,
  call: Call,
  allowed: (tool: Tool) => boolean,
  isAvailable: OfferTest,
): Generator<Candidate> {
  const { tool, status } = call
  const [cards, wording] = [cardsIn(ir), WORDING[ir.lang]]
  const next = status < 300 && nextPage(ir, call)
  if (next && allowed(tool))
    yield { card: cards(tool)(wording[next.mayRepeat ? 'maybe' : 'next']), args: next.args, isNextPage: true }
  for (const offer of offersIn(ir)(tool)) {
    if (!suits(ir, offer, call) || !allowed(offer.target)) continue
    const args = offer.argsAfter(call)
    if (args && isAvailable({ target: offer.target, relation: offer.relation, args }))
      yield { card: cards(offer.target)(offer.desc), args }
  }
  if ((status === 400 || status === 422) && allowed(tool))
    yield { card: cards(tool)(wording.retry), args: pathArgs(ir, call) }
}

function suits(ir: Ir, { relation, target, watchesStatus }: Offer, { tool, status }: Call): boolean {
  if (status < 400) return relation.finder !== 'only'
  if (watchesStatus) return true
  if (status === 404 || status === 410) return relation.finder !== undefined
  // After a conflict, it helps to see how records stand.
  const [called, offered] = [tool, target].map((each) => findRole(ir, each)?.endpoint)
  if ((status !== 409 && status !== 412) || !called || offered?.method !== 'GET') return false
  return !relation.when && sharedSteps(called, offered) === stepsOf(offered).length
}

function pathArgs(ir: Ir, { tool, args }: Call): Record<string, unknown> {
  const params = findRole(ir, tool)?.endpoint.params.filter(({ location }) => location === 'path') ?? []
  return Object.fromEntries(params.filter(({ arg }) => Object.hasOwn(args, arg)).map(({ arg }) => [arg, args[arg]]))
}

const offersIn = memoize((ir: Ir) =>
  memoize((source: Tool) =>
    (own(ir.relates, source.id) ?? []).flatMap((relation) => {
      const target = findTool(ir, relation.id)
      const isNextPage = target === source && Object.keys(relation).length === 1
      return target && !isNextPage ? [offerOf(ir, source, target, relation)] : []
    }),
  ),
)

function offerOf(ir: Ir, source: Tool, target: Tool, relation: Relation): Offer {
  const condition = relation.when === undefined ? undefined : parseCondition(relation.when)
  const template = relation.args && parseTemplate(relation.args, RELATION_ROOTS)
  const inferred = knownArgs(ir, source, target, relation)
  return {
    target,
    relation,
    watchesStatus: !!condition && conditionReferences(condition).some(({ path }) => path[1] === 'status'),
    desc: relation.desc ? relation.desc + renderAccessNote(target) : labelOf(target).desc + itemHint(relation, ir.lang),
    argsAfter(call) {
      if (condition && !evaluateCondition(condition, scopeOf(ir, call))) return undefined
      if (!template) return inferred(call)
      return mergeDeep(inferred(call) ?? {}, evaluateTemplate(template, scopeOf(ir, call))) as Record<string, unknown>
    },
  }
}

function scopeOf(ir: Ir, { tool, args, status, headers, body }: Call): Scope {
  const response = { status, headers, body }
  const endpoint = findRole(ir, tool)?.endpoint
  if (!endpoint) return { request: { body: args }, response }
  const parts = splitArguments(endpoint, args)
  const sent = Object.entries(parts.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value])
  return { method: endpoint.method, request: { ...parts, headers: Object.fromEntries(sent) }, response }
}

/** No item of a list is picked for the caller, who is told which field to take where that is not plain. */
function itemHint(relation: Relation, lang: Lang): string {
  const hints = repliedArgs(relation).flatMap(([path, [pointer = '']]) => {
    const arg = path.join('.')
    const field = pointer.split(`/${EACH_ITEM}/`)[1]?.replaceAll('/', '.')
    return field && !foldName(arg).endsWith(foldName(field)) ? [`${arg} = ${field}`] : []
  })
  return hints.length > 0 ? ` (${hints.join(', ')} ${WORDING[lang].item})` : ''
}

/** Made on first use, since most offers never reach a reply. */
const cardsIn = memoize((ir: Ir) =>
  memoize((tool: Tool) =>
    cached((desc: string): Card => {
      const { method, path, id } = labelOf(tool)
      const relate = { method, path, desc, schema: signatureOf(ir, tool), id }
      return { relate, tokens: estimateTokens(JSON.stringify(relate)) }
    }),
  ),
)
