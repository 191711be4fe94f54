import type { Ir } from '@x-cli/ir'
import type { CatalogueOptions } from '../core/options.js'
import type { ServedSkill } from '../core/types.js'
import { createBackends } from '../execute/backends.js'
import { createCatalogue } from './catalogue.js'

export interface UpdatableSkill extends ServedSkill {
  /** Rejects with an InputError where the credentials are set up wrongly, which a call would find only later. */
  check(): Promise<void>
  /** Replaces the tools, and keeps logins and connections. Calls in flight end on the old ones. */
  update(ir: Ir): void
}

/** Serves an IR. Throws an InputError for a bad option. */
export function serveIr(ir: Ir, options: CatalogueOptions): UpdatableSkill {
  const backends = createBackends(ir, options)
  let catalogue = createCatalogue(ir, options, backends)
  const listeners = new Set<() => void>()
  return {
    get catalogue() {
      return catalogue
    },
    lean: options.lean,
    check: async () => void (await backends.credentials()),
    update(next) {
      const replacement = createCatalogue(next, options, backends)
      backends.update(next)
      catalogue = replacement
      for (const listener of listeners) listener()
    },
    onChange(listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
    close: async () => options.platform?.network?.close(),
  }
}
