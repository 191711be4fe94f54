import type { Ir, SecurityScheme } from './model.js'

/** An environment variable from which the runtime takes a credential. */
export interface AuthVariable {
  name: string
  /** The key in `usableSchemes(ir)`. */
  scheme: string
  part: 'token' | 'username' | 'password' | 'client_id' | 'client_secret'
}

type AuthSource = Pick<Ir, 'name' | 'security_schemes'>

/** Without it, a document titled "GitHub" with a scheme "token" would be sent the user's GITHUB_TOKEN. */
const PREFIX = 'X_CLI'
const BEARER: SecurityScheme = { type: 'http', scheme: 'bearer', description: null }

/** The schemes whose credential travels in a request. A document that has none is taken to accept a bearer token. */
export function usableSchemes(ir: AuthSource): [name: string, scheme: SecurityScheme][] {
  const schemes = Object.entries(ir.security_schemes).filter(([, { type }]) => type !== 'mutualTLS')
  return schemes.length > 0 ? schemes : [['token', BEARER]]
}

export const isBasic = (scheme: SecurityScheme): boolean => scheme.type === 'http' && scheme.scheme === 'basic'

export const takesClientCredentials = (scheme: SecurityScheme): boolean =>
  scheme.type === 'oauth2' && scheme.token_url !== null && scheme.flows.includes('clientCredentials')

/** `X_CLI_<SKILL>_<SCHEME>`, with a suffix for each part of a credential that has several. */
export function authVariables(ir: AuthSource): AuthVariable[] {
  const stems = new Set<string>()
  return usableSchemes(ir).flatMap(([scheme, definition], index) => {
    const plain = [PREFIX, upperSnake(ir.name), upperSnake(scheme) || 'AUTH'].join('_')
    const stem = stems.has(plain) ? `${plain}_${index + 1}` : plain
    stems.add(stem)
    return partsOf(definition).map((part) => ({
      name: part === 'token' ? stem : `${stem}_${part.toUpperCase()}`,
      scheme,
      part,
    }))
  })
}

function partsOf(scheme: SecurityScheme): AuthVariable['part'][] {
  if (isBasic(scheme)) return ['username', 'password']
  return takesClientCredentials(scheme) ? ['token', 'client_id', 'client_secret'] : ['token']
}

const upperSnake = (name: string): string =>
  (name.replace(/([a-z\d])([A-Z])/g, '$1_$2').match(/[A-Za-z\d]+/g) ?? []).join('_').toUpperCase()

/** In an auth file: `${NAME}` or `${NAME:-default}`. With a second `$` before it, it is plain text. */
export const AUTH_FILE_VARIABLE = /(\$?)\$\{([A-Za-z_]\w*)(?::-([^}\n]*))?\}/g
/** Braces would end a flow mapping, so a variable's are hidden from the YAML parser behind two private-use characters. */
const [OPEN, CLOSE] = ['\ue000', '\ue001']

export const hideVariables = (text: string): string =>
  text.replace(AUTH_FILE_VARIABLE, (variable) => variable.replace('{', OPEN).replace(/\}$/, CLOSE))

export const showVariables = (text: string): string => text.replaceAll(OPEN, '{').replaceAll(CLOSE, '}')

export const findAuthFileVariables = (text: string): { name: string; fallback: string | undefined }[] =>
  [...text.matchAll(AUTH_FILE_VARIABLE)].flatMap(([, escaped, name = '', fallback]) =>
    escaped ? [] : { name, fallback },
  )
