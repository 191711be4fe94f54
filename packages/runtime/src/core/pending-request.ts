import { CallError } from '@x-cli/ir'
import { onAbort } from './abort.js'

type Watcher = (reason: CallError) => void

/** One call under way: its deadline, its cancellation, and how far it has come. Lighter than an AbortSignal. */
export class PendingRequest {
  /** Whether the backend may have received the request. */
  sent = false
  /** An earlier attempt got no answer from the backend itself, which may have carried it out. */
  hasLostReply = false
  /** The backend answered a write with a redirect to its result, so the write must not be sent again. */
  wasAccepted = false
  wasRetried = false
  /** Set once the head of the final reply has come. */
  status: number | undefined
  /** Why the request was stopped. */
  reason: CallError | undefined
  readonly #endsAt: number
  readonly #timer: ReturnType<typeof setTimeout>
  readonly #unsubscribe: (() => void) | undefined
  readonly #watchers = new Set<Watcher>()
  readonly #cancel = (): void => this.#stop(new CallError('CANCELLED', 'The call was cancelled.'))

  constructor(timeoutMs: number, signal?: AbortSignal) {
    this.#endsAt = performance.now() + timeoutMs
    this.#timer = setTimeout(() => {
      this.#stop(new CallError('TIMEOUT', `The backend did not finish its reply within ${timeoutMs / 1000} s.`))
    }, timeoutMs)
    this.#unsubscribe = signal && onAbort(signal, this.#cancel)
  }

  get remainingMs(): number {
    return this.#endsAt - performance.now()
  }

  /** Calls the watcher when the request is stopped, at once if it has been. */
  onStop(watcher: Watcher): void {
    if (this.reason) watcher(this.reason)
    else this.#watchers.add(watcher)
  }

  /** Waits for work that goes on regardless, such as a login that other calls share. */
  waitFor<Value>(work: Promise<Value>): Promise<Value> {
    return new Promise((resolve, reject) => {
      this.onStop(reject)
      work.then(resolve, reject)
    })
  }

  pause(ms: number): Promise<void> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(resolve, ms)
      this.onStop((reason) => {
        clearTimeout(timer)
        reject(reason)
      })
    })
  }

  end(): void {
    clearTimeout(this.#timer)
    this.#unsubscribe?.()
  }

  #stop(reason: CallError): void {
    if (this.reason) return
    this.reason = reason
    for (const watcher of this.#watchers) watcher(reason)
  }
}
