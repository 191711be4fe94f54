// The parts of an auth file that describe requests: the login, its refresh, and the CSRF token.

import { isWebUrl } from '../core/transport.js'
import { BEARER, type CredentialLocation, flawOf, place } from '../net/placement.js'
import {
  type AuthConfig,
  type AuthRequest,
  type CsrfConfig,
  DEFAULT_TOKEN,
  REFRESH_TOKEN,
  type SessionConfig,
} from './config.js'
import { secretsAmong } from './flags.js'
import type { Section } from './section.js'

const REQUEST_KEYS = ['url', 'method', 'headers', 'body']
const RESPONSE_KEYS = ['token_path', 'expires_in_path', 'refresh_token_path']
const REFRESH_KEYS = ['on_401', 'proactive', 'request']
const CSRF_SOURCES = { token_path: 'body', response_header: 'header', cookie: 'cookie' } as const
const CSRF_KEYS = ['request', 'header', 'before_login', ...Object.keys(CSRF_SOURCES)]

export function loginOf(token: Section, kind: 'login' | 'session'): AuthConfig {
  const secrets: string[] = []
  const response = token.section('response', RESPONSE_KEYS)
  const refresh = token.section('refresh', REFRESH_KEYS)
  const paths = {
    path: response.text('token_path') ?? DEFAULT_TOKEN.path,
    expiresInPath: response.text('expires_in_path') ?? DEFAULT_TOKEN.expiresInPath,
    refreshTokenPath: response.text('refresh_token_path') ?? DEFAULT_TOKEN.refreshTokenPath,
    slot: slotOf(token, BEARER),
  }
  const session = {
    login: requestOf(token, { method: 'POST', url: '/login' }, secrets),
    refresh: refresh.has('request') ? requestOf(refresh, { method: 'POST' }, secrets) : undefined,
    token: kind === 'login' ? paths : undefined,
    ...renewalOf(token),
  }
  return { placements: [], session, secrets: secrets.filter((text) => !text.includes(REFRESH_TOKEN)), identifies: true }
}

export function renewalOf(token: Section): Pick<SessionConfig, 'on401' | 'proactive'> {
  const refresh = token.section('refresh', REFRESH_KEYS)
  return { on401: refresh.flag('on_401') ?? true, proactive: refresh.flag('proactive') ?? true }
}

export function csrfOf(root: Section, secrets: string[]): CsrfConfig | undefined {
  if (!root.has('csrf')) return undefined
  const csrf = root.section('csrf', CSRF_KEYS)
  const [source, another] = Object.entries(CSRF_SOURCES).filter(([key]) => csrf.has(key))
  if (!source || another) throw root.error('csrf', `takes exactly one of ${Object.keys(CSRF_SOURCES).join(', ')}`)
  const [key, location] = source
  const header = csrf.required('header')
  const flaw = flawOf({ in: 'header', name: header, value: '' })
  if (flaw) throw csrf.error('header', flaw)
  const needsRequest = csrf.has('request') || location !== 'cookie'
  if (needsRequest && !csrf.has('request')) throw csrf.error('request', 'is missing from "csrf"')
  return {
    request: needsRequest ? requestOf(csrf, { method: 'GET' }, secrets) : undefined,
    from: { in: location, name: csrf.required(key) },
    header,
    beforeLogin: csrf.flag('before_login') ?? false,
  }
}

/** A prefix belongs to its slot, so naming another slot drops the default one. */
export function slotOf(token: Section, usual: CredentialLocation): CredentialLocation {
  const location = token.choice('in', ['header', 'query', 'cookie']) ?? usual.in
  const name = location === usual.in ? (token.text('name') ?? usual.name) : token.required('name')
  const isUsual = location === usual.in && name.toLowerCase() === usual.name
  const slot = { in: location, name, prefix: token.text('prefix') ?? (isUsual ? usual.prefix : undefined) }
  const flaw = flawOf(place(slot, ''))
  if (flaw) throw token.error('name', `or "prefix" ${flaw}`)
  return slot
}

export function urlOf(section: Section, key: string, fallback: string | undefined): string {
  const url = (section.text(key) ?? fallback ?? section.required(key)).trim()
  const isPath = !/^([^/?]*:|\/\/)/.test(url)
  if (!isPath && !isWebUrl(url)) throw section.error(key, 'must be a path, or a whole http or https URL')
  return url
}

function requestOf(parent: Section, usual: { method: string; url?: string }, secrets: string[]): AuthRequest {
  const request = parent.section('request', REQUEST_KEYS)
  const headers = request.texts('headers').map(([name, value]) => place({ in: 'header', name }, value))
  const flaw = headers.map(flawOf).find(Boolean)
  if (flaw) throw request.error('headers', flaw)
  const url = urlOf(request, 'url', usual.url)
  const query = [...new URLSearchParams(url.split('?')[1])].map(([name, value]) => place({ in: 'query', name }, value))
  secrets.push(...secretsAmong([...headers, ...query]))
  return {
    url,
    method: request.choice('method', ['GET', 'POST', 'PUT', 'PATCH']) ?? usual.method,
    headers: Object.fromEntries(headers.map(({ name, value }) => [name, value])),
    body: request.data('body', secrets),
  }
}
