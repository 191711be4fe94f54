import type { Ir } from '@x-cli/ir'
import type { Catalogue, ServedSkill } from '../core/catalogue.js'
import type { CatalogueOptions } from '../core/options.js'
import { type Backends, createBackends } from '../execute/backends.js'
import { createMemoryStore } from '../store/memory.js'
import { createCatalogue } from './catalogue.js'
import { withFilledOptional } from './filled-parameters.js'

export interface UpdatableSkill extends ServedSkill {
  /** Rejects with an InputError where the credentials are set up wrongly, which a call would find only later. */
  check(): Promise<void>
  accounts: Backends['accounts']
  /** Replaces the tools, and keeps logins and connections. Calls in flight end on the old ones. */
  update(ir: Ir): void
  /** The same tools under other rules or options, on the same backends and so on the same mock. */
  openCatalogue(ir: Ir, options: CatalogueOptions): Catalogue
}

/** Serves an IR. Throws an InputError for a bad option. */
export function serveIr(ir: Ir, given: CatalogueOptions): UpdatableSkill {
  const options = { ...given, store: given.store ?? createMemoryStore() }
  const backends = createBackends(ir, options)
  let catalogue = createCatalogue(ir, options, backends)
  let current = ir
  const listeners = new Set<() => void>()
  const setsValues = Boolean(
    options.auth || options.authHeaders?.length || Object.keys(options.extraHeaders ?? {}).length,
  )

  async function showFilledAsOptional(): Promise<void> {
    const built = current
    const shown = setsValues ? await withFilledOptional(built, backends) : built
    if (shown === built || built !== current) return
    catalogue = createCatalogue(shown, options, backends)
    for (const listener of listeners) listener()
  }

  return {
    get catalogue() {
      return catalogue
    },
    lean: options.lean,
    async check() {
      await backends.credentials()
      await showFilledAsOptional()
    },
    accounts: backends.accounts,
    openCatalogue: (other, more) => createCatalogue(other, { ...options, ...more }, backends),
    update(next) {
      const replacement = createCatalogue(next, options, backends)
      backends.update(next)
      catalogue = replacement
      current = next
      for (const listener of listeners) listener()
      // A fault in the credentials is for `check` and the calls to report.
      showFilledAsOptional().catch(() => {})
    },
    onChange(listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
    async close() {
      await Promise.all([
        options.platform?.network?.close(),
        options.platform?.mcpServers?.close(),
        options.store.close(),
      ])
    },
  }
}
