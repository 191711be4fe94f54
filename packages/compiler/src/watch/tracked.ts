import { type Inputs, isSameSnapshot, type Snapshot, statOf, takeSnapshot } from './snapshot.js'

const UNSETTLED = 'changed while it was read'

/** Gives a function that runs `compute` again only when one of the inputs of its last result has changed. */
export function tracked<Args extends unknown[], Result extends { inputs: Inputs }>(
  compute: (...args: Args) => Promise<Result>,
): (...args: Args) => Promise<Result> {
  let latest: { result: Result; snapshot: Snapshot } | undefined
  return async (...args) => {
    const startedAt = Date.now()
    const before = latest ? takeSnapshot(latest.result.inputs) : new Map<string, string>()
    if (latest && isSameSnapshot(before, latest.snapshot)) return latest.result
    const result = await compute(...args)
    latest = { result, snapshot: asOfStart(takeSnapshot(result.inputs), before, startedAt) }
    return result
  }
}

/** The marks as they were when the work started, so that a save during it is still seen as a change. */
function asOfStart(after: Snapshot, before: Snapshot, startedAt: number): Snapshot {
  const markAtStart = (input: string, mark: string): string =>
    before.get(input) ?? (Math.floor(statOf(input)?.ctimeMs ?? 0) > startedAt ? UNSETTLED : mark)
  return new Map([...after].map(([input, mark]) => [input, markAtStart(input, mark)]))
}
