import type { Endpoint, Param, SecurityScheme } from '@x-cli/ir'
import { didYouMean, mapValues, own, setOwn } from '@x-cli/util'
import { at, type DocNode, fieldsOf, membersOf } from '../load/doc-node.js'
import type { Reader } from './reader.js'

type Schemes = Record<string, SecurityScheme>

const TYPES = ['http', 'apiKey', 'oauth2', 'openIdConnect', 'mutualTLS', 'basic', 'bearer'] as const
const SWAGGER_FLOWS: Record<string, string> = { application: 'clientCredentials', accessCode: 'authorizationCode' }
/** Flows that need no browser come first, since theirs is the token URL that a server can use. */
const UNATTENDED_FLOWS = ['password', 'clientCredentials']

export function readSecuritySchemes(reader: Reader): Schemes {
  const { root } = reader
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
    default:
      return type && { type, description }
  }
}

function readOAuth(node: DocNode, description: string | null, reader: Reader): SecurityScheme {
  const single = reader.text(at(node, 'flow'))
  const flows = single ? [{ ...node, key: own(SWAGGER_FLOWS, single) ?? single }] : reader.entries(at(node, 'flows'))
  const ranked = flows.toSorted((a, b) => UNATTENDED_FLOWS.indexOf(b.key) - UNATTENDED_FLOWS.indexOf(a.key))
  const firstUrl = (key: string): string | null => ranked.flatMap((flow) => reader.text(at(flow, key)) ?? [])[0] ?? null
  return {
    type: 'oauth2',
    flows: flows.map(({ key }) => key),
    token_url: firstUrl('tokenUrl'),
    refresh_url: firstUrl('refreshUrl'),
    scopes: [...new Set(flows.flatMap((flow) => Object.keys(fieldsOf(at(flow, 'scopes')))))],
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

/** A parameter that repeats an API key is filled from the credentials, so no caller must be made to give it. */
export function relaxCredentialParameters(params: Param[], schemes: Schemes): void {
  for (const scheme of Object.values(schemes)) {
    if (scheme.type !== 'apiKey') continue
    const name = scheme.name.toLowerCase()
    for (const param of params)
      if (param.location === scheme.location && param.name.toLowerCase() === name) param.required = false
  }
}
