import { apisOf, type Endpoint, type Ir } from '@x-cli/ir'
import type { Account } from '../auth/account.js'
import type { BackendOptions } from '../core/options.js'
import type { CommandOptions } from '../core/platform.js'
import { Secrets } from '../core/secrets.js'
import { checkApiOptions, optionsOfApi } from './api-options.js'
import { Backend } from './http.js'

/** The servers behind a skill. They outlast a rebuild, so that a login does. */
export interface Backends {
  /** The one that an operation belongs to. */
  of(endpoint: Endpoint): Backend
  /** What a child process must neither inherit nor print. Rejects with an InputError where credentials are set up wrongly. */
  credentials(): Promise<Pick<CommandOptions, 'secrets' | 'secretEnvNames'>>
  /** Of the APIs that log in, by name. */
  accounts(): Promise<Map<string | undefined, Account>>
  /** Of each API's main server. */
  addresses(): string[]
  update(ir: Ir): void
}

/** Each API has a backend of its own, which is given only its own address and credentials. */
export function createBackends(first: Ir, options: BackendOptions): Backends {
  // One that a rebuild drops stays, for the calls in flight.
  const backends = new Map<string | undefined, Backend>()
  let current: Backend[] = []
  function update(ir: Ir): void {
    const names = Object.keys(ir.apis ?? {})
    checkApiOptions(options, ir)
    current = [...apisOf(ir)].map(([name, api]) => {
      const backend =
        backends.get(name) ?? new Backend(api, name === undefined ? options : optionsOfApi(options, name, names))
      backend.update(api)
      backends.set(name, backend)
      return backend
    })
  }
  update(first)
  return {
    of: ({ api }) => backends.get(api) as Backend,
    async credentials() {
      const all = await Promise.all(current.map((backend) => backend.authenticator()))
      return {
        secrets: Secrets.union(all.map(({ secrets }) => secrets)),
        secretEnvNames: all.flatMap(({ envNames }) => envNames()),
      }
    },
    async accounts() {
      const accounts = new Map<string | undefined, Account>()
      for (const [name, backend] of backends) {
        const { account } = await backend.authenticator()
        if (account) accounts.set(name, account)
      }
      return accounts
    },
    addresses: () => current.map((backend) => backend.address),
    update,
  }
}
