import type { Readable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import { onAbort } from '@x-cli/runtime'
import { createTreeKiller, USES_GROUPS } from '@x-cli/system'
import { programOf } from './windows.js'

export const MAX_STDOUT_BYTES = 4 * 1024 * 1024
export const MAX_STDERR_BYTES = 16 * 1024
/** Output past the cap is read and dropped, so that the command can finish. Past this, it is ended. */
export const MAX_DRAINED_BYTES = 256 * 1024 * 1024
const GRACE_MS = 1000

export interface Launch {
  command: string
  argv: string[]
  cwd: string | undefined
  env: Record<string, string | undefined>
  stdin: string | Uint8Array | undefined
  timeoutMs: number
  maxStderrBytes?: number
  signal: AbortSignal | undefined
}

type Interruption = 'timeout' | 'cancel' | 'flood'

/** What was kept of a stream, and how long it was. */
export interface Captured {
  bytes: Buffer
  size: number
}

export interface Finished {
  stdout: Captured
  stderr: Captured
  exitCode?: number
  /** The signal that ended it. */
  signal?: string
  /** Why it could not start, such as `ENOENT`. */
  errorCode?: string
  interruption?: Interruption
}

/** Runs a program to its end, without a shell. `isWholeKept` is asked once stdout passes its cap. */
export async function spawnCommand(launch: Launch, isWholeKept?: (beginning: Buffer) => boolean): Promise<Finished> {
  const { argv, cwd, env, stdin, timeoutMs, signal } = launch
  const program = programOf(launch)
  const nothing = { bytes: Buffer.alloc(0), size: 0 }
  if (program === undefined) return { stdout: nothing, stderr: nothing, errorCode: 'ENOENT' }
  const [{ execa }, { onExit }] = await Promise.all([import('execa'), import('signal-exit')])
  signal?.throwIfAborted()
  const input = stdin === undefined ? ({ stdin: 'ignore' } as const) : { input: stdin }
  const child = execa(program, argv, {
    cwd,
    env,
    ...input,
    extendEnv: false,
    buffer: false,
    reject: false,
    detached: USES_GROUPS,
  })
  const killTree = child.pid === undefined ? undefined : createTreeKiller(child.pid)
  let interruption: Interruption | undefined
  const finishedOrLate = (): Promise<unknown> => Promise.race([child, sleep(GRACE_MS, undefined, { ref: false })])
  const closePipes = (): void => {
    for (const pipe of [child.stdout, child.stderr]) pipe.destroy()
  }
  const end = async (reason: Interruption): Promise<void> => {
    if (interruption) return
    interruption = reason
    killTree?.('SIGTERM')
    await finishedOrLate()
    killTree?.('SIGKILL')
    closePipes()
  }
  // A daemon that the command leaves behind may hold its pipes open for good.
  child.once('exit', () => finishedOrLate().then(() => setImmediate(closePipes)))
  const stdout = capture(child.stdout, MAX_STDOUT_BYTES, () => end('flood'), isWholeKept)
  const stderr = capture(child.stderr, launch.maxStderrBytes ?? MAX_STDERR_BYTES, () => end('flood'))
  const cancel = (): Promise<void> => end('cancel')
  const timer = setTimeout(end, timeoutMs, 'timeout')
  const forgetExit = onExit(() => killTree?.('SIGKILL'))
  const unsubscribe = signal && onAbort(signal, cancel)
  const result = await child
  clearTimeout(timer)
  unsubscribe?.()
  forgetExit()
  const { exitCode, signal: endedBy, code } = result
  const errorCode = killTree ? undefined : (code ?? 'UNKNOWN')
  return { stdout: stdout(), stderr: stderr(), exitCode, signal: endedBy, errorCode, interruption }
}

function capture(
  pipe: Readable,
  limit: number,
  onFlood: () => void,
  isWholeKept?: (beginning: Buffer) => boolean,
): () => Captured {
  const kept: Buffer[] = []
  let size = 0
  let isKeeping = true
  pipe.on('data', (chunk: Buffer) => {
    const wasWithin = size <= limit
    size += chunk.length
    if (size > MAX_DRAINED_BYTES) return onFlood()
    if (isKeeping) kept.push(chunk)
    if (wasWithin && size > limit) isKeeping = isWholeKept?.(Buffer.concat(kept)) ?? false
  })
  return () => ({ bytes: Buffer.concat(kept, isKeeping ? undefined : limit), size })
}
