import type { Ir } from '@x-cli/ir'
import type { BackendOptions, Environment } from '../core/options.js'
import { BEARER, type CredentialLocation, flawOf, type Placement, place } from '../net/placement.js'
import { type AuthConfig, basicConfig, type SessionConfig } from './config.js'
import { OAUTH_KEYS, oauthOf } from './file-oauth.js'
import { csrfOf, loginOf, slotOf } from './file-session.js'
import { secretsAmong } from './flags.js'
import { Section } from './section.js'
import { Source } from './source.js'

const KINDS = ['bearer', 'basic', 'api_key', 'login', 'session', 'oauth2'] as const
const API_KEYS = ['token', 'csrf', 'headers', 'query', 'cookies']
const FILE_KEYS = ['version', ...API_KEYS, 'apis', '$schema']
const TOKEN_KEYS = [
  ...['kind', 'bearer', 'username', 'password', 'value', 'in', 'name', 'prefix', 'request', 'response', 'refresh'],
  ...OAUTH_KEYS,
]
const FIXED_VALUES = { headers: 'header', query: 'query', cookies: 'cookie' } as const

const EMPTY_FILE = 'This sets no credential. Give "token" or "headers" (see auth.example.yaml), or use no auth file.'

export interface AuthFile extends AuthConfig {
  envNames: string[]
  /** The file has entries for other APIs of the skill, and none for this one. */
  omitsApi: boolean
}

/** Throws an InputError that gives the file and line. */
export function readAuthFile(
  auth: NonNullable<BackendOptions['auth']>,
  ir: Ir,
  env: Environment,
  api?: BackendOptions['api'],
): AuthFile {
  const source = new Source(auth, env)
  const file = new Section(source, source.root ?? undefined, 'the auth file', FILE_KEYS)
  if (Number(file.text('version') ?? 1) !== 1) throw file.error('version', 'must be 1')
  const root = sectionOfApi(file, api)
  if (root.isBlank('token')) throw root.error('token', 'is empty. Give its "kind" and credential, or remove it')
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
  const placements = [...fixed, ...config.placements]
  const apis = file.section('apis', api?.among ?? [])
  if (api && apis.isBlank(api.name)) throw apis.error(api.name, 'is empty. Give its "token", or {} to send none')
  if (placements.length === 0 && !session && !api?.among.some((name) => apis.has(name) || apis.isBlank(name)))
    throw source.error(source.root, EMPTY_FILE)
  const omitsApi = api !== undefined && file.has('apis') && !apis.has(api.name)
  return { ...config, placements, secrets, session, envNames: [...source.envNames], omitsApi }
}

/** With several APIs, a credential that names none would be sent to all their hosts. */
function sectionOfApi(file: Section, api: BackendOptions['api']): Section {
  if (!api && file.has('apis')) throw file.error('apis', 'is for a skill with several APIs, and this one has one')
  if (!api || (api.among.length === 1 && !file.has('apis'))) return file
  const shared = API_KEYS.find((key) => file.has(key))
  if (shared) throw file.error(shared, `must stand under "apis" and the name of one of ${api.among.join(', ')}`)
  return file.section('apis', api.among).section(api.name, API_KEYS)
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

function placed(section: Section, key: string, slot: CredentialLocation, value: string): Placement {
  const placement = place(slot, value)
  const flaw = flawOf(placement)
  if (flaw) throw section.error(key, flaw)
  return placement
}
