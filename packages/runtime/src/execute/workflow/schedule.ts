import type { Step } from '@x-cli/ir'
import pLimit from 'p-limit'

export const MAX_CONCURRENT_STEPS = 16

type Scheduled = Pick<Step, 'name' | 'depends_on' | 'concurrent'>

/**
 * Runs steps that are in topological order. A concurrent step starts once its dependencies are done; any other runs
 * alone. Resolves when all that started are done. `run` must not reject.
 */
export async function schedule<Item extends Scheduled>(
  steps: readonly Item[],
  run: (step: Item) => Promise<void>,
  isStopped: () => boolean,
): Promise<void> {
  const inTurn = pLimit(MAX_CONCURRENT_STEPS)
  const start = async (step: Item): Promise<void> => (isStopped() ? undefined : run(step))
  const pending = new Map<string, Promise<void>>()
  for (const step of steps) {
    if (step.concurrent) {
      const ready = Promise.all(step.depends_on.map((name) => pending.get(name)))
      pending.set(
        step.name,
        ready.then(() => inTurn(() => start(step))),
      )
      continue
    }
    await Promise.all(pending.values())
    pending.clear()
    await start(step)
  }
  await Promise.all(pending.values())
}
