import type { Endpoint, Ir } from '@x-cli/ir'
import type { BackendOptions } from '../core/options.js'
import type { CommandOptions } from '../core/platform.js'
import { Backend } from './http.js'

/** The servers behind a skill. They outlast a rebuild, so that a login does. */
export interface Backends {
  /** The one that an operation belongs to. */
  of(endpoint: Endpoint): Backend
  /** What a child process must neither inherit nor print. Rejects with an InputError where credentials are set up wrongly. */
  credentials(): Promise<Pick<CommandOptions, 'secrets' | 'secretEnvNames'>>
  update(ir: Ir): void
}

export function createBackends(ir: Ir, options: BackendOptions): Backends {
  const backend = new Backend(ir, options)
  return {
    of: () => backend,
    async credentials() {
      const { secrets, envNames } = await backend.authenticator()
      return { secrets, secretEnvNames: envNames() }
    },
    update: (next) => backend.update(next),
  }
}
