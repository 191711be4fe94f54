// Scripts run in worker threads, since only a thread can be ended wherever it is.

import { Worker } from 'node:worker_threads'
import { CallError } from '@x-cli/ir'
import type { Sandbox, ScriptEnding } from '@x-cli/runtime'
import pLimit from 'p-limit'
import type { FromWorker, Prepared, ThreadHost, ThreadJob, ToWorker } from './messages.js'
import { runAhead } from './run-ahead.js'

const MAX_AT_ONCE = 8
const MAX_IDLE = 2
const IDLE_MS = 120_000
const GRACE_MS = 1000
/** How long a stopped script's thread may take to say that it is free. */
const DROP_MS = 100

const inTurn = pLimit(MAX_AT_ONCE)
const idle = new Map<Worker, NodeJS.Timeout>()
const stopFlags = new WeakMap<Worker, Int32Array>()
/** A rehearsal takes the code that the thread of its real run has parsed and rewritten. */
const running = new Map<ThreadJob, Prepared>()

function findPrepared({ code, hasMasks }: ThreadJob): Prepared | undefined {
  for (const [job, prepared] of running) if (job.code === code && job.hasMasks === hasMasks) return prepared
  return undefined
}

export const runInThread: Sandbox = (job, host, signal) =>
  new Promise((resolve, reject) => {
    const stop = (): void => resolve(undefined)
    if (signal.aborted) return stop()
    signal.addEventListener('abort', stop, { once: true })
    const run = (): ReturnType<Sandbox> =>
      job.isRehearsal ? runAhead(runJob, job, host, signal) : runJob(job, host, signal)
    ;(job.isNested ? run() : inTurn(run)).then(resolve, reject).finally(() => signal.removeEventListener('abort', stop))
  })

const runJob = async (job: ThreadJob, host: ThreadHost, signal: AbortSignal): ReturnType<Sandbox> =>
  signal.aborted ? undefined : runOn(await takeWorker(), job, host, signal)

async function takeWorker(): Promise<Worker> {
  for (const [worker, timer] of idle) {
    clearTimeout(timer)
    idle.delete(worker)
    worker.ref()
    return worker
  }
  const { default: source } = await import('./worker-source.js').catch(() => {
    throw new CallError('NOT_ALLOWED', 'Scripts cannot run here: x-cli-sandbox.mjs must lie beside x-cli-serve.mjs.')
  })
  const stopFlag = new Int32Array(new SharedArrayBuffer(4))
  const worker = new Worker(source, { eval: true, env: {}, execArgv: [], workerData: stopFlag })
  stopFlags.set(worker, stopFlag)
  return worker.on('error', () => {}).on('exit', () => idle.delete(worker))
}

/** Asks first, since Bun and Deno cannot end a thread inside WebAssembly. Force is for what QuickJS does not interrupt. */
function end(worker: Worker): void {
  Atomics.store(stopFlags.get(worker) as Int32Array, 0, 1)
  worker.postMessage({ stop: true } satisfies ToWorker)
  const force = setTimeout(() => void worker.terminate(), GRACE_MS).unref()
  worker.once('exit', () => clearTimeout(force)).unref()
}

function release(worker: Worker): void {
  if (idle.size === MAX_IDLE) {
    end(worker)
    return
  }
  const retire = (): void => {
    idle.delete(worker)
    end(worker)
  }
  worker.unref()
  idle.set(worker, setTimeout(retire, IDLE_MS).unref())
}

/** Resolves when the thread is free. */
function runOn(worker: Worker, job: ThreadJob, host: ThreadHost, signal: AbortSignal): ReturnType<Sandbox> {
  return new Promise((resolve) => {
    let isOver = false
    let dropping: NodeJS.Timeout | undefined
    const send = (message: ToWorker): void => (isOver ? undefined : worker.postMessage(message))
    function finish(ending?: ScriptEnding, isReusable = false): void {
      isOver = true
      clearTimeout(dropping)
      running.delete(job)
      worker.off('message', onMessage).off('error', onError)
      signal.removeEventListener('abort', onAbort)
      if (isReusable) release(worker)
      else end(worker)
      resolve(signal.aborted ? undefined : ending)
    }
    function onMessage(message: FromWorker): void {
      if ('ending' in message) finish(message.ending, message.isReusable)
      else if (isOver) return
      else if ('prepared' in message) running.set(job, message.prepared)
      else if ('guessed' in message) for (const request of message.guessed) host.checkGuess?.(request)
      else if ('hasUsedGuess' in message) host.dropGuesses?.()
      else if ('log' in message) host.log(message.log)
      else if ('observation' in message) host.observe(JSON.parse(message.observation))
      else void host.answer(message.request).then((answer) => send({ id: message.id, answer }))
    }
    const onError = ({ message }: Error): void =>
      finish({ kind: 'limit', message: `The sandbox broke down: ${message}` })
    // A script that only waits can be dropped, which saves starting a new thread. One in a loop does not answer.
    function onAbort(): void {
      send({ drop: true })
      isOver = true
      dropping = setTimeout(finish, DROP_MS)
    }
    if (signal.aborted) return finish(undefined, true)
    worker.on('message', onMessage).on('error', onError)
    signal.addEventListener('abort', onAbort)
    send({ job: { ...job, prepared: findPrepared(job) } })
  })
}
