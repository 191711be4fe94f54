import { type Ir, kindTraits, singular, type Tool, toolsOf, wordsOf } from '@x-cli/ir'
import { INTENTS, STOP_WORDS } from './vocabulary.js'

const MOST_NOUNS = 30
const NO_NOUN = /^(api|rest|json|xml|v?\d.*|.?)$/
const PLACEHOLDER = /\{[^{}]*\}/g

/** What the API calls its things, for a caller whose words it lacks: the steps of its paths that most tools have. */
export function nounsOf(ir: Ir, allowed: (tool: Tool) => boolean): string[] {
  const steps = new Map<string, number>()
  for (const tool of toolsOf(ir).filter(allowed)) {
    const path = kindTraits(tool).request?.path.replace(PLACEHOLDER, '') ?? tool.id
    for (const step of new Set(path.split(/[/.:#?]/))) steps.set(step, (steps.get(step) ?? 0) + 1)
  }
  const nouns = new Map<string, string>()
  for (const [step] of [...steps].sort((a, b) => b[1] - a[1])) {
    if (nouns.size === MOST_NOUNS) break
    const words = wordsOf(step).filter((word, at) => !STOP_WORDS.has(word) && !(at === 0 && INTENTS.has(word)))
    const noun = words.join(' ')
    if (!NO_NOUN.test(noun) && !nouns.has(singular(noun))) nouns.set(singular(noun), noun)
  }
  return [...nouns.values()]
}
