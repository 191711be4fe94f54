import { refTo, type Schema, type Schemas } from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import type { DocNode } from '../../load/doc-node.js'
import type { Reader } from '../reader.js'
import { type Conversion, convertSchema } from './convert.js'
import { externalTarget, SchemaNames } from './names.js'
import { MAX_EXAMPLE_CHARACTERS } from './values.js'

/** The named schemas of one document, each converted once, when something first refers to it. */
export class SchemaStore implements Conversion {
  readonly reader: Reader
  readonly names: SchemaNames
  readonly named: Schemas = {}
  readonly origins = new Map<string, DocNode>()
  readonly discriminators: { schema: Schema; node: DocNode; holder: DocNode }[] = []
  readonly composed: Schema[] = []
  isForRequests = true
  exampleLimit = MAX_EXAMPLE_CHARACTERS
  readonly #refs = new Map<unknown, string>()
  readonly #waiting: [name: string, node: DocNode][] = []

  constructor(reader: Reader) {
    this.reader = reader
    this.names = new SchemaNames(reader)
  }

  /** The schema at a node. All that it refers to is in `named` afterwards. */
  read(node: DocNode): Schema {
    const schema = convertSchema(node, this)
    this.convertWaiting()
    return schema
  }

  /** As `read`, for a schema in a part that operations share: unless it is trivial, it gets a name and is kept once. */
  readShared(node: DocNode, suffix: string): Schema {
    const { properties, allOf, oneOf, anyOf } = isRecord(node.value) ? node.value : ({} as Record<string, unknown>)
    if (!(properties ?? allOf ?? oneOf ?? anyOf)) return this.read(node)
    const $ref = this.refer(node, suffix)
    this.convertWaiting()
    return { $ref }
  }

  refer(target: DocNode, suffix?: string): string {
    const known = this.#refs.get(target.value)
    if (known) return known
    const node = externalTarget(target, this.reader) ?? target
    let ref = this.#refs.get(node.value)
    if (!ref) {
      const name = this.names.nameFor(node, suffix)
      ref = refTo(name)
      this.#waiting.push([name, node])
      this.origins.set(name, node)
    }
    this.#refs.set(target.value, ref).set(node.value, ref)
    return ref
  }

  /** Whether the value is a schema that has a name already. */
  has(value: unknown): boolean {
    return this.#refs.has(value)
  }

  discriminated(schema: Schema, node: DocNode, holder: DocNode): void {
    this.discriminators.push({ schema, node, holder })
  }

  /** A queue, and not recursion: a chain of references may be thousands long. */
  convertWaiting(): void {
    for (const [name, node] of this.#waiting) this.named[name] = convertSchema(node, this)
    this.#waiting.length = 0
  }
}
