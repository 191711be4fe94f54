import type { Endpoint, Ir } from '@x-cli/ir'
import { authVariables } from '@x-cli/ir'
import { memoize } from '@x-cli/util'
import type { BackendOptions, Environment } from '../core/options.js'
import { REDACTED, Secrets } from '../core/secrets.js'
import type { Connection } from '../net/connection.js'
import { fixedGrant, type Grant, type Placement, place } from '../net/placement.js'
import type { AuthConfig } from './config.js'
import { checked, headerFlags, identityFlags, secretsAmong } from './flags.js'
import { environmentPlacements, placeCredential, readEnvironment } from './schemes.js'
import { Session } from './session.js'

export interface Authenticator {
  secrets: Secrets
  /** The grant is a promise while a login is under way. */
  accessTo(endpoint: Endpoint, credential?: string): { grant: Grant | Promise<Grant>; secrets: Secrets }
  /** Where credentials would go, without fetching any. */
  outline(endpoint: Endpoint, credential?: string): { placements: Placement[]; secrets: Secrets }
  /** What to set up, where the server has no credential for this operation. */
  remedyFor(endpoint: Endpoint): string | undefined
  /** The variables that are named as credentials, and any other whose value is one. */
  envNames(): string[]
}

/** The file wins over the flags, and they over the environment. A caller's own credential replaces all three. */
export async function createAuthenticator(connection: Connection, options: BackendOptions): Promise<Authenticator> {
  const { servers } = connection
  const { auth, env = {} } = options
  const fromFile = auth && (await import('./file.js')).readAuthFile(auth, servers.ir, env, options.api)
  const fromFlags = identityFlags(options.authBearer ?? [], options.baseUrl)
  const isIdentified = fromFile?.identifies || fromFlags.identifies
  const environment = isIdentified ? new Map<string, AuthConfig>() : readEnvironment(servers.ir, env)
  const extra = Object.entries(options.extraHeaders ?? {}).map(([name, value]) =>
    checked(place({ in: 'header', name }, value), `Header "${name}"`),
  )
  const flagged = [...(fromFile?.identifies ? [] : fromFlags.placements), ...headerFlags(options.authHeaders ?? [])]
  const fixed = [...flagged, ...(fromFile?.placements ?? []), ...extra]
  const configs = [...(fromFile ? [fromFile] : []), fromFlags, ...environment.values()]
  const secrets = new Secrets([
    ...configs.flatMap((config) => config.secrets),
    ...secretsAmong(flagged),
    ...secretsAmong(extra),
  ])
  const sessionConfig = configs.find((config) => config.session)?.session
  const session = sessionConfig && new Session(sessionConfig, connection, secrets)
  const configured = memoize((endpoint: Endpoint) => [
    ...environmentPlacements(servers.ir, endpoint, environment),
    ...fixed,
  ])

  function outline(endpoint: Endpoint, credential?: string): { placements: Placement[]; secrets: Secrets } {
    if (credential === undefined)
      return { placements: [...configured(endpoint), ...(session?.outline() ?? [])], secrets }
    if (credential === '') return { placements: extra, secrets }
    const own = placeCredential(servers.ir, endpoint, credential)
    const password = credential.slice(credential.indexOf(':') + 1)
    return { placements: [own, ...extra], secrets: secrets.with([credential, password, own.value]) }
  }

  return {
    secrets,
    outline,
    accessTo(endpoint, credential) {
      if (credential !== undefined) {
        const own = outline(endpoint, credential)
        return { grant: fixedGrant(own.placements), secrets: own.secrets }
      }
      const placements = configured(endpoint)
      return { grant: session ? session.grant(placements) : fixedGrant(placements), secrets }
    },
    remedyFor(endpoint) {
      if (session || configured(endpoint).length > 0) return undefined
      const variables = variableNames(servers.ir).join(', ')
      return `The server has no credential to send. Start it with an auth file (see auth.example.yaml) or with ${variables}.`
    },
    envNames: () => [...variableNames(servers.ir), ...(fromFile?.envNames ?? []), ...variablesHolding(secrets, env)],
  }
}

const variableNames = (ir: Ir): string[] => authVariables(ir).map(({ name }) => name)

const variablesHolding = (secrets: Secrets, env: Environment): string[] =>
  Object.keys(env).filter((name) => secrets.redactField(name, env[name] ?? '') === REDACTED)
