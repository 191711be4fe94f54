import { CallError, type Ir, isReadOnly, type Meta, removeFence, type Tool } from '@x-cli/ir'
import { memoize } from '@x-cli/util'
import { parseJson, stringifyJson } from '@x-cli/wire'
import type { CatalogueOptions } from '../../core/options.js'
import type { OwnCalls } from '../../core/run.js'
import type { Observation, ScriptEnding } from '../../core/sandbox.js'
import type { Arguments, CallContext, Invoker, Outcome } from '../../core/types.js'
import { hasRule } from '../../core/used-rules.js'
import { interruptionOf } from '../workflow/deadline.js'
import { type Answering, createAnswerer } from './answers.js'
import { ScriptCalls } from './calls.js'
import { atLine, ScriptChecks } from './checks.js'
import { Clock } from './clock.js'
import { createCourse, followCourse, recordSteps } from './course.js'
import { answerInOrder } from './gated.js'
import { scriptLimits } from './limits.js'
import { findUnknownName } from './names.js'

export interface ScriptRunner extends Invoker {
  ir: Ir
  options: CatalogueOptions
  find(name: string, context: CallContext): Tool
  allowedFor(context: CallContext): (tool: Tool) => boolean
  prepareMerge: Answering['prepareMerge']
  undo(calls: OwnCalls, run: unknown, context: CallContext): Promise<unknown>
}

export interface Script {
  /** What its calls are made `within`. */
  id: string
  code: string
  readOnly: boolean
  /** For a saved script. */
  inputs?: Arguments
  /** What it returns will be cut to size, so it need not be as large as its memory. */
  isShown?: boolean
}

const MAX_NESTING = 4
/** Up to this, a result that is too long is cut. Beyond it, the script has plainly returned the wrong thing. */
const MAX_SHOWN_RESULT = 1_000_000
const NO_SANDBOX =
  'Scripts cannot run on this host: they need the worker threads of Node, Bun or Deno. Call the tools one by one.'

const onlyReads = memoize((permits: (tool: Tool) => boolean) => (tool: Tool) => isReadOnly(tool) && permits(tool))

