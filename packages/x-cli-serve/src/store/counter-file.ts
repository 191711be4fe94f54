// A counter's file holds an addition on each line, so that processes can count together without a lock.
import { randomUUID } from 'node:crypto'
import { createRecent } from '@x-cli/util'
import { appendValue, formatValue, parseValues, readFrom } from './entry-file.js'

/** An amount, and an id by which its process finds it among those of the others. */
type Addition = [amount: number, id: string]

const MAX_REMEMBERED = 10_000

/** This process's latest line in a file, with the sum of the additions before it. */
const createMark = (): { line: string; position: number; sum: number } => ({ line: '', position: 0, sum: 0 })

const sumAdditions = (bytes: Buffer): number => parseValues<Addition>(bytes).reduce((sum, [amount]) => sum + amount, 0)

/** The function gives a counter's sum up to and with its own addition. It reads only what follows its previous one. */
export function createAdder(): (key: string, fd: number, amount: number) => number {
  const recall = createRecent<ReturnType<typeof createMark>>(MAX_REMEMBERED)
  return (key, fd, amount) => {
    const addition: Addition = [amount, randomUUID().slice(-12)]
    if (amount !== 0) appendValue(fd, addition)
    const mark = recall(key, createMark)
    let rest = readFrom(fd, mark.position)
    // A new file has taken the place of one that expired.
    if (rest.indexOf(mark.line) !== 0) rest = readFrom(fd, Object.assign(mark, createMark()).position)
    if (amount === 0) return mark.sum + sumAdditions(rest)
    mark.line = formatValue(addition)
    const before = rest.subarray(0, rest.indexOf(mark.line))
    mark.position += before.length
    mark.sum += sumAdditions(before)
    return mark.sum + amount
  }
}
