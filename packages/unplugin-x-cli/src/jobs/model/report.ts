// A job's trials, as lines for a person.

import { count, shortPath } from '@x-cli/compiler'
import { formatValue } from '@x-cli/runtime'
import type { Trial } from './trials.js'

const MAX_SHOWN_ANSWER = 200

/** A trial that ended in an error is neither a pass nor a failure. Its writes still count, since they were made. */
export interface TrialTotals {
  trials: number
  passes: number
  meanTurns?: number
  /** Input and output together. Absent where the endpoint does not count them. */
  meanTokens?: number
  wrongWrites: number
}

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0)
const mean = (numbers: number[]): number | undefined =>
  numbers.length > 0 ? Math.round((10 * sum(numbers)) / numbers.length) / 10 : undefined

export function totalTrials(all: Trial[]): TrialTotals {
  const judged = all.filter(({ error }) => !error)
  return {
    trials: judged.length,
    passes: judged.filter(({ passed }) => passed).length,
    meanTurns: mean(judged.map(({ turns }) => turns)),
    meanTokens: mean(judged.flatMap(({ tokens }) => (tokens ? tokens.input + tokens.output : []))),
    wrongWrites: sum(all.flatMap(({ wrongWrites }) => Object.values(wrongWrites))),
  }
}

export function formatTotals({ trials, passes, meanTurns = 0, meanTokens, wrongWrites }: TrialTotals): string {
  const tokens = meanTokens === undefined ? 'uncounted tokens' : count(Math.round(meanTokens), 'token')
  const cost = trials > 0 ? `, at a mean of ${count(meanTurns, 'turn')} and ${tokens}` : ''
  return `${passes} of ${count(trials, 'trial')} passed${cost}, with ${count(wrongWrites, 'wrong write')}.`
}

export function describeTrials(trials: Trial[], root: string): string[] {
  const failed = trials.flatMap(({ passed, astray, answer, wrongWrites, transcript }, at) => {
    if (passed) return []
    const wrong = Object.entries(wrongWrites).map(([name, extra]) => `${name} ×${extra}`)
    const facts = [
      astray && `went astray in the ${astray.stage}. ${astray.reason}`,
      wrong.length > 0 && `Wrong writes: ${wrong.join(', ')}.`,
      answer !== undefined && `It said ${formatValue(answer, MAX_SHOWN_ANSWER)}.`,
      `See ${shortPath(transcript, root)}`,
    ]
    return `Trial ${at + 1}: ${facts.filter(Boolean).join(' ')}`
  })
  return [formatTotals(totalTrials(trials)), ...failed]
}
