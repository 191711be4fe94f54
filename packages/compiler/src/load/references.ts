import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { didYouMean, isRecord, memoize } from '@x-cli/util'
import { SourceError, type SourceFile } from '../problems/problem.js'
import { type DocNode, descend, fieldsOf, rootOf, whereOf } from './doc-node.js'
import type { Document } from './document.js'
import { isUrl } from './file-kinds.js'
import { baseUrlAt, identifiersIn, isInResource, resolveUrl, retrievalUrl } from './identifiers.js'
import { formatPointer, parsePointer, percentDecoded, splitReference } from './pointer.js'
import { publicUrl } from './remote.js'

/** Suggestions compare a name with all its neighbours, so only the first broken references get one. */
const MAX_SUGGESTIONS = 200

/** What a reference leads to, why it leads nowhere, or undefined while its file is still to be loaded. */
type Lookup = DocNode | SourceError | undefined

export class References {
  readonly #document: Document
  readonly #foundIn = memoize((_: SourceFile) => new Map<string, Lookup>())
  #suggestions = 0

  constructor(document: Document) {
    this.#document = document
  }

  lookUp(ref: string, from: DocNode): Lookup {
    const found = isInResource(from) ? undefined : this.#foundIn(from.source)
    const target = found?.get(ref) ?? this.#find(ref, from)
    found?.set(ref, target)
    return target instanceof SourceError ? (nearbyDefinition(ref, from) ?? target) : target
  }

  #find(ref: string, from: DocNode): Lookup {
    const [address, fragment] = splitReference(ref.trim())
    const identified = (address !== '' || isInResource(from)) && identifiedIn(from.source, address, fragment, from)
    if (identified) return identified
    const source = address ? this.#sourceAt(address, from) : from.source
    if (source instanceof SourceError) return this.#identifiedElsewhere(address, fragment, from) ?? source
    if (!source) return undefined

    const root = rootOf(source)
    const target = inside(root, fragment)
    if (target.value === undefined) return this.#missing(ref, target)
    const moved = this.#document.moved?.get(placeOf(target))
    return moved?.value === undefined ? target : moved
  }

  #sourceAt(address: string, from: DocNode): SourceFile | SourceError | undefined {
    const location = locationOf(address, from)
    if (location === undefined) return new SourceError('broken-ref', `Nothing is known as "${publicUrl(address)}".`)
    if (location === from.source.file) return from.source
    if (!isUrl(location) || this.#document.allowRemote) return this.#document.files.get(location)
    const message = `The reference to ${publicUrl(location)} is remote. Set allowRemoteRefs (--allow-remote-refs) to fetch it.`
    return new SourceError('remote-ref', message)
  }

  #identifiedElsewhere(address: string, fragment: string, from: DocNode): DocNode | undefined {
    for (const source of this.#document.files.sources()) {
      const target = identifiedIn(source, address, fragment, from)
      if (target) return target
    }
    return undefined
  }

  #missing(ref: string, target: DocNode): SourceError {
    let absent = target
    while (absent.parent && absent.parent.value === undefined) absent = absent.parent
    const neighbours =
      absent.parent && this.#suggestions++ < MAX_SUGGESTIONS ? Object.keys(fieldsOf(absent.parent)) : []
    const hint = didYouMean(String(absent.key), neighbours)
    return new SourceError('broken-ref', `The reference "${isUrl(ref) ? publicUrl(ref) : ref}" leads nowhere.${hint}`)
  }
}

export const placeOf = (node: DocNode): string => node.source.file + formatPointer(whereOf(node).pointer)

export const refOf = (value: unknown): string | undefined =>
  isRecord(value) && typeof value.$ref === 'string' ? value.$ref : undefined

/** A fragment is a pointer or an anchor. `#components/schemas/Pet` can only be a pointer that lost its slash. */
function inside(resource: DocNode, fragment: string): DocNode {
  const decoded = percentDecoded(fragment)
  if (decoded === '' || decoded === '/') return resource
  const anchored = !decoded.includes('/') && identifiersIn(resource.source).get(`${baseUrlAt(resource)}#${decoded}`)
  if (anchored) return anchored
  const keys = parsePointer(decoded.startsWith('/') ? fragment : `/${fragment}`)
  const target = descend(resource, keys)
  return target.value === undefined ? (nameWithSlash(resource, keys) ?? target) : target
}

/** Generators leave the slash in a name such as `Input/Output` unescaped. */
function nameWithSlash(resource: DocNode, keys: string[]): DocNode | undefined {
  const start = keys[0] === 'components' ? 2 : 1
  const target = descend(resource, [...keys.slice(0, start), keys.slice(start).join('/')])
  return target.value === undefined ? undefined : target
}

function identifiedIn(source: SourceFile, address: string, fragment: string, from: DocNode): DocNode | undefined {
  const identifiers = identifiersIn(source)
  if (identifiers.size === 0) return undefined
  const base = baseUrlAt(from)
  const resource = identifiers.get(address ? (resolveUrl(address, base) ?? address) : base)
  const target = resource && inside(resource, fragment)
  return target?.value === undefined ? undefined : target
}

/** Generators paste whole JSON Schemas into a document, whose `#/$defs/Name` then means the schema's own `$defs`. */
function nearbyDefinition(ref: string, from: DocNode): DocNode | undefined {
  if (!/^#\/(\$defs|definitions)\//.test(ref)) return undefined
  for (let scope: DocNode | undefined = from; scope; scope = scope.parent) {
    const target = inside(scope, ref.slice(1))
    if (target.value !== undefined) return target
  }
  return undefined
}

/** The path or URL to read. A local file's neighbours are looked for beside it, whatever its `$self` or `$id`. */
function locationOf(address: string, from: DocNode): string | undefined {
  const { file } = from.source
  if (isUrl(file)) {
    // A remote document must not reach local files.
    const url = resolveUrl(address, baseUrlAt(from))
    return url && isUrl(url) ? url : undefined
  }
  if (!/^[a-z][a-z\d+.-]+:|^[\\/]{2}/i.test(address)) {
    return path.resolve(path.dirname(file), percentDecoded(address).replaceAll('\\', '/'))
  }
  const published = resolveUrl('.', baseUrlAt(rootOf(from.source)))
  if (published && isUrl(published) && address.startsWith(published))
    return locationOf(`./${address.slice(published.length)}`, from)
  const url = resolveUrl(address, retrievalUrl(from.source))
  if (url?.startsWith('file:///')) return fileURLToPath(url.replace(/%2f/gi, '/').replace(/%(?![\da-f]{2})/gi, '%25'))
  return url && isUrl(url) ? url : undefined
}
