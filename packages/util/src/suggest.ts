import { distance } from 'fastest-levenshtein'

const MAX_COMPARED_LENGTH = 256
const fold = (word: string): string => word.toLowerCase().replace(/[-_\s]/g, '')

const sorted = (word: string): string => [...word].sort().join('')

/** Two swapped letters are one mistake, and the likeliest. */
function editsBetween(word: string, other: string): number {
  const edits = distance(word, other)
  return edits === 2 && sorted(word) === sorted(other) ? 1 : edits
}

/** The candidate that a mistyped word most likely meant, if any is near enough. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length > MAX_COMPARED_LENGTH) return undefined
  const folded = fold(word)
  let best: string | undefined
  let bestDistance = Math.min(Math.max(2, Math.floor(folded.length / 3)), folded.length - 1) + 1
  for (const candidate of candidates) {
    const edits = editsBetween(folded, fold(candidate))
    if (edits < bestDistance) [best, bestDistance] = [candidate, edits]
  }
  return best
}

/** ` Did you mean "x"?`, to append to a message, or nothing. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  const meant = nearest(word, candidates)
  return meant === undefined ? '' : ` Did you mean ${JSON.stringify(meant)}?`
}
