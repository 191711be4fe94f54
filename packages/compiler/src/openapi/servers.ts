import { at, type DocNode, descend } from '../load/doc-node.js'
import { isUrl } from '../load/file-kinds.js'
import { publicUrl } from '../load/remote.js'
import type { Operation } from './operations.js'
import type { Reader } from './reader.js'

const LOCAL_HOST = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])(:\d+)?(\/|$)/i

/** The document's first server. A relative one stays relative, unless the document came from a URL. */
export function readBaseUrl(reader: Reader): string | null {
  const { root } = reader
  const origin = isUrl(root.source.file) ? root.source.file : null
  const server = reader.dialect === '2.0' ? swaggerServer(reader, origin) : firstServer(at(root, 'servers'), reader)
  return origin ? absolute(server ?? '/', origin) : server
}

/** The server that an operation or its path sets in place of the document's. */
export function readOwnServer({ node, pathItem }: Operation, baseUrl: string | null, reader: Reader): string | null {
  const onPath = pathItem.get('servers')
  const written = firstServer(at(node, 'servers'), reader) ?? (onPath && firstServer(onPath, reader))
  const server = written ? absolute(written, baseUrl) : null
  return server === baseUrl ? null : server
}

const absolute = (url: string, base: string | null): string =>
  base && !isUrl(url) && URL.canParse(url, base) ? new URL(url, base).href : url

function firstServer(servers: DocNode, reader: Reader): string | null {
  const [listed] = reader.list(servers)
  if (!listed) return null
  const server = reader.follow(listed)
  const url = typeof server.value === 'string' ? server : at(server, 'url')
  const filled = reader
    .text(url)
    ?.trim()
    .replace(/\{([^{}]+)\}/g, (placeholder, name: string) => {
      const variable = descend(server, ['variables', name])
      const value = scalarAt(at(variable, 'default')) ?? scalarAt(descend(variable, ['enum', 0]))
      if (value === undefined)
        reader.warn('server-variable', `${placeholder} has no default, so calls need a base URL.`, url)
      return String(value ?? placeholder)
    })
  if (!filled) return null
  if (filled.startsWith('//') || LOCAL_HOST.test(filled)) return withScheme(filled.replace(/^\/\//, ''), [])
  if (!/^\w+:\/\/[^/]*@/.test(filled)) return filled
  reader.warn('server-credentials', 'The credentials in this URL are left out. Give them in an auth file.', url)
  return publicUrl(filled)
}

function swaggerServer(reader: Reader, origin: string | null): string | null {
  const { root } = reader
  const host = reader.text(at(root, 'host'))?.trim().replace(/\/$/, '')
  const basePath = reader.text(at(root, 'basePath'))?.trim().replace(/^\/?/, '/') ?? null
  if (!host) return basePath
  const address = host + (basePath === '/' ? '' : (basePath ?? ''))
  if (isUrl(address)) return address
  const schemes = reader.texts(at(root, 'schemes')).map((scheme) => scheme.toLowerCase())
  return withScheme(address, schemes.length === 0 && origin ? origin.split(':', 1) : schemes)
}

function withScheme(address: string, schemes: string[]): string {
  const preferred = LOCAL_HOST.test(address) ? ['http', 'https'] : ['https', 'http']
  return `${preferred.find((scheme) => schemes.includes(scheme)) ?? preferred[0]}://${address}`
}

const scalarAt = ({ value }: DocNode): unknown => (typeof value === 'object' ? undefined : value)
