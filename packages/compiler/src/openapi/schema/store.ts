import { refTo, type Schema, type Schemas } from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import type { Spot } from '../../load/spot.js'
import type { Reader } from '../reader.js'
import { type Conversion, convertSchema } from './convert.js'
import { externalTarget, SchemaNames } from './names.js'

/** The named schemas of one document, each converted once, when something first refers to it. */
export class SchemaStore implements Conversion {
  readonly reader: Reader
  readonly names: SchemaNames
  readonly named: Schemas = {}
  readonly origins = new Map<string, Spot>()
  readonly discriminators: { schema: Schema; spot: Spot }[] = []
  keepExamples = true
  readonly #refs = new Map<unknown, string>()
  readonly #waiting: [name: string, spot: Spot][] = []

  constructor(reader: Reader) {
    this.reader = reader
    this.names = new SchemaNames(reader)
  }

  /** The schema at a spot. All that it refers to is in `named` afterwards. */
  read(spot: Spot): Schema {
    const schema = convertSchema(spot, this)
    this.convertWaiting()
    return schema
  }

  /** As `read`, for a schema in a part that operations share: unless it is trivial, it gets a name and is kept once. */
  readShared(spot: Spot, suffix: string): Schema {
    const { properties, allOf, oneOf, anyOf } = isRecord(spot.value) ? spot.value : ({} as Record<string, unknown>)
    if (!(properties ?? allOf ?? oneOf ?? anyOf)) return this.read(spot)
    const $ref = this.refer(spot, suffix)
    this.convertWaiting()
    return { $ref }
  }

  refer(target: Spot, suffix?: string): string {
    const known = this.#refs.get(target.value)
    if (known) return known
    const spot = externalTarget(target, this.reader) ?? target
    let ref = this.#refs.get(spot.value)
    if (!ref) {
      const name = this.names.nameFor(spot, suffix)
      ref = refTo(name)
      this.#waiting.push([name, spot])
      this.origins.set(name, spot)
    }
    this.#refs.set(target.value, ref).set(spot.value, ref)
    return ref
  }

  /** Whether the value is a schema that has a name already. */
  has(value: unknown): boolean {
    return this.#refs.has(value)
  }

  discriminated(schema: Schema, spot: Spot): void {
    this.discriminators.push({ schema, spot })
  }

  /** A queue, and not recursion: a chain of references may be thousands long. */
  convertWaiting(): void {
    for (const [name, spot] of this.#waiting) this.named[name] = convertSchema(spot, this)
    this.#waiting.length = 0
  }
}
