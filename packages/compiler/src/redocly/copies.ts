import type { Document as RedoclyDocument } from '@redocly/openapi-core'
import { isRecord } from '@x-cli/util'
import { type DocNode, rootOf } from '../load/doc-node.js'
import type { Document } from '../load/document.js'
import { isUrl } from '../load/file-kinds.js'
import { copyWithRefs } from '../load/join.js'
import { isFound, References } from '../load/references.js'
import { SourceError, type SourceFile } from '../problems/problem.js'
import { LoaderResolver } from './resolver.js'

/** The text of a reference in a copy. `target` is where our loader finds that it leads. */
type Rewrite = (ref: string, node: DocNode, target: DocNode | undefined) => string

interface Copies {
  resolver: LoaderResolver
  /** What each object and list of the copies was made from. */
  originals: WeakMap<object, DocNode>
  root(): Promise<RedoclyDocument>
}

/** Copies of a document's files, for Redocly to walk and change. */
export async function copyForRedocly(document: Document, rewrite: Rewrite): Promise<Copies> {
  const { files, source: entry } = document
  const references = new References(document)
  const originals: Copies['originals'] = new WeakMap()
  const copy = (source: SourceFile): SourceFile => {
    const rewriteRef = (ref: string, node: DocNode): string => {
      const target = references.lookUp(ref, node)
      return rewrite(ref, node, isFound(target) ? target : undefined)
    }
    return { ...source, data: copyWithRefs(rootOf(source), rewriteRef, (made, node) => originals.set(made, node)) }
  }
  // Copying a file loads those that it refers to.
  const copies = new Map([[entry.file, copy(entry)]])
  for (let count = 0; count < copies.size; ) {
    count = copies.size
    for (const source of files.sources()) if (!copies.has(source.file)) copies.set(source.file, copy(source))
  }
  if (await files.catchUp()) return copyForRedocly(document, rewrite)

  const resolver = new LoaderResolver(async (location, base) => {
    const known = copies.get(location)
    if (known) return known
    // A preprocessor may add a reference to a local file.
    const source = isUrl(location) || isUrl(base ?? '') ? undefined : files.get(location)
    if (!source || source instanceof SourceError) throw source ?? new Error('It was not fetched.')
    return copy(source)
  })
  normaliseVersion(copies.get(entry.file)?.data)
  return { resolver, originals, root: () => resolver.resolveDocument(null, entry.file) }
}

/** Redocly throws on a version that YAML took for a number, or that lacks a part. */
function normaliseVersion(data: unknown): void {
  if (!isRecord(data)) return
  const [, major, minor = '0', patch = '0'] =
    /(\d)(?:\.(\d+))?(?:\.(\d+))?/.exec(String(data.openapi ?? data.swagger)) ?? []
  if (major === '3') data.openapi = `3.${Math.min(Number(minor), 2)}.${patch}`
  if (major === '2') data.swagger = '2.0'
}
