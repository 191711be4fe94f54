import { estimateTokens, firstSentence, type Lang, singular, wordsOf } from '@x-cli/ir'
import { ACTION_WORDS } from './place.js'
import { bySize, listNodes, type ResourceNode } from './tree.js'

const MAX_NOUNS = 30
/** The share of a map that one line may take, where there are others to show. */
const LINE_SHARE = 0.3
const MIN_LINE_TOKENS = 8
const TAG_TOKENS = 8
const RECORD_ACTIONS = [...new Set(Object.values(ACTION_WORDS))]

const HEADINGS: Record<Lang, string> = {
  en: 'Resources, as NAME (all its actions) parts. Search NAME or NAME/part for its operations.',
  zh: '资源，格式为：名称 (全部动作) 子资源。搜索“名称”或“名称/子资源”可列出其操作。',
}

export function renderActions({ operations }: ResourceNode): string {
  const actions = new Set(operations.map(({ action }) => action))
  const usual = RECORD_ACTIONS.filter((action) => actions.delete(action))
  return [...(usual.length === RECORD_ACTIONS.length ? ['CRUD'] : usual), ...actions].join(' ')
}

function renderHead(node: ResourceNode): string {
  const actions = renderActions(node)
  // The paths of a Chinese API are often abbreviations, which only its tags explain.
  const tag = node.name === node.step ? (node.operations[0]?.tool.domain ?? '') : ''
  const gloss = /\p{Script=Han}/u.test(tag) && tag !== node.step ? ` ${firstSentence(tag, TAG_TOKENS)}` : ''
  return `${node.name || '/'}${gloss}${actions ? ` (${actions})` : ':'}`
}

interface Line {
  head: string
  /** The parts that it names, which have no line of their own. */
  parts: Set<ResourceNode>
  leftOut: number
  tokens: number
}

/** With the largest parts that fit. */
function planLine(node: ResourceNode, room: number): Line {
  const head = renderHead(node)
  const line: Line = { head, parts: new Set(), leftOut: 0, tokens: estimateTokens(head) + 1 }
  for (const part of [...node.parts.values()].sort(bySize)) {
    const tokens = estimateTokens(part.step)
    if (line.tokens + tokens + MIN_LINE_TOKENS > room) line.leftOut++
    else {
      line.parts.add(part)
      line.tokens += tokens
    }
  }
  if (line.leftOut > 0) line.tokens += estimateTokens(` +${line.leftOut} more`)
  return line
}

/** A line for each of `roots`, and then for the largest resources below them, until the tokens are spent. */
export function renderMap(roots: ResourceNode[], tokens: number, lang: Lang): string {
  const lines = new Map<ResourceNode, Line>()
  let room = tokens - estimateTokens(HEADINGS[lang])
  const add = (node: ResourceNode, share: number, parent?: Line): void => {
    const line = planLine(node, Math.min(room, tokens * share))
    const cost = line.tokens - (parent ? estimateTokens(node.step) : 0)
    if (cost > room || (parent && line.leftOut > line.parts.size && node.operations.length === 0)) return
    room -= cost
    parent?.parts.delete(node)
    lines.set(node, line)
  }
  for (const root of roots) add(root, roots.length > 1 ? LINE_SHARE : 1)
  const below = roots
    .flatMap(listNodes)
    .flatMap((parent) => [...parent.parts.values()].map((node) => ({ node, parent })))
  for (const { node, parent } of below.sort((a, b) => bySize(a.node, b.node))) {
    const line = lines.get(parent)
    // The name of a single operation says enough, as `servers/reboot` does.
    const isNamed = node.size === 1 && node.parts.size === 0 && (parent.name !== '' || renderActions(node) === 'run')
    if (room >= MIN_LINE_TOKENS && line?.parts.has(node) && !lines.has(node) && !isNamed) add(node, LINE_SHARE, line)
  }
  const shown = [...lines].filter(
    ([{ operations }, { parts, leftOut }]) => operations.length + parts.size + leftOut > 0,
  )
  const texts = shown.map(([, { head, parts, leftOut }]) =>
    [head, ...[...parts].map(({ step }) => step), ...(leftOut > 0 ? [`+${leftOut} more`] : [])].join(' '),
  )
  return [HEADINGS[lang], ...texts.sort()].join('\n')
}

/** What the API calls its largest resources. */
export function listNouns(root: ResourceNode): string[] {
  const nouns = new Map<string, string>()
  for (const { step } of listNodes(root).sort(bySize)) {
    const noun = wordsOf(step).join(' ')
    if (noun && !nouns.has(singular(noun))) nouns.set(singular(noun), noun)
    if (nouns.size === MAX_NOUNS) break
  }
  return [...nouns.values()]
}
