import type { Endpoint, Param, SecurityScheme } from '@x-cli/ir'
import { didYouMean, mapValues, own, setOwn } from '@x-cli/util'
import { at, type DocNode, fieldsOf, membersOf, rootOf } from '../load/doc-node.js'
import type { Reader } from './reader.js'

type Schemes = Record<string, SecurityScheme>

const TYPES = ['http', 'apiKey', 'oauth2', 'openIdConnect', 'mutualTLS', 'basic', 'bearer'] as const
const SWAGGER_FLOWS: Record<string, string> = { application: 'clientCredentials', accessCode: 'authorizationCode' }
/** Flows that need no browser come first, since theirs is the token URL that a server can use. */
const UNATTENDED_FLOWS = ['password', 'clientCredentials']
const USER_FLOWS = ['authorizationCode', 'deviceAuthorization']

export function readSecuritySchemes(reader: Reader, root = reader.root): Schemes {
  const section =
    reader.dialect === '2.0'
      ? at(root, 'securityDefinitions')
      : at(reader.object(at(root, 'components')), 'securitySchemes')
  const schemes: Schemes = {}
  for (const entry of membersOf(reader.object(section, 'warn'))) {
    const scheme = readScheme(reader.object(entry, 'warn'), reader)
    if (scheme) setOwn(schemes, entry.key, scheme)
    else reader.warnAtKey('bad-security', `The security scheme "${entry.key}" is incomplete, so it is ignored.`, entry)
  }
  return schemes
}

function readScheme(node: DocNode, reader: Reader): SecurityScheme | undefined {
  const type = reader.choice(at(node, 'type'), TYPES)
  const description = reader.prose(at(node, 'description'))
  switch (type) {
    case 'basic':
    case 'bearer':
      return { type: 'http', scheme: type, description }
    case 'http':
      return { type, scheme: reader.text(at(node, 'scheme'))?.toLowerCase() ?? 'bearer', description }
    case 'apiKey': {
      const name = reader.text(at(node, 'name'))
      const location = reader.choice(at(node, 'in'), ['header', 'query', 'cookie'])
      return name && location ? { type, name, location, description } : undefined
    }
    case 'oauth2':
      return readOAuth(node, description, reader)
    case 'openIdConnect':
      return { type, description, discovery_url: reader.text(at(node, 'openIdConnectUrl')) ?? undefined }
    default:
      return type && { type, description }
  }
}

function readOAuth(node: DocNode, description: string | null, reader: Reader): SecurityScheme {
  const single = reader.text(at(node, 'flow'))
  const flows = single ? [{ ...node, key: own(SWAGGER_FLOWS, single) ?? single }] : reader.entries(at(node, 'flows'))
  const ranked = flows.toSorted((a, b) => UNATTENDED_FLOWS.indexOf(b.key) - UNATTENDED_FLOWS.indexOf(a.key))
  const firstUrl = (key: string): string | null => ranked.flatMap((flow) => reader.text(at(flow, key)) ?? [])[0] ?? null
  const personal = flows.filter(({ key }) => USER_FLOWS.includes(key))
  const userUrl = (key: string): string | undefined => personal.flatMap((flow) => reader.text(at(flow, key)) ?? [])[0]
  const scopesOf = (of: DocNode[]): string[] => [
    ...new Set(of.flatMap((flow) => Object.keys(fieldsOf(at(flow, 'scopes'))))),
  ]
  const user_flow = {
    authorization_url: userUrl('authorizationUrl'),
    device_url: userUrl('deviceAuthorizationUrl'),
    token_url: userUrl('tokenUrl'),
    refresh_url: userUrl('refreshUrl'),
    scopes: scopesOf(personal),
  }
  return {
    type: 'oauth2',
    flows: flows.map(({ key }) => key),
    token_url: firstUrl('tokenUrl'),
    refresh_url: firstUrl('refreshUrl'),
    scopes: scopesOf(flows),
    ...(personal.length > 0 && { user_flow }),
    description,
  }
}

/** The `security` of the document or of an operation, if it has one. */
export function readSecurity(owner: DocNode, schemes: Schemes, reader: Reader): Endpoint['security'] {
  if (fieldsOf(owner).security == null) return undefined
  return reader.list(at(owner, 'security')).map((listed) => {
    if (typeof listed.value === 'string') return { [listed.value]: [] }
    const requirement = reader.object(listed)
    return mapValues(fieldsOf(requirement), (_, name) => {
      if (!own(schemes, name)) {
        const message = `No security scheme is named "${name}".${didYouMean(name, Object.keys(schemes))}`
        reader.warnAtKey('unknown-security-scheme', message, at(requirement, name))
      }
      return reader.texts(at(requirement, name))
    })
  })
}

/**
 * The same for an operation with a server of its own that `$ref` takes from another service's document. The entry
 * document's `security` would send one service's secret to the other's host, so its own document's holds, and the
 * schemes that only that one defines are added to `schemes`.
 */
export function readForeignSecurity(operation: DocNode, schemes: Schemes, reader: Reader): Endpoint['security'] {
  const root = rootOf(operation.source)
  const { openapi, swagger } = fieldsOf(root)
  if (operation.source === reader.root.source || !(openapi ?? swagger)) return undefined
  const theirs = readSecuritySchemes(reader, root)
  const known = { ...theirs, ...schemes }
  const security = readSecurity(operation, known, reader) ?? readSecurity(root, known, reader)
  for (const name of security?.flatMap(Object.keys) ?? []) {
    const scheme = own(known, name)
    if (scheme) setOwn(schemes, name, scheme)
  }
  return security
}

/** A parameter that repeats an API key is filled from the credentials, so no caller must be made to give it. */
export function relaxCredentialParameters(params: Param[], schemes: Schemes): void {
  for (const scheme of Object.values(schemes)) {
    if (scheme.type !== 'apiKey') continue
    const name = scheme.name.toLowerCase()
    for (const param of params)
      if (param.location === scheme.location && param.name.toLowerCase() === name) param.required = false
  }
}
