// The gate of the real run. It runs as if there were none until its first write, which waits for the rehearsal.

import { CallError, kindTraits, shortNameOf, type Tool } from '@x-cli/ir'
import type { Consent } from '../../core/call.js'
import type { Gate, Pausable } from '../../core/gate.js'
import type { Entropy } from '../../core/sandbox.js'
import type { Outcome } from '../../core/types.js'
import { confirmMidway, findConfirmed, weighClaim } from '../rules/confirm.js'
import type { Handler, Invocation, Pipeline } from '../stage.js'
import type { Binding } from './binding.js'
import { checkRunLimit, needsBulkConsent } from './limits.js'
import { isPlainRead, Recording } from './recording.js'
import { runBehind } from './rehearse.js'

/** What the run may write. */
export interface Permit {
  /** The ids of the tools that it may call any number of times, though they need consent. */
  agreed: Set<string>
  /** It may make more writes than `confirmAfter`. */
  isBulkAgreed: boolean
  /** The ids of the tools that the caller's `_confirm` names, which may pass `confirmAfter` too. */
  named?: Set<string>
  binding?: Binding
  /** The ids of the tools that it may call beside the plan, since the person was told so. */
  announced?: Set<string>
  /** Who agreed to the plan, where it needed consent. */
  consent?: Consent
}

export class RealRun implements Gate {
  readonly clocks = new Set<Pausable>()
  readonly entropy: Entropy | undefined
  readonly #stop = new AbortController()
  readonly stopped = this.#stop.signal
  readonly #pipeline: Pipeline
  readonly #outer: Invocation
  readonly #admit: (recording: Recording) => Promise<Permit>
  readonly #recording = new Recording()
  #admission: Promise<Permit> | undefined
  #refusal: { error: unknown } | undefined
  #bulkConsent: Promise<void> | undefined
  #writes = 0

  /** `admit` is called at the first write. What it throws is the run's failure, with nothing written. */
  constructor(
    pipeline: Pipeline,
    outer: Invocation,
    admit: (recording: Recording) => Promise<Permit>,
    entropy?: Entropy,
  ) {
    this.#pipeline = pipeline
    this.#outer = outer
    this.#admit = admit
    this.entropy = entropy
  }

  get hasReachedWrite(): boolean {
    return this.#admission !== undefined
  }

  async run(next: Handler): Promise<Outcome> {
    const running = runBehind(this, 'send', this.#outer, next)
    await running.catch(() => {})
    await this.#admission?.catch(() => {})
    if (this.#refusal) throw this.#refusal.error
    return running.catch((error) => {
      if (!this.stopped.aborted || error?.code !== 'STEP_FAILED') throw error
      throw new CallError(this.stopped.reason.code, error.message, error.data)
    })
  }

  enter(call: Invocation, next: Handler): Promise<Outcome> {
    // A call that the script makes after its first write must not overtake that write.
    if (this.#admission) return this.#admission.then(() => next(call))
    const outcome = next(call)
    if (this.#outer.tool.effect !== 'read') this.#recording.add(this.#pipeline.ir, call, outcome)
    return outcome
  }

  async pass(call: Invocation<Tool>, next: Handler<Tool>): Promise<Outcome> {
    const { tool } = call
    if (isPlainRead(tool)) return next(call)
    this.#admission ??= this.#pauseFor(() => this.#admit(this.#recording)).catch((error) => {
      this.#refusal = { error }
      throw this.#end(new CallError('CANCELLED', 'The run ended before its first write.', { may_have_happened: false }))
    })
    const permit = await this.#admission
    this.#recording.clear()
    this.stopped.throwIfAborted()
    const { binding, announced } = permit
    if (kindTraits(tool).calls) {
      if (!binding || binding.isPastEnd) await this.#confirm(call, permit)
      return next(call)
    }
    const planned = binding?.send(call, next)
    if (planned) {
      call.context.note?.({ consent: permit.consent ?? call.context.agreedBy })
      this.#writes++
      return planned
    }
    if (binding && !binding.isPastEnd && !announced?.has(tool.id)) {
      const name = shortNameOf(this.#pipeline.ir, tool)
      const message = `After the backend's real replies, it would call ${name} in a way that the plan does not show, so it stopped before that.`
      throw this.#end(new CallError('PLAN_CHANGED', message))
    }
    await this.#confirm(call, permit)
    if (tool.effect !== 'read') await this.#count(call, permit)
    return next(call)
  }

  async #confirm(call: Invocation<Tool>, permit: Permit): Promise<void> {
    const { agreed } = permit
    const needed = findConfirmed(this.#pipeline.ir, call.tool)
    const missing = needed.filter(({ id }) => !agreed.has(id))
    if (missing.length > 0) {
      await this.#pauseFor(() => confirmMidway(this.#pipeline, call, missing, this.#outer.context))
      permit.consent = 'person'
    }
    if (needed.length > 0) this.#noteConsent(call, permit)
    // The steps of a workflow use the answer that was given for it.
    for (const tool of missing) if (tool !== call.tool && tool.id !== call.tool.id) agreed.add(tool.id)
  }

  async #count(call: Invocation<Tool>, permit: Permit): Promise<void> {
    const { ir } = this.#pipeline
    const count = ++this.#writes
    try {
      checkRunLimit(ir, count)
      if (permit.isBulkAgreed && permit.consent) return this.#noteConsent(call, permit)
      if (!needsBulkConsent(ir, count)) return
      if (permit.isBulkAgreed || permit.named?.has(call.tool.id)) return this.#noteConsent(call, permit)
      this.#bulkConsent ??= this.#pauseFor(() =>
        confirmMidway(this.#pipeline, call, [call.tool], this.#outer.context, count - 1),
      )
      await this.#bulkConsent
      call.context.note?.({ consent: 'person' })
    } catch (error) {
      throw this.#end(error)
    }
  }

  /** Where nobody agreed to the plan or to the workflow, the caller's `_confirm` let the call pass. */
  #noteConsent(
    { context }: Invocation,
    { consent = context.agreedBy ?? weighClaim(this.#pipeline, context) }: Permit,
  ): void {
    context.note?.({ consent })
  }

  #end(reason: unknown): unknown {
    this.#stop.abort(reason)
    return reason
  }

  #pauseFor<Result>(work: () => Promise<Result>): Promise<Result> {
    return [...this.clocks].reduce((inner, clock) => () => clock.pausedFor(inner), work)()
  }
}
