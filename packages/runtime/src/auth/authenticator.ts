import { authVariables, CallError, type Endpoint, type Ir } from '@x-cli/ir'
import { createRecent, memoize } from '@x-cli/util'
import type { BackendOptions, Environment } from '../core/options.js'
import { REDACTED, Secrets } from '../core/secrets.js'
import type { CallContext } from '../core/types.js'
import type { Connection } from '../net/connection.js'
import { fixedGrant, type Grant, type Placement, place } from '../net/placement.js'
import { Account } from './account.js'
import type { AuthConfig, SessionConfig } from './config.js'
import { checked, headerFlags, identityFlags, secretsAmong } from './flags.js'
import { chosenSchemes, placeCredential, readEnvironment } from './schemes.js'
import { Session } from './session.js'

/** Of the logins of single callers, this many are kept. */
export const MAX_CALLER_LOGINS = 1000

type Caller = Pick<CallContext, 'credential' | 'subjectToken' | 'door'>

export interface Authenticator {
  secrets: Secrets
  /** Absent where nothing logs in. */
  account: Account | undefined
  /** The grant is a promise while a login is under way. */
  accessTo(endpoint: Endpoint, caller: Caller): { grant: Grant | Promise<Grant>; secrets: Secrets }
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
  const { auth, env = {}, platform } = options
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
  const beside = [...fixed, ...[...environment.values()].flatMap(({ placements }) => placements)]
  const sessionOf = memoize(
    (config: SessionConfig) =>
      new Session({ config: { ...config, beside }, connection, secrets }, { ...options, store: platform?.tokenStore }),
  )
  const exchanges = createRecent<Session>(MAX_CALLER_LOGINS)

  /** The file's login goes with every call. One from the environment goes only where its scheme is asked for. */
  const configured = memoize((endpoint: Endpoint) => {
    const chosen = chosenSchemes(servers.ir, endpoint, [...environment.keys()]).flatMap(
      (name) => environment.get(name) ?? [],
    )
    const session = fromFile?.session ?? chosen.find((config) => config.session)?.session
    // Of two for one place, the later wins.
    return { placements: [...chosen.flatMap(({ placements }) => placements).reverse(), ...fixed], session }
  })

  function outline(endpoint: Endpoint, credential?: string): { placements: Placement[]; secrets: Secrets } {
    if (credential === undefined) {
      const { placements, session } = configured(endpoint)
      return { placements: [...placements, ...(session ? sessionOf(session).outline() : [])], secrets }
    }
    if (credential === '') return { placements: extra, secrets }
    const own = placeCredential(servers.ir, endpoint, credential)
    const password = credential.slice(credential.indexOf(':') + 1)
    return { placements: [own, ...extra], secrets: secrets.with([credential, password, own.value]) }
  }

  /** A token that was exchanged for a caller's own is that caller's alone, and is kept only in memory. */
  function sessionFor(config: SessionConfig, { subjectToken }: Caller): Session {
    const { loginAs } = config
    if (!loginAs) return sessionOf(config)
    if (!subjectToken) {
      throw new CallError(
        'AUTH_FAILED',
        "Token exchange needs the caller's own token. Serve with --http and --jwt-issuer.",
      )
    }
    const own = { config: { ...config, login: loginAs(subjectToken) }, connection }
    return exchanges(subjectToken, () => new Session({ ...own, secrets: secrets.with([subjectToken]) }))
  }

  const main = configs.find(({ session }) => session && !session.loginAs)?.session
  return {
    secrets,
    outline,
    account: main && new Account(sessionOf(main), fixed, platform?.beginLogin),
    accessTo(endpoint, caller) {
      if (caller.credential !== undefined) {
        // A gateway's callers keep theirs, since an open operation may show more to someone who is logged in.
        const isWithheld = caller.door === 'inspector' && isDeclaredOpen(servers.ir, endpoint)
        const own = outline(endpoint, isWithheld ? '' : caller.credential)
        return { grant: fixedGrant(own.placements), secrets: own.secrets }
      }
      const { placements, session: config } = configured(endpoint)
      if (fromFile?.omitsApi && !config && placements.length === extra.length && needsCredential(endpoint)) {
        const entry = `"${options.api?.name}" under "apis"`
        throw new CallError('AUTH_FAILED', `The auth file has no ${entry}. Give its "token" there, or {} to send none.`)
      }
      if (!config) return { grant: fixedGrant(placements), secrets }
      const session = sessionFor(config, caller)
      return { grant: session.grant(placements, endpoint.id), secrets: session.context.secrets }
    },
    remedyFor(endpoint) {
      const { placements, session } = configured(endpoint)
      if (session || placements.length > 0) return undefined
      const variables = variableNames(servers.ir).join(', ')
      const lack = environment.size > 0 ? 'that the document asks for in this operation' : 'to send'
      return `The skill has no credential ${lack}. Give it an auth file (see auth.example.yaml), or set ${variables}.`
    },
    envNames: () => [...variableNames(servers.ir), ...(fromFile?.envNames ?? []), ...variablesHolding(secrets, env)],
  }
}

const needsCredential = ({ security = [] }: Endpoint): boolean =>
  security.length > 0 && security.every((alternative) => Object.keys(alternative).length > 0)

const isOpen = ({ security }: Endpoint): boolean => security?.every((names) => Object.keys(names).length === 0) ?? false

/** A document with no scheme, and `security: []` for every operation, has said nothing about credentials. */
const isDeclaredOpen = (ir: Ir, endpoint: Endpoint): boolean =>
  isOpen(endpoint) && (Object.keys(ir.security_schemes).length > 0 || !Object.values(ir.endpoints).every(isOpen))

const variableNames = (ir: Ir): string[] => authVariables(ir).map(({ name }) => name)

const variablesHolding = (secrets: Secrets, env: Environment): string[] =>
  Object.keys(env).filter((name) => secrets.redactField(name, env[name] ?? '') === REDACTED)
