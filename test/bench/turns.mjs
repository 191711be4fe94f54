import { median } from './report.mjs'

/**
 * Runs the contestants turn about, and gives for each the medians of the figures that it returns. Who goes first
 * changes each round, and the rounds of `warmUp` do not count.
 */
export async function turnAbout(contestants, { rounds, warmUp = 1 }) {
  const results = contestants.map(() => [])
  for (let round = -warmUp; round < rounds; round++) {
    const order = round % 2 === 0 ? [...contestants.keys()] : [...contestants.keys()].reverse()
    for (const index of order) {
      const figures = await contestants[index]()
      if (round >= 0) results[index].push(figures)
    }
  }
  return results.map(mediansOf)
}

const mediansOf = (runs) =>
  Object.fromEntries(Object.keys(runs[0]).map((name) => [name, median(runs.map((run) => run[name]))]))

/** A contestant that times `work`, and then checks its result. */
export const timed = (work, check) => async () => {
  const started = performance.now()
  const result = await work()
  const ms = performance.now() - started
  check(result)
  return { ms }
}

/** The processor time that this process, with all its threads, spends on `work`. */
export async function cpuTime(work) {
  const before = process.cpuUsage()
  const result = await work()
  const { user, system } = process.cpuUsage(before)
  return { ms: (user + system) / 1000, result }
}
