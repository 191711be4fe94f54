import { kindTraits, type Tool } from '@x-cli/ir'
import { matchesIn } from './bm25.js'
import { type Profile, profilesIn } from './profile.js'
import type { Clause, Concept } from './query.js'
import type { ToolIndex } from './tool-index.js'
import type { Intent } from './vocabulary.js'

type RowScore = [row: number, score: number]

/** How much a word counts, where the clause's own nouns count 1. */
const WORD_WEIGHT = { commonVerb: 0.6, earlier: 0.35 }
const BONUS = { wholeTitle: 0.3, wholePath: 0.6, list: 0.25, one: 0.15, workflow: 0.2 }
/** No more of a clause's matches are looked at closely. */
const MAX_CANDIDATES = 80

/** By what is asked for, how well a tool that does something else suits it. */
const FIT: Record<Intent | 'unknown', Partial<Record<Intent, number>> & { other: number }> = {
  read: { act: 0.55, other: 0.45 },
  create: { act: 0.8, update: 0.7, other: 0.45 },
  update: { act: 0.8, create: 0.65, other: 0.45 },
  delete: { act: 0.7, update: 0.6, other: 0.45 },
  act: { read: 0.45, delete: 0.75, other: 0.95 },
  unknown: { delete: 0.75, other: 1 },
}

const nounsOf = (clauses: Clause[]): Concept[] =>
  clauses.flatMap(({ concepts }) => concepts.filter(({ isCommonVerb }) => !isCommonVerb))

const byScore = (a: RowScore, b: RowScore): number => b[1] - a[1]

/** How well the tools fit one clause of a task, best first. Earlier clauses only tell apart what this one finds. */
export function scoreClause(
  index: ToolIndex,
  clause: Clause,
  all: Clause[],
  allowed: (tool: Tool) => boolean,
): RowScore[] {
  const earlier = nounsOf(all.slice(0, all.indexOf(clause)))
  const asked = new Set([...clause.concepts, ...earlier].flatMap((concept) => [...matchesIn(index)(concept).words]))
  const scores: RowScore[] = []
  for (const [row, sum] of [...sumWords(index, clause, earlier)].sort(byScore)) {
    if (scores.length === MAX_CANDIDATES) break
    const tool = index.tools[row] as Tool
    if (!allowed(tool)) continue
    const profile = profilesIn(index)(row)
    scores.push([row, sum * rateWording(profile, asked) * rateSuitability(tool, profile, clause)])
  }
  return scores.sort(byScore)
}

function sumWords(index: ToolIndex, clause: Clause, earlier: Concept[]): Map<number, number> {
  const sums = new Map<number, number>()
  const add = (concepts: Concept[], weight: number, mayBring: boolean): void => {
    for (const concept of concepts) {
      matchesIn(index)(concept).scores.forEach((score, row) => {
        const sum = sums.get(row)
        if (mayBring || sum !== undefined) sums.set(row, (sum ?? 0) + weight * score)
      })
    }
  }
  add(nounsOf([clause]), 1, true)
  // A verb alone finds nothing, unless it is all there is or its object came earlier, as in "then delete it".
  const verbs = clause.concepts.filter(({ isCommonVerb }) => isCommonVerb)
  add(verbs, WORD_WEIGHT.commonVerb, verbs.length === clause.concepts.length || earlier.length > 0)
  add(earlier, WORD_WEIGHT.earlier, false)
  return sums
}

/** Of two tools with the task's words, the one with fewer others is more likely meant. */
function rateWording({ title, path }: Profile, asked: Set<string>): number {
  const share = (words: string[]): number => words.filter((word) => asked.has(word)).length / (words.length || 1)
  return 1 + BONUS.wholeTitle * share(title) ** 2 + BONUS.wholePath * share(path) ** 2
}

/** A workflow does a whole task. */
function rateSuitability(tool: Tool, { action, picksOne }: Profile, { intent, wantsList }: Clause): number {
  if (!action) return kindTraits(tool).calls ? 1 + BONUS.workflow : 1
  const fits = FIT[intent ?? 'unknown']
  const fit = action === intent ? 1 : (fits[action] ?? fits.other)
  const isRightNumber = action === 'read' && (wantsList ? !picksOne : picksOne && intent === 'read')
  const number = isRightNumber ? 1 + (wantsList ? BONUS.list : BONUS.one) : 1
  return fit * number
}
