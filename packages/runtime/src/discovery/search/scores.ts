import type { Tool } from '@x-cli/ir'

/** From 0 to 1. */
export type Scores = Map<Tool, number>

export function raise(scores: Scores, tool: Tool, score: number): void {
  if (score > (scores.get(tool) ?? 0)) scores.set(tool, score)
}

export const bestFirst = (scores: Scores): Tool[] => [...scores].sort((a, b) => b[1] - a[1]).map(([tool]) => tool)
