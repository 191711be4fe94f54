const FIRST_SLOTS = 16
const MAX_LOAD = 0.75

/**
 * A set that keeps a 63-bit hash of each text, outside the heap, so that a walk can tell a million ids apart in 16 MB.
 * Among that many, two texts are taken for one about once in 20 million sets.
 */
export class TextSet {
  /** Two numbers for each slot. The first is odd, so 0 marks a free slot. */
  #slots = new Int32Array(2 * FIRST_SLOTS)
  #size = 0

  has(text: string): boolean {
    return this.#slots[this.#locate(...hashText(text))] !== 0
  }

  /** Gives whether the text is new. */
  add(text: string): boolean {
    if (!this.#put(...hashText(text))) return false
    if (++this.#size * 2 > this.#slots.length * MAX_LOAD) this.#grow()
    return true
  }

  #put(high: number, low: number): boolean {
    const at = this.#locate(high, low)
    if (this.#slots[at] !== 0) return false
    this.#slots[at] = high
    this.#slots[at + 1] = low
    return true
  }

  /** The slot that holds this hash, or else the free one for it. */
  #locate(high: number, low: number): number {
    const slots = this.#slots
    const mask = slots.length - 2
    let at = low & mask
    while (slots[at] !== 0 && (slots[at] !== high || slots[at + 1] !== low)) at = (at + 2) & mask
    return at
  }

  #grow(): void {
    const old = this.#slots
    this.#slots = new Int32Array(old.length * 2)
    for (let at = 0; at < old.length; at += 2) if (old[at] !== 0) this.#put(old[at] as number, old[at + 1] as number)
  }
}

/** Two multiply-and-shift hashes with different odd factors. Web Crypto's digests are asynchronous, and far slower. */
function hashText(text: string): [high: number, low: number] {
  let high = text.length
  let low = 1
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at)
    high = Math.imul(high ^ unit, 0x85ebca6b)
    low = Math.imul(low ^ unit, 0x9e3779b1)
    high ^= high >>> 13
    low ^= low >>> 16
  }
  return [high | 1, low]
}