/** Throws a CallError whose `meta` says what the script had done by then. */
export async function runScript(script: Script, runner: ScriptRunner, caller: CallContext): Promise<Outcome> {
  const { ir, options, invoke, parse } = runner
  const sandbox = options.platform?.sandbox
  if (!sandbox) throw new CallError('NOT_ALLOWED', NO_SANDBOX)
  const limits = scriptLimits(options)
  const { budget, depth } = caller.script ?? { budget: { calls: limits.calls }, depth: 0 }
  if (depth === MAX_NESTING) throw new CallError('SCRIPT_LIMIT', `Scripts may nest at most ${MAX_NESTING} levels deep.`)

  const { gate } = caller
  const [timeUp, stop] = [new AbortController(), new AbortController()]
  const signal = AbortSignal.any([timeUp.signal, caller.signal ?? []].flat())
  const ended = AbortSignal.any([signal, stop.signal, gate?.stopped ?? []].flat())
  let limit: string | undefined
  let line: number | undefined
  const clock = new Clock(limits.timeoutMs, () => {
    limit ??= `The script ran for more than ${limits.timeoutMs / 1000} s (--script-timeout).`
    timeUp.abort()
  })
  gate?.clocks?.add(clock)
  function admit(): void {
    if (budget.calls-- > 0) return
    limit ??= `${atLine(line)}The script asks for more than ${limits.calls} calls (--script-calls).`
    stop.abort()
    throw new CallError('SCRIPT_LIMIT', limit)
  }
  const { elicit, permits } = caller
  const context: CallContext = {
    ...caller,
    signal,
    within: script.id,
    script: { budget, depth: depth + 1 },
    confirm: undefined,
    onProgress: undefined,
    permits: script.readOnly ? (permits ? onlyReads(permits) : isReadOnly) : permits,
    // Some clients answer a question by repeating the whole call, which would repeat a write.
    elicit:
      elicit &&
      (async (question) =>
        calls.writes.isEmpty && calls.unsure.isEmpty ? clock.pausedFor(() => elicit(question)) : undefined),
  }
  const calls: ScriptCalls = new ScriptCalls({ ir, invoke, parse, context, ended, admit })
  const notes = new Map<unknown, string>()
  const code = removeFence(script.code)
  const find = (name: string): Tool => runner.find(String(name), caller)
  const checks = new ScriptChecks(ir, code, caller.mode !== 'preview', () => stop.abort())
  // The build has checked the names in a saved script.
  const unknown = script.inputs ? undefined : findUnknownName(ir, code, find)
  if (unknown) checks.observe(unknown)
  const answer = createAnswerer({
    ...{ ir, calls, checks, find, admit, notes, readOnly: script.readOnly },
    allowed: runner.allowedFor(caller),
    prepareMerge: runner.prepareMerge,
    undo: (own, run) => runner.undo(own, run, context),
    rehearsal: gate?.rehearsal,
    onRequest(request) {
      line = request.line
    },
  })

  const logs: string[] = []
  const job = {
    code,
    inputs: script.inputs && stringifyJson(script.inputs),
    apis: Object.keys(ir.apis ?? {}),
    memoryBytes: limits.memoryBytes,
    maxResult: script.isShown ? Math.max(MAX_SHOWN_RESULT, options.maxReplyChars ?? 0) : limits.memoryBytes,
    isNested: depth > 0 || gate?.rehearsal?.isNested === true,
    hasMasks: hasRule(ir, 'mask'),
    entropy: gate?.entropy,
    isRehearsal: gate?.rehearsal !== undefined,
  }
  const gated = gate?.entropy ? answerInOrder(answer, gate, ended) : answer
  const run = gate && depth === 0 ? caller.run : undefined
  const rehearsed = run && gate?.rehearsal?.isNested ? recordSteps(gated, logs) : undefined
  const respond = rehearsed?.answer ?? (run && !job.isRehearsal ? followCourse(run, job, gated) : gated)
  let ending: ScriptEnding | undefined
  try {
    const observe = (observation: Observation): void => checks.observe(observation)
    ending = await sandbox(job, { answer: respond, observe, log: (text) => logs.push(text) }, ended)
  } finally {
    stop.abort()
    await calls.settled()
    clock.stop()
    gate?.clocks?.delete(clock)
  }

  checks.settle()
  if (checks.mistake) ending = { kind: 'threw', ...checks.mistake }
  // The script may have caught the gate's refusal, and ended before it could be stopped.
  if (gate?.stopped.aborted) ending = undefined
  const steps = ending?.kind === 'returned' && ending.isRepeatable && rehearsed?.take()
  if (run && steps) run.course = createCourse(job, steps)
  const meta = { calls: calls.count, writes: calls.writes.count(), logs }
  const unsure = calls.unsure.describe('May have been written, so check')
  const written = [calls.writes.describe('Already written, so do not repeat'), unsure].filter(Boolean).join(' ')
  if (ending?.kind !== 'returned')
    throw Object.assign(createFailure(ending, limit, caller, meta, written), checks.mistake && { isMistake: true })
  const isSilent = ending.json === 'null' && logs.length + calls.changes === 0 && !script.inputs
  if (isSilent) notes.set(script, 'The script gave no result. If it should, end it with `return`.')
  const note = [unsure, ...checks.notes, ...notes.values(), ending.note].filter(Boolean).join(' ') || undefined
  return { status: 200, headers: {}, arguments: script.inputs ?? {}, body: parseJson(ending.json), note, script: meta }
}

function createFailure(
  ending: Exclude<ScriptEnding, { kind: 'returned' }> | undefined,
  limit: string | undefined,
  caller: CallContext,
  meta: Meta,
  written: string,
): CallError {
  const failure = (code: CallError['code'], message: string, data?: Record<string, unknown>): CallError =>
    Object.assign(new CallError(code, written ? `${message.replace(/(?<![.?!…])$/, '.')} ${written}` : message, data), {
      meta,
    })
  if (ending?.kind === 'threw') {
    const data = ending.json === undefined ? undefined : (parseJson(ending.json) as Record<string, unknown>)
    return failure('SCRIPT_FAILED', atLine(ending.line) + ending.message, data)
  }
  const stopped: CallError | undefined = caller.gate?.stopped.reason
  if (stopped) return failure(stopped.code, stopped.message, stopped.data)
  const passed = ending?.message ?? limit
  if (passed) return failure('SCRIPT_LIMIT', passed)
  const { code = 'CANCELLED', message = 'The call was cancelled.' } = interruptionOf(caller) ?? {}
  return failure(code, message)
}
