// What the mock remembers. It outlasts a rebuild, and nothing of it is written anywhere.
import { CallError } from '@x-cli/ir'

export type Fields = Record<string, unknown>

const MAX_RECORDS = 100_000

export interface StoredRecord {
  /** The collection's path, with its values: `/owners/7/pets`. */
  collection: string
  id: string
  /** A field that is undefined was left out by its sender, and is not made up. */
  fields: Fields
  /** It comes from the document, and nobody has changed it. */
  isSample?: boolean
  isDeleted?: boolean
}

export class Memory {
  /** By the path's word for them. Deleted records stay, so that they are missed and their ids are not given again. */
  readonly #records = new Map<string, StoredRecord[]>()
  readonly #opened = new Set<string>()
  readonly #deletedPaths = new Set<string>()
  /** What lies alone at its path, as settings do. Null once it is deleted. */
  readonly singles = new Map<string, Fields | null>()
  #count = 0

  /** True only the first time that a collection is named. */
  open(collection: string): boolean {
    return !this.#opened.has(collection) && Boolean(this.#opened.add(collection))
  }

  add(noun: string, record: StoredRecord): StoredRecord {
    if (++this.#count > MAX_RECORDS)
      throw new CallError('REQUEST_TOO_LARGE', `The mock holds at most ${MAX_RECORDS} records.`)
    if (!this.#records.get(noun)?.push(record)) this.#records.set(noun, [record])
    return record
  }

  all(noun: string): StoredRecord[] {
    return this.#records.get(noun) ?? []
  }

  /** What was put under `/projects/1/tasks` is among `/tasks` too. */
  in(noun: string, collection: string): StoredRecord[] {
    const parent = collection.endsWith(`/${noun}`) ? collection.slice(0, -noun.length) : `${collection}/`
    const isBelow = (record: StoredRecord): boolean => !record.isSample && record.collection.startsWith(parent)
    return this.all(noun).filter((record) => record.collection === collection || isBelow(record))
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
