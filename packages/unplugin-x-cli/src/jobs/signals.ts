// Keeps the process alive while a job's writes are undone.
import { say } from '../commands/report.js'

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

/** Gives the signal that came, if any. A second one does not end the process: npm passes Ctrl+C on, so it arrives twice. */
export async function holdSignals(work: (signal: AbortSignal) => Promise<void>): Promise<NodeJS.Signals | undefined> {
  const stop = new AbortController()
  let received: NodeJS.Signals | undefined
  function onSignal(name: NodeJS.Signals): void {
    if (!received) say('Stopping, once what was written is undone.')
    received ??= name
    stop.abort()
  }
  for (const name of STOP_SIGNALS) process.on(name, onSignal)
  try {
    await work(stop.signal)
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, onSignal)
  }
  return received
}
