// A clock and random numbers that are the same in a plan and in its apply.

import type { Entropy } from '@x-cli/runtime'

export interface ReplayedClock {
  time: number
  /** The script has used something that differs from run to run. */
  isUsed?: boolean
}

/** The clock moves by a millisecond at each look, so that no two looks are equal, and by each wait. */
export function replayEntropy({ seed, now }: Entropy): ReplayedClock {
  const clock: ReplayedClock = { time: now }
  let state = seed
  // Mulberry32, twice for the 53 bits of a double.
  function nextBits(): number {
    clock.isUsed = true
    state = (state + 0x6d2b79f5) | 0
    let bits = Math.imul(state ^ (state >>> 15), state | 1)
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61)
    return (bits ^ (bits >>> 14)) >>> 0
  }
  Math.random = () => (nextBits() * 2 ** 21 + (nextBits() >>> 11)) / 2 ** 53
  Date.now = () => {
    clock.isUsed = true
    return clock.time++
  }
  globalThis.Date = new Proxy(Date, {
    apply: (target) => String(new target(Date.now())),
    construct: (target, args, subclass) => Reflect.construct(target, args.length > 0 ? args : [Date.now()], subclass),
  })
  Date.prototype.constructor = Date
  for (const name of ['performance', 'WeakRef', 'FinalizationRegistry']) {
    let value: unknown = Reflect.get(globalThis, name)
    function get(): unknown {
      clock.isUsed = true
      return value
    }
    function set(given: unknown): void {
      value = given
    }
    Object.defineProperty(globalThis, name, { get, set })
  }
  return clock
}
