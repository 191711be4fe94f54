// The runtimes behind the inspector's calls, one for each skill and backend.
import type { Ir } from '@x-cli/ir'
import { type Catalogue, serveIr, type UpdatableSkill } from '@x-cli/runtime'
import { type NodeOptions, resolveOptions } from '@x-cli/serve/serving'

const MAX_IDLE = 8

interface Entry {
  opening: Promise<UpdatableSkill>
  ir: Ir
  calls: number
  isMock: boolean
}

async function open(ir: Ir, options: NodeOptions): Promise<UpdatableSkill> {
  const served = serveIr(ir, await resolveOptions(options))
  await served.check()
  return served
}

const close = async ({ opening }: Entry): Promise<void> => (await opening.catch(() => {}))?.close()

/** They are kept, so that a login and the mock's records last. Closing one would abort its calls. */
export class ServedSkills {
  /** The one that was used last comes last. */
  readonly #entries = new Map<string, Entry>()

  async use<Result>(ir: Ir, options: NodeOptions, work: (catalogue: Catalogue) => Promise<Result>): Promise<Result> {
    const key = JSON.stringify([ir.name, options])
    const entry = this.#entries.get(key) ?? { opening: open(ir, options), ir, calls: 0, isMock: options.mock === true }
    this.#entries.delete(key)
    this.#entries.set(key, entry)
    entry.calls++
    try {
      const served = await entry.opening.catch((error) => {
        // The next call reads a bad credentials file again.
        this.#entries.delete(key)
        throw error
      })
      if (entry.ir !== ir) served.update(ir)
      entry.ir = ir
      return await work(served.catalogue)
    } finally {
      entry.calls--
      this.#closeOldest()
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.#entries.values()].map(close))
  }

  #closeOldest(): void {
    const idle = [...this.#entries].filter(([, { calls, isMock }]) => calls === 0 && !isMock)
    for (const [key, entry] of idle.slice(0, -MAX_IDLE)) {
      this.#entries.delete(key)
      void close(entry)
    }
  }
}
