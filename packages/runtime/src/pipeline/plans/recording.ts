import { type Callable, type Ir, isReadOnly, kindTraits, shortNameOf, type Tool } from '@x-cli/ir'
import { stringifyJson } from '@x-cli/wire'
import type { Outcome, ParsedCall } from '../../core/types.js'

/** A read that a plan may send. One that needs consent is held like a write. */
export const isPlainRead = ({ effect, rules }: Callable): boolean =>
  effect === 'read' && !rules?.confirm && !rules?.confirms?.length

export const formatInput = ({ tool, input, view }: ParsedCall): string => stringifyJson([tool.id, input, view.link])

/** A script may read far more than it keeps. Past this many characters, its rehearsal reads again. */
const MAX_LENGTH = 32_000_000

/** What a run read before its first write, so that its rehearsal need not read it again. */
export class Recording {
  readonly sentAsReads = new Map<string, number>()
  readonly #reads: [call: ParsedCall, outcome: Promise<Outcome>][] = []
  #length = 0

  add(ir: Ir, call: ParsedCall, outcome: Promise<Outcome>): void {
    const { tool } = call
    if (!isPlainRead(tool) || kindTraits(tool).calls) return
    if (this.#length <= MAX_LENGTH) {
      this.#reads.push([call, outcome])
      outcome.then(({ body }) => this.#grow(body)).catch(() => {})
    }
    if (isReadOnly(tool)) return
    const name = shortNameOf(ir, tool as Tool)
    this.sentAsReads.set(name, (this.sentAsReads.get(name) ?? 0) + 1)
  }

  /** Gives equal reads in the order in which they were made, each once. */
  replay(): (call: ParsedCall) => Promise<Outcome> | undefined {
    const byInput = new Map<string, Promise<Outcome>[]>()
    for (const [read, outcome] of this.#reads) {
      const text = formatInput(read)
      byInput.set(text, [...(byInput.get(text) ?? []), outcome])
    }
    return (call) => (isPlainRead(call.tool) ? byInput.get(formatInput(call))?.shift() : undefined)
  }

  clear(): void {
    this.#reads.length = 0
  }

  /** The whole reply is kept, however little of it the script selects. */
  #grow(body: unknown): void {
    this.#length += stringifyJson(body).length
    if (this.#length > MAX_LENGTH) this.clear()
  }
}
