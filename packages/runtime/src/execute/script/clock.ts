/** A time limit that stands still while a person is asked. */
export class Clock {
  #left: number
  #since = 0
  #pauses = 0
  #timer: ReturnType<typeof setTimeout> | undefined
  readonly #onTimeUp: () => void

  constructor(ms: number, onTimeUp: () => void) {
    this.#left = ms
    this.#onTimeUp = onTimeUp
    this.#run()
  }

  async pausedFor<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#pauses++ === 0) {
      clearTimeout(this.#timer)
      this.#left -= performance.now() - this.#since
    }
    try {
      return await work()
    } finally {
      if (--this.#pauses === 0) this.#run()
    }
  }

  stop(): void {
    clearTimeout(this.#timer)
    this.#pauses = Number.POSITIVE_INFINITY
  }

  #run(): void {
    this.#since = performance.now()
    this.#timer = setTimeout(this.#onTimeUp, this.#left)
  }
}
