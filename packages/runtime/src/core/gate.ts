// What stands between a run and the backend: a rehearsal, which holds every write, or the real run, which admits them.
import type { Entropy } from './sandbox.js'
import type { Outcome, ParsedCall } from './types.js'

/** A time limit that stands still while the run is held up. */
export interface Pausable {
  pausedFor<Result>(work: () => Promise<Result>): Promise<Result>
}

export interface Gate {
  /** Aborts, with a CallError as its reason, when the run must end whatever it catches. */
  readonly stopped: AbortSignal
  /** Set where every run of the script must take the same course. */
  readonly entropy?: Entropy
  readonly clocks?: Set<Pausable>
  readonly rehearsal?: RehearsalEvents
  /** Takes each of the run's calls before any other stage does. `next` is the pipeline's own handler. */
  enter(call: ParsedCall, next: unknown): Promise<Outcome>
  /** Takes it again once rules and validation have passed it. */
  pass(call: ParsedCall, next: unknown): Promise<Outcome>
}

/** What only the script or the workflow itself can tell its rehearsal. */
export interface RehearsalEvents {
  /** The real run waits for this one, and holds a thread of the sandbox meanwhile. */
  readonly isNested: boolean
  readonly writes: readonly { call: ParsedCall }[]
  /** What a held write throws where it is made to fail. It stands in for any real failure. */
  readonly failure: Error
  /** Whether a text has the id of a record that is yet to be created. */
  holdsPlaceholder(text: string): boolean
  /** Ends the plan here, and gives the error to throw. */
  end(reason: string): Error
  /** Gives how long to wait really. After a held write, it ends the plan. */
  wait(ms: number): number
  /** `missing` is anything that a stand-in does not have, and `message` is the text of `failure`. */
  useStandIn(use: 'id' | 'field' | 'message' | 'missing'): void
}
