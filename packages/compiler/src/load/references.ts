import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { didYouMean, isRecord, memoize } from '@x-cli/util'
import { SourceError, type SourceFile } from '../problems/problem.js'
import { at, type DocNode, descend, fieldsOf, membersOf, rootOf, whereOf } from './doc-node.js'
import type { Document } from './document.js'
import { isUrl } from './file-kinds.js'
import { baseUrlAt, identifiersIn, isInResource, resolveUrl, retrievalUrl } from './identifiers.js'
import { MAX_NESTING } from './limits.js'
import { formatPointer, parsePointer, percentDecoded, splitReference } from './pointer.js'
import { publicUrl } from './remote.js'

/** Suggestions compare a name with all its neighbours, so only the first broken references get one. */
const MAX_SUGGESTIONS = 200

/** What a reference leads to, why it leads nowhere, or undefined while its file is still to be loaded. */
type Lookup = DocNode | SourceError | undefined

export const isFound = (lookup: Lookup): lookup is DocNode => lookup !== undefined && !(lookup instanceof SourceError)

export class References {
  readonly #document: Document
  readonly #foundIn = memoize((_: SourceFile) => new Map<string, Lookup>())
  /** The places that `reach` is looking for, since references may lead in a circle. */
  readonly #reaching = new Set<string>()
  #areComponentsLoaded = false
  #suggestions = 0

  constructor(document: Document) {
    this.#document = document
  }

  lookUp(ref: string, from: DocNode): Lookup {
    const found = isInResource(from) ? undefined : this.#foundIn(from.source)
    let target = found?.get(ref)
    if (!target) {
      target = this.#find(ref, from)
      if (isFound(target)) target = this.#afterMove(target) ?? target
      found?.set(ref, target)
    }
    return target instanceof SourceError ? (nearbyDefinition(ref, from) ?? target) : target
  }

  /** What the `$ref` in a node leads to, or the node itself if it has none. Undefined, and unreported, if it is broken. */
  peek(node: DocNode): DocNode | undefined {
    const ref = refOf(node.value)
    const target = ref === undefined ? node : this.lookUp(ref, node)
    return isFound(target) ? target : undefined
  }

  /** The node itself or, where the way to it passes through a reference, the same place in that one's target. */
  reach(node: DocNode): Lookup {
    const keys: DocNode['key'][] = []
    let holder = node
    for (; holder.value === undefined && holder.parent; holder = holder.parent) keys.unshift(holder.key)
    const ref = holder === node ? undefined : refOf(holder.value)
    if (ref === undefined) return node
    const place = placeOf(node)
    if (this.#reaching.has(place) || this.#reaching.size >= MAX_NESTING) return node
    this.#reaching.add(place)
    const target = this.lookUp(ref, holder)
    const reached = isFound(target) ? this.reach(descend(target, keys)) : target
    this.#reaching.delete(place)
    return reached
  }

  /** The copy that overlays have changed, if the node or a value around it was moved into the root file. */
  #afterMove(node: DocNode): DocNode | undefined {
    const { moved } = this.#document
    if (!moved) return undefined
    const holder = node.parent && this.#afterMove(node.parent)
    const copy = moved.get(placeOf(node)) ?? (holder && at(holder, node.key))
    return copy?.value === undefined ? undefined : copy
  }

  #find(ref: string, from: DocNode): Lookup {
    const [address, fragment] = splitReference(ref.trim())
    const identified = (address !== '' || isInResource(from)) && identifiedIn(from.source, address, fragment, from)
    if (identified) return identified
    const source = address ? this.#sourceAt(address, from) : from.source
    if (!(source instanceof SourceError)) return source && this.#findIn(source, fragment, ref)
    const elsewhere = this.#identifiedElsewhere(address, fragment, from)
    if (elsewhere) return elsewhere
    const url = isInResource(from) && this.#document.allowRemote && resolveUrl(address, baseUrlAt(from))
    const published = url && isUrl(url) ? this.#document.files.get(url) : source
    return published instanceof SourceError ? source : published && this.#findIn(published, fragment, ref)
  }

  #findIn(source: SourceFile, fragment: string, ref: string): Lookup {
    const target = this.reach(inside(rootOf(source), fragment))
    return isFound(target) && target.value === undefined ? this.#missing(ref, target) : target
  }

  /** An `$id` around a reference says where it starts. Where no local file lies there, it starts at its own file. */
  #sourceAt(address: string, from: DocNode): SourceFile | SourceError | undefined {
    const url = isInResource(from) ? resolveUrl(address, baseUrlAt(from)) : undefined
    const location = url && locationOf(url, from)
    if (location && !isUrl(location)) {
      const source = this.#open(location, address, from)
      if (!(source instanceof SourceError && source.code === 'file-not-found')) return source
    }
    return this.#open(locationOf(address, from), address, from)
  }

  #open(location: string | undefined, address: string, from: DocNode): SourceFile | SourceError | undefined {
    if (location === undefined) return new SourceError('broken-ref', `Nothing is known as "${publicUrl(address)}".`)
    if (location === from.source.file) return from.source
    return !isUrl(location) || this.#document.allowRemote
      ? this.#document.files.get(location)
      : remoteRefError(location)
  }

  #identifiedElsewhere(address: string, fragment: string, from: DocNode): DocNode | undefined {
    this.#loadComponents()
    for (const source of this.#document.files.sources()) {
      const target = identifiedIn(source, address, fragment, from)
      if (target) return target
    }
    return undefined
  }

  /** An `$id` may lie in a file that no reference has led to yet. */
  #loadComponents(): void {
    if (this.#areComponentsLoaded) return
    this.#areComponentsLoaded = true
    const schemas = descend(rootOf(this.#document.source), ['components', 'schemas'])
    for (const node of membersOf(schemas)) this.reach(at(node, '$id'))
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

export function remoteRefError(url: string): SourceError {
  const message = `The reference to ${publicUrl(url)} is remote. Set allowRemoteRefs (--allow-remote-refs) to fetch it.`
  return new SourceError('remote-ref', message)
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

/** The path or URL to read. A local file's neighbours are looked for beside it, wherever its `$self` or `$id` publishes it. */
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
