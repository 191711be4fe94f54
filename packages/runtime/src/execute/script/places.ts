// What is known of each place in a tool's replies, from the schema and from the rows that came.

import { isForbidden, listBranches, ownTypes, resolve, type Schema, type Schemas, TYPENAME } from '@x-cli/ir'
import { isRecord, own } from '@x-cli/util'
import type { PlaceTree } from '../../core/sandbox.js'
import { TextSet } from '../../core/text-set.js'
import type { Selection } from '../../reply/select.js'

/** The replies of one tool, asked for in one way. */
interface Source {
  name: string
  selection: Selection
  /** Its replies have exactly the fields that `_select` asked for. */
  isSelectedByCaller: boolean
  /** The walks that have more pages, whose rows may yet bring a field. */
  walks: Set<number>
  schemas: Schemas
  /** All places of one script, by number. */
  places: Place[]
  /** A field whose name the script never writes needs no place. */
  isMentioned(name: string): boolean
}

const MAX_DEPTH = 20
const MAX_SCALARS = 1000
const SCALARS = ['string', 'number', 'integer']

export class Place {
  readonly id: number
  readonly source: Source
  /** The keys that lead here. Those of lists and maps are left out. */
  readonly keys: string[]
  readonly declared: Set<string>
  readonly seen = new Set<string>()
  /** Its keys are data, so any may be absent. */
  readonly isMap: boolean
  /** The schema says that it may have other fields. */
  readonly isOpen: boolean
  isList = false
  mayBeScalar: boolean
  /** Where it is a list's items: some of those that are texts or numbers. */
  readonly scalars = new Set<string>()
  /** The texts here that may spell a number. */
  readonly numerals = new TextSet()
  /** The place of a list's items, or of a map's values. */
  each: Place | undefined
  readonly #typenames = new Set<unknown>()
  readonly #fields = new Map<string, Place>()
  readonly #parts: Schema[]
  readonly #depth: number

  constructor(source: Source, schemas: Schema[], keys: string[] = [], depth = 0) {
    const parts = listParts(schemas, source.schemas)
    this.source = source
    this.#parts = parts
    this.#depth = depth
    this.id = source.places.push(this) - 1
    this.keys = keys
    this.declared = new Set(parts.flatMap(({ properties = {} }) => Object.keys(properties)))
    this.isMap = parts.some((part) => listMapValues(part).length > 0)
    this.isOpen = parts.some(({ additionalProperties }) => additionalProperties)
    this.mayBeScalar = parts.some((part) => ownTypes(part).some((type) => SCALARS.includes(type)))
  }

  /** False too where the rows have nothing in common with the schema, which then describes something else. */
  get isDescribed(): boolean {
    if (this.isList) return this.#parts.some((part) => ownTypes(part).length > 0)
    return this.declared.size > 0 && (this.seen.size === 0 || [...this.seen].some((name) => this.declared.has(name)))
  }

  get isRoot(): boolean {
    return this.#depth === 0
  }

  get mayBeObject(): boolean {
    return this.isList || this.isMap || this.seen.size + this.declared.size > 0
  }

  /** Whether a record that came has this field. In a union, only some members do. */
  isFieldOfRecord(name: string): boolean {
    return this.#parts.some(({ properties }) => {
      const member = properties?.[TYPENAME]?.const
      return own(properties, name) && (!member || this.#typenames.size === 0 || this.#typenames.has(member))
    })
  }

  learn(value: unknown): void {
    if (Array.isArray(value)) {
      this.isList = true
      for (const item of value) this.#learnEach(item)
    } else if (isRecord(value)) {
      if (this.source.isSelectedByCaller && value[TYPENAME]) this.#typenames.add(value[TYPENAME])
      for (const name in value) {
        if (this.isMap && !this.declared.has(name)) this.#learnEach(value[name])
        else if (!this.seen.has(name)) this.#addField(name)
      }
      for (const [name, place] of this.#fields) place.learn(own(value, name))
    } else if (value != null) {
      this.mayBeScalar = true
      if (typeof value === 'string' && /^-?[\d.]+$/.test(value)) this.numerals.add(value)
    }
  }

  /** Null where only texts and numbers stand. */
  toTree(): PlaceTree | null {
    if (!this.mayBeObject) return null
    const fields = [...this.#fields].flatMap(([name, place]): [string, PlaceTree][] => {
      const tree = place.toTree()
      return tree ? [[name, tree]] : []
    })
    return [this.id, this.each?.toTree() ?? null, ...fields]
  }

  /** Empty unless the schema lists every text that may stand here. */
  listEnum(): unknown[] {
    const values = this.#parts.flatMap((part) => part.enum ?? ('const' in part ? [part.const] : []))
    const isFree = (part: Schema): boolean => part.type === 'string' && !part.enum && !('const' in part)
    const branches = this.#parts.flatMap(({ anyOf = [], oneOf = [] }) => [...anyOf, ...oneOf])
    return branches.some(isFree) ? [] : [...new Set(values)]
  }

  #addField(name: string): void {
    this.seen.add(name)
    if (!this.source.isMentioned(name) || this.#depth === MAX_DEPTH) return
    const schemas = this.#parts.flatMap(({ properties }) => own(properties, name) ?? [])
    this.#fields.set(name, new Place(this.source, schemas, [...this.keys, name], this.#depth + 1))
  }

  #learnEach(value: unknown): void {
    if (this.#depth === MAX_DEPTH) return
    this.each ??= new Place(this.source, this.#parts.flatMap(listInner), this.keys, this.#depth + 1)
    this.each.learn(value)
    if (typeof value !== 'object' && this.each.scalars.size < MAX_SCALARS) this.each.scalars.add(String(value))
  }
}

/** The schemas with all their parts and branches, since a field of any may come. */
function listParts(roots: Schema[], schemas: Schemas): Schema[] {
  const found = new Set(roots)
  const parts: Schema[] = []
  for (const each of found) {
    const part = resolve(each, schemas)
    parts.push(part)
    for (const inner of [...(part.allOf ?? []), ...listBranches(part)]) if (inner !== part.not) found.add(inner)
  }
  return parts
}

function listMapValues({ additionalProperties: more, patternProperties = {} }: Schema): Schema[] {
  const isTyped = typeof more === 'object' && Object.keys(more).length > 0 && !isForbidden(more)
  return [...(isTyped ? [more] : []), ...Object.values(patternProperties)]
}

const listInner = (part: Schema): Schema[] => [
  ...(part.items ? [part.items] : []),
  ...(part.prefixItems ?? []),
  ...listMapValues(part),
]
