import { refTo, type Schema, type Schemas } from '@x-cli/ir'
import { withCommas } from '@x-cli/util'
import { type DocNode, fieldsOf, whereOf } from '../../load/doc-node.js'
import { SourceError } from '../../problems/problem.js'
import type { Reader } from '../reader.js'
import { convertSchema } from './convert.js'
import { describeVariant, findOwnScope, findScope, followInScope, NO_SCOPE, type Scope } from './dynamic-scope.js'
import { externalTarget, SchemaNames } from './names.js'
import { MAX_EXAMPLE_CHARACTERS } from './values.js'

const MAX_VARIANTS = 2_000

/** The named schemas of one document, each converted once, when something first refers to it. */
export class SchemaStore {
  readonly reader: Reader
  readonly names: SchemaNames
  readonly named: Schemas = {}
  readonly origins = new Map<string, DocNode>()
  readonly discriminators: { schema: Schema; node: DocNode; holder: DocNode }[] = []
  /** The schemas that add to others, which can be finished only when those are converted. */
  readonly composed: Schema[] = []
  /** The schemas that do not say exactly what the document does, because a rule was dropped or changed. */
  readonly inexact = new Set<Schema>()
  /** Whether any schema has a keyword that needs its parts to be exact. */
  needsExactness = false
  /** False once all that requests reach is converted. */
  isForRequests = true
  keepsOrigins = false
  exampleLimit = MAX_EXAMPLE_CHARACTERS
  readonly #refs = new Map<unknown, string>()
  readonly #waiting: [name: string, node: DocNode, scope: Scope][] = []
  readonly #variants = new Map<string, string>()
  /** The schema that is being converted. */
  #current: { root: DocNode; scope: Scope; name?: string } | undefined

  constructor(reader: Reader) {
    this.reader = reader
    this.names = new SchemaNames(reader)
  }

  /** The schema at a node. All that it refers to is in `named` afterwards. */
  read(node: DocNode): Schema {
    this.#current = { root: node, scope: findOwnScope(node) }
    const schema = convertSchema(node, this)
    this.convertWaiting()
    return schema
  }

  /** As `read`, for a schema in a part that operations share: unless it is trivial, it gets a name and is kept once. */
  readShared(node: DocNode, suffix: string): Schema {
    const { properties, allOf, oneOf, anyOf } = fieldsOf(node)
    if (!(properties ?? allOf ?? oneOf ?? anyOf)) return this.read(node)
    const $ref = this.refer(node, suffix)
    this.convertWaiting()
    return { $ref }
  }

  refer(target: DocNode, suffix?: string): string {
    const known = this.#refs.get(target.value)
    if (known) return known
    const node = externalTarget(target, this.reader) ?? target
    const ref = this.#refs.get(node.value) ?? this.#enqueue(this.names.nameFor(node, suffix), node, findOwnScope(node))
    this.#refs.set(target.value, ref).set(node.value, ref)
    return ref
  }

  /** The IR's `$ref` for the `$ref` or `$dynamicRef` at a node. Undefined if it is broken. */
  resolveReference(ref: DocNode): string | undefined {
    const found = this.reader.target(ref)
    if (!found) return undefined
    const { root = ref, scope: outer = NO_SCOPE, name: owner = '' } = this.#current ?? {}
    const [target, scope] = followInScope(ref, found, findScope(ref, root, outer))
    const variant = describeVariant(target, scope, this.reader.references)
    if (!variant) return this.refer(target)
    if (this.#variants.size > MAX_VARIANTS) {
      const message = `With $dynamicRef, schemas are filled in more than ${withCommas(MAX_VARIANTS)} ways.`
      throw new SourceError('too-large', message, whereOf(ref))
    }
    const $ref =
      this.#variants.get(variant) ?? this.#enqueue(this.names.claim(`${owner}_${target.key}`, target), target, scope)
    this.#variants.set(variant, $ref)
    return $ref
  }

  #enqueue(name: string, node: DocNode, scope: Scope): string {
    this.#waiting.push([name, node, scope])
    this.origins.set(name, node)
    return refTo(name)
  }

  /** Whether the value is a schema that has a name already. */
  has(value: unknown): boolean {
    return this.#refs.has(value)
  }

  /** A queue, and not recursion: a chain of references may be thousands long. */
  convertWaiting(): void {
    for (const [name, root, scope] of this.#waiting) {
      this.#current = { root, scope, name }
      this.named[name] = convertSchema(root, this)
    }
    this.#waiting.length = 0
  }
}
