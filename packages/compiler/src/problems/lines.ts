import type { Position } from './problem.js'

export interface Lines {
  positionAt(offset: number): Position
  line(number: number): string
}

export function linesOf(text: string): Lines {
  const starts = [0]
  const fed = text.replace(/\r(?!\n)/g, '\n')
  for (let end = fed.indexOf('\n'); end >= 0; end = fed.indexOf('\n', end + 1)) starts.push(end + 1)
  return {
    positionAt(offset) {
      let [low, high] = [0, starts.length - 1]
      while (low < high) {
        const middle = Math.ceil((low + high) / 2)
        if ((starts[middle] as number) <= offset) low = middle
        else high = middle - 1
      }
      return { line: low + 1, column: offset - (starts[low] as number) + 1 }
    },
    line: (number) => text.slice(starts[number - 1] ?? text.length, starts[number]).trimEnd(),
  }
}
