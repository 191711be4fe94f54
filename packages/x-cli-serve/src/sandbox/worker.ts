// The thread that runs scripts, one after another.

import { parentPort } from 'node:worker_threads'
import type { ScriptAnswer, ScriptEnding, ScriptJob } from '@x-cli/runtime'
import { mayHoldLongNumber } from '@x-cli/wire'
import { createEngine, type Engine } from './engine.js'
import { intlHelpers } from './intl-helpers.js'
import { type FromWorker, lineIn, type Outside, SCRIPT_FILE, type ThreadJob, type ToWorker } from './messages.js'
import { Outbox, OVERHEAD } from './outbox.js'
import { BadSyntax, prepare } from './prepare.js'
import { urlHelpers } from './url-helpers.js'

interface Run {
  job: ScriptJob
  engine: Engine
  timers: Set<NodeJS.Timeout>
  logged: number
  outbox: Outbox
}

const MAX_LOGGED = 1_000_000
const MAX_TIMERS = 10_000
/** The host checks one batch of guesses while the script makes the next. */
const MAX_BATCH = 16
const REUSABLE_MEMORY = 32 * 2 ** 20

let run: Run | undefined
/** Made while no script waits for it. */
let spare: { memoryBytes: number; engine: Promise<Engine> } | undefined

const post = (message: FromWorker): void => parentPort?.postMessage(message)
const tooMuchMemory = ({ memoryBytes }: ScriptJob): string =>
  `The script needs more than ${memoryBytes / 2 ** 20} MB of memory (--script-memory).`

const outside: Outside = {
  ...urlHelpers,
  ...intlHelpers,
  request(id, request) {
    if (!run) return
    if (run.outbox.waitingSize + request.length > run.job.memoryBytes) stopAt(tooMuchMemory(run.job))
    else if (!run.outbox.ask(id, request)) stopAt('The script took another course than in its rehearsal.')
  },
  useGuess: () => run?.outbox.send({ hasUsedGuess: true }),
  observe: (observation) => run?.outbox.send({ observation }),
  sleep(id, ms) {
    const timer = setTimeout(() => {
      run?.timers.delete(timer)
      advance((engine) => engine.call('answer', id, 'null', false, true))
    }, ms)
    if (run && run.timers.add(timer).size > MAX_TIMERS) stopAt(`The script has more than ${MAX_TIMERS} timers.`)
  },
  log(log) {
    if (!run) return
    run.logged += Math.max(log.length, OVERHEAD)
    if (run.logged > MAX_LOGGED)
      stopAt(`The script printed more than ${MAX_LOGGED / OVERHEAD} lines or ${MAX_LOGGED} characters.`)
    else run.outbox.send({ log })
  },
}

/** The script may be in the middle of a loop, so the thread is not used again. */
const stopAt = (message: string): void => finish({ kind: 'limit', message }, false)

function finish(ending: ScriptEnding, isWhole = true): void {
  if (!run) return
  const { job, engine, timers, outbox } = run
  run = undefined
  for (const timer of timers) clearTimeout(timer)
  const isReusable = isWhole && engine.vm.getLinearMemorySize() <= REUSABLE_MEMORY
  outbox.send({ ending, isReusable })
  if (isReusable) spare = { memoryBytes: job.memoryBytes, engine: createEngine(job.memoryBytes, outside) }
}

/** Lets the script run until it waits or ends. */
function advance(step: (engine: Engine) => void): void {
  if (!run) return
  const { engine, job } = run
  try {
    step(engine)
    engine.vm.executePendingJobs()
    const text = engine.call('ending')
    if (text !== undefined) finish(judged(JSON.parse(text), job))
  } catch (error) {
    const { name, message, stack } = error as Error
    const line = error instanceof BadSyntax ? error.line : lineIn(stack)
    // A fault at the script's end is found in the line that was added after it.
    const last = job.code.trimEnd().split('\n').length
    const ending = judged({ kind: 'threw', message: `${name}: ${message}`, line: line && Math.min(line, last) }, job)
    finish(ending, name === 'SyntaxError')
  }
}

function judged(ending: ScriptEnding, job: ScriptJob): ScriptEnding {
  if (ending.kind === 'returned' && ending.json.length > job.maxResult) {
    const size = `${ending.json.length} characters, and the most is ${job.maxResult}`
    return { kind: 'limit', message: `The script ran to its end, but its result has ${size}. Return less.` }
  }
  if (ending.kind !== 'threw') return ending
  if (/^InternalError: (out of memory|string too long)/.test(ending.message))
    return { kind: 'limit', message: tooMuchMemory(job) }
  const isTooDeep = /^(Range|Internal)Error: .*(call stack|stack overflow)/i.test(ending.message)
  return isTooDeep
    ? { kind: 'limit', message: `${ending.line ? `Line ${ending.line}: ` : ''}The script recurses too deeply.` }
    : ending
}

function deliver(id: number, answer: ScriptAnswer): void {
  if (!run?.outbox.receive(id, answer)) return
  const { json, failed = false, places, isStandIn } = answer
  const isPlain = !mayHoldLongNumber(json)
  advance((engine) => engine.call('answer', id, json, failed, isPlain, JSON.stringify(places), isStandIn))
}

/** Gives the answers for which the host is not needed. It pauses after each batch, so that it can be stopped. */
function deliverKnown(): void {
  for (let count = 0; count < MAX_BATCH; count++) {
    const known = run?.outbox.findAnswered()
    if (!known) break
    deliver(...known)
  }
  run?.outbox.flush()
  if (run?.outbox.findAnswered()) setImmediate(deliverKnown)
}

async function start(job: ThreadJob): Promise<void> {
  // The first engine's WebAssembly is being compiled meanwhile.
  const prepared = job.prepared ?? prepare(job.code, job.hasMasks)
  if (!job.prepared && !(prepared instanceof Error)) post({ prepared })
  const engine = await (spare?.memoryBytes === job.memoryBytes ? spare.engine : createEngine(job.memoryBytes, outside))
  spare = undefined
  run = { job, engine, timers: new Set(), logged: 0, outbox: new Outbox(job, post) }
  advance(({ vm, call }) => {
    if (prepared instanceof Error) throw prepared
    const main = vm.evalCode(prepared.code, SCRIPT_FILE)
    call(
      'start',
      main,
      JSON.stringify(prepared.outline),
      JSON.stringify(job.apis),
      job.inputs,
      JSON.stringify({ entropy: job.entropy, isRehearsal: job.isRehearsal, variables: job.variables }),
    )
  })
}

parentPort?.on('message', (message: ToWorker) => {
  if ('stop' in message) return process.exit()
  if ('drop' in message) return finish({ kind: 'limit', message: 'The script was stopped.' })
  if ('job' in message) return void start(message.job).then(deliverKnown)
  if (run?.job.isRehearsal) run.outbox.keep(message.id, message.answer)
  else deliver(message.id, message.answer)
  deliverKnown()
})
