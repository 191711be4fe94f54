// What the mock remembers. It outlasts a rebuild, and nothing of it is written anywhere.
import { CallError } from '@x-cli/ir'
import { own } from '@x-cli/util'

export type Fields = Record<string, unknown>

const MAX_RECORDS = 100_000

export interface StoredRecord {
  /** The collection's path, with its values: `/owners/7/pets`. */
  collection: string
  id: string
  /** A field that is undefined was left out by its sender, and is not made up. */
  readonly fields: Fields
  /** How many records were made before it. */
  position: number
  /** It comes from the document, and nobody has changed it. */
  isSample?: boolean
  isDeleted?: boolean
}

export const isScalar = (value: unknown): boolean => value === null || typeof value !== 'object'

function append(lists: Map<string, StoredRecord[]>, key: string, record: StoredRecord): void {
  if (!lists.get(key)?.push(record)) lists.set(key, [record])
}

export class Memory {
  /** By the path's word for them. Deleted records stay, so that they are missed and their ids are not given again. */
  readonly #records = new Map<string, StoredRecord[]>()
  /** By noun and value. Which field is an id depends on the path that asks, so every scalar field is here. */
  readonly #holders = new Map<string, StoredRecord[]>()
  readonly #opened = new Set<string>()
  readonly #deletedPaths = new Set<string>()
  /** What lies alone at its path, as settings do. Null once it is deleted. */
  readonly singles = new Map<string, Fields | null>()
  #count = 0

  /** True only the first time that a collection is named. */
  open(collection: string): boolean {
    return !this.#opened.has(collection) && Boolean(this.#opened.add(collection))
  }

  add(noun: string, collection: string, id: string, fields: Fields): StoredRecord {
    const record = { collection, id, fields: {}, position: this.#count }
    if (++this.#count > MAX_RECORDS)
      throw new CallError('REQUEST_TOO_LARGE', `The mock holds at most ${MAX_RECORDS} records.`)
    append(this.#records, noun, record)
    append(this.#holders, `${noun}/${id}`, record)
    this.setFields(noun, record, fields)
    return record
  }

  setFields(noun: string, record: StoredRecord, fields: Fields): void {
    for (const [name, value] of Object.entries(fields)) {
      if (isScalar(value) && value !== own(record.fields, name)) append(this.#holders, `${noun}/${value}`, record)
    }
    Object.assign(record, { fields })
  }

  /** The records whose id or one of whose fields has, or once had, this value. The oldest comes first. */
  holding(noun: string, value: string): StoredRecord[] {
    return (this.#holders.get(`${noun}/${value}`) ?? []).sort((one, other) => one.position - other.position)
  }

  all(noun: string): StoredRecord[] {
    return this.#records.get(noun) ?? []
  }

  setDeleted(record: StoredRecord, isDeleted: boolean): void {
    Object.assign(record, { isDeleted, isSample: false })
    this.#deletedPaths[isDeleted ? 'add' : 'delete'](`${record.collection}/${encodeURIComponent(record.id)}`)
  }

  /** Whether a path lies below a deleted record. */
  isOrphan(path: string): boolean {
    if (this.#deletedPaths.size === 0) return false
    return path.split('/').some((_, at, names) => this.#deletedPaths.has(names.slice(0, at + 1).join('/')))
  }
}
