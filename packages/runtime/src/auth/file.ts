import type { Ir } from '@x-cli/ir'
import type { BackendOptions, Environment } from '../core/options.js'
import { BEARER, type CredentialLocation, flawOf, type Placement, place } from '../net/placement.js'
import { type AuthConfig, basicConfig, oauthConfig, type SessionConfig } from './config.js'
import { csrfOf, loginOf, renewalOf, slotOf, urlOf } from './file-session.js'
import { secretsAmong } from './flags.js'
import { Section } from './section.js'
import { Source } from './source.js'

const KINDS = ['bearer', 'basic', 'api_key', 'login', 'session', 'oauth2'] as const
const FILE_KEYS = ['version', 'token', 'csrf', 'headers', 'query', 'cookies', '$schema']
const TOKEN_KEYS = [
  ...['kind', 'bearer', 'username', 'password', 'value', 'in', 'name', 'prefix', 'request', 'response', 'refresh'],
  ...['token_url', 'client_id', 'client_secret', 'client_auth', 'scopes', 'params', 'refresh_token'],
]
const FIXED_VALUES = { headers: 'header', query: 'query', cookies: 'cookie' } as const

/** Throws an InputError that gives the file and line. */
export function readAuthFile(
  auth: NonNullable<BackendOptions['auth']>,
  ir: Ir,
  env: Environment,
): AuthConfig & { envNames: string[] } {
  const source = new Source(auth, env)
  const root = new Section(source, source.root ?? undefined, 'the auth file', FILE_KEYS)
  if (Number(root.text('version') ?? 1) !== 1) throw root.error('version', 'must be 1')
  const config: AuthConfig = root.has('token')
    ? tokenOf(root.section('token', TOKEN_KEYS), ir)
    : { placements: [], secrets: [], identifies: false }
  const fixed = Object.entries(FIXED_VALUES).flatMap(([key, location]) =>
    root.texts(key).map(([name, value]) => placed(root, key, { in: location, name }, value)),
  )
  const secrets = [...config.secrets, ...secretsAmong(fixed)]
  const csrf = csrfOf(root, secrets)
  const session: SessionConfig | undefined = csrf
    ? { on401: false, proactive: false, ...config.session, csrf }
    : config.session
  return { ...config, placements: [...fixed, ...config.placements], secrets, session, envNames: [...source.envNames] }
}

function tokenOf(token: Section, ir: Ir): AuthConfig {
  const kind = token.choice('kind', KINDS)
  if (!kind) throw token.error('kind', `is missing: give one of ${KINDS.join(', ')}`)
  if (kind === 'login' || kind === 'session') return loginOf(token, kind)
  if (kind === 'oauth2') return oauthOf(token, ir)
  if (kind === 'basic') return basicOf(token)
  const key = kind === 'bearer' ? 'bearer' : 'value'
  const slot = slotOf(token, kind === 'bearer' ? BEARER : { in: 'header', name: token.required('name') })
  const credential = token.required(key).trim()
  const placement = placed(token, key, slot, credential)
  return { placements: [placement], secrets: [credential, placement.value], identifies: true }
}

function basicOf(token: Section): AuthConfig {
  const username = token.required('username')
  if (username.includes(':')) throw token.error('username', 'cannot hold a colon in Basic authentication')
  return basicConfig(username, token.text('password') ?? token.required('password'))
}

function oauthOf(token: Section, ir: Ir): AuthConfig {
  const [documented] = Object.values(ir.security_schemes).flatMap((scheme) =>
    scheme.type === 'oauth2' && scheme.token_url ? [scheme.token_url] : [],
  )
  const refreshToken = token.text('refresh_token')
  const params = token.texts('params')
  const config = oauthConfig({
    tokenUrl: urlOf(token, 'token_url', documented),
    clientId: token.required('client_id'),
    clientSecret: refreshToken ? token.text('client_secret') : token.required('client_secret'),
    inBody: token.choice('client_auth', ['basic', 'body']) === 'body',
    scopes: token.words('scopes'),
    params: Object.fromEntries(params),
    refreshToken,
  })
  const session = { ...config.session, ...renewalOf(token) }
  const secrets = secretsAmong(params.map(([name, value]) => ({ in: 'query', name, value })))
  return { ...config, session, secrets: [...config.secrets, ...secrets] }
}

function placed(section: Section, key: string, slot: CredentialLocation, value: string): Placement {
  const placement = place(slot, value)
  const flaw = flawOf(placement)
  if (flaw) throw section.error(key, flaw)
  return placement
}
