// A copy of a document, in which what replies hold is edited in place. The edits come out as an overlay.
import path from 'node:path'
import { cached, isEqual, isRecord, memoize, setOwn } from '@x-cli/util'
import { type DocNode, fieldsOf, rootOf, whereOf } from '../load/doc-node.js'
import { copyWithRefs, fragmentTo, rebasedRef } from '../load/join.js'
import { listOverlayActions } from '../load/overlay-diff.js'
import { isFound } from '../load/references.js'
import type { SourceFile } from '../problems/problem.js'
import type { Dialect, Reader } from './reader.js'
import { SchemaNames } from './schema/names.js'

type Fields = Record<string, unknown>
type Side = 'reply' | 'request'

const REQUEST_KEYS: unknown[] = ['parameters', 'requestBody', 'requestBodies']
const SCHEMA_KEYS: unknown[] = ['schema', 'itemSchema', 'schemas', 'definitions']

export class DocumentDraft {
  readonly dialect: Dialect
  readonly #reader: Reader
  readonly #names: SchemaNames
  /** The editable copy of each object, of whichever file. */
  readonly #copies = new Map<unknown, Fields>()
  /** What each reference leads to. In a copy, a reference starts at the root file. */
  readonly #targets = new Map<string, DocNode>()
  readonly #reasons = new Map<unknown, Set<string>>()

  /** The reader is that of any origin in the document. */
  constructor(reader: Reader) {
    this.dialect = reader.dialect
    this.#reader = reader
    this.#names = new SchemaNames(reader)
  }

  /** The object that was written at a node, to change in place. */
  edit(node: DocNode, reason?: string): Fields | undefined {
    const copy = this.#findCopy(node)
    if (copy && reason) this.explain(copy, reason)
    return copy
  }

  explain(part: object, reason: string): void {
    this.#reasons.set(part, (this.#reasons.get(part) ?? new Set<string>()).add(reason))
  }

  /** A copy of what a reference leads to, for an edit that holds in one place alone. Any other value is itself. */
  open(value: unknown): unknown {
    const target = isRecord(value) && this.#targets.get(String(value.$ref))
    return target ? this.open(structuredClone(this.#findCopy(target))) : value
  }

  /** The actions of an overlay that is saved as `file`. */
  listActions(file: string): object[] {
    const { root } = this.#reader
    const edited = this.#copyFile(root.source)
    const added = new Map<string, Fields>()
    const moved = new Map<string, string>()
    const relink = (value: unknown, side: Side | undefined, isSchema: boolean): unknown =>
      copyWithRefs(
        rootOf({ ...root.source, data: value }),
        (ref, node) => {
          const { pointer } = whereOf(node)
          const schemaAt = isSchema ? 0 : pointer.findIndex((key) => SCHEMA_KEYS.includes(key))
          const outer = schemaAt < 0 ? pointer : pointer.slice(0, schemaAt)
          return move(
            ref,
            side ?? (outer.some((key) => REQUEST_KEYS.includes(key)) ? 'request' : 'reply'),
            schemaAt >= 0,
          )
        },
        (copy, node) =>
          this.#reasons.has(node.value) && this.#reasons.set(copy, new Set(this.#reasons.get(node.value))),
      )
    // An overlay cannot reach another file, so an edited part moves into this one. Requests keep what they had.
    const move = (ref: string, side: Side, isSchema: boolean): string => {
      const target = this.#targets.get(ref)
      if (!target || (side === 'reply' ? target.source === root.source : !isSchema)) return ref
      const reached = this.#listReached(ref)
      if (!reached.some(this.#isEdited)) return ref
      // A discriminator finds its schemas by their names, so they cannot be copied.
      if (side === 'request' && reached.some((node) => fieldsOf(node).discriminator)) return ref
      const known = moved.get(side + ref)
      if (known) return known
      const stem = String(target.key) || path.parse(target.source.file).name
      const name = this.#names.claim(side === 'request' ? `${stem}Input` : stem, target)
      const section = this.#findSection(isSchema)
      const newRef = `#/${section}/${name}`
      moved.set(side + ref, newRef)
      const part = relink(side === 'reply' ? this.#findCopy(target) : this.#copy(target), side, isSchema)
      added.set(section, { ...added.get(section), [name]: part })
      return newRef
    }
    const after = relink(edited, undefined, false) as Fields
    for (const [section, parts] of added) {
      let holder = after
      for (const key of section.split('/')) {
        holder[key] ??= {}
        holder = holder[key] as Fields
      }
      for (const [name, part] of Object.entries(parts)) setOwn(holder, name, part)
      this.explain(holder, 'Copies: of what was edited in another file, and as …Input of what requests take.')
    }
    const describe = (part: object): string | undefined => [...(this.#reasons.get(part) ?? [])].join(' ') || undefined
    const actions = listOverlayActions(this.#copy(root) as object, after, describe)
    const rebase = (ref: string): string => (ref.startsWith('#') ? ref : rebasedRef(ref, root.source.file, file))
    return copyWithRefs(rootOf({ ...root.source, data: actions }), rebase) as object[]
  }

  #findSection(isSchema: boolean): string {
    if (this.dialect === '2.0') return isSchema ? 'definitions' : 'responses'
    return isSchema ? 'components/schemas' : 'components/responses'
  }

  #copy(node: DocNode, onCopy?: (copy: object, node: DocNode) => void): unknown {
    const { root, references } = this.#reader
    const rewrite = (ref: string, from: DocNode): string => {
      const target = references.lookUp(ref, from)
      if (!isFound(target)) return rebasedRef(ref, from.source.file, root.source.file)
      const fromRoot =
        from.source === root.source ? ref : rebasedRef(fragmentTo(target), target.source.file, root.source.file)
      this.#targets.set(fromRoot, target)
      return fromRoot
    }
    return copyWithRefs(node, rewrite, onCopy)
  }

  readonly #copyFile = memoize((source: SourceFile) =>
    this.#copy(rootOf(source), (copy, { value }) => this.#copies.set(value, copy as Fields)),
  )

  #findCopy({ source, value }: DocNode): Fields | undefined {
    this.#copyFile(source)
    return isRecord(value) ? this.#copies.get(value) : undefined
  }

  readonly #isEdited = memoize(
    (node: DocNode) => isRecord(node.value) && !isEqual(this.#findCopy(node), this.#copy(node)),
  )

  readonly #listRefs = cached((ref: string): string[] => {
    const target = this.#targets.get(ref)
    const refs: string[] = []
    if (target) this.#copy(target, (copy) => '$ref' in copy && refs.push(String(copy.$ref)))
    return refs
  })

  #listReached(start: string): DocNode[] {
    const refs = new Set([start])
    for (const ref of refs) for (const inner of this.#listRefs(ref)) refs.add(inner)
    return [...refs].flatMap((ref) => this.#targets.get(ref) ?? [])
  }
}
