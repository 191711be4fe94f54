import { CallError, type Ir } from '@x-cli/ir'
import { InputError, ifPossible } from '@x-cli/util'
import { joinUrl } from '@x-cli/wire'
import type { BackendOptions } from '../core/options.js'
import { isWebUrl, type Outgoing } from '../core/transport.js'

const IN_PROCESS_URL = 'http://localhost/'

/** Where a skill's requests go. */
export class Servers {
  ir: Ir
  readonly #options: BackendOptions
  readonly #resolved = new Map<string, { origin: string; base: string }>()
  readonly #origins = new Set<string>()

  constructor(ir: Ir, options: BackendOptions) {
    if (options.baseUrl !== undefined && !isWebUrl(options.baseUrl)) {
      throw new InputError('The base URL must be a whole http or https URL, such as http://localhost:8080/v1.')
    }
    this.ir = ir
    this.#options = options
  }

  update(ir: Ir): void {
    this.ir = ir
    this.#resolved.clear()
  }

  /** Appends a target to an operation's own server, or else to the document's. */
  locate(target: string, server = ''): Pick<Outgoing, 'origin' | 'target'> {
    const { origin, base } = this.#resolved.get(server) ?? this.#resolve(server)
    return { origin, target: base === '/' && target[0] === '/' ? target : joinUrl(base, target) }
  }

  /** The main server's address, which tells one backend from another. Without one, the skill's name. */
  get address(): string {
    const main = ifPossible(() => this.locate('/'))
    return main ? main.origin + main.target : this.ir.name
  }

  /** Whether the origin is that of a server in use, rather than of an identity provider or a redirect. */
  isBackend(origin: string): boolean {
    return this.#origins.has(origin)
  }

  #resolve(server: string): { origin: string; base: string } {
    const { origin, pathname, search } = this.#urlOf(server)
    const resolved = { origin, base: pathname + search }
    this.#resolved.set(server, resolved)
    this.#origins.add(origin)
    return resolved
  }

  #urlOf(server: string): URL {
    const { baseUrl, fetch, api } = this.#options
    if (baseUrl) return new URL(baseUrl)
    const written = this.ir.base_url ?? ''
    const main = fetch && URL.canParse(written, IN_PROCESS_URL) ? new URL(written, IN_PROCESS_URL).href : written
    if (isWebUrl(server)) return new URL(server)
    if (isWebUrl(main) && URL.canParse(server, main)) return new URL(server, main)
    const path = [server, written].find((url) => url.startsWith('/') && !url.startsWith('//')) ?? ''
    throw new CallError(
      'NO_BASE_URL',
      `The document names no host for this API. Start the server with --base-url, as in --base-url ${api ? `${api.name}=` : ''}http://localhost:8080${path}`,
    )
  }
}
