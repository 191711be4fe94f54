import type { CallRow } from '../protocol.js'
import type { UncountedRecord } from './record.js'

const MAX_CALLS = 100

/** The latest calls of the inspector and of the dev server's MCP endpoint. It lies in memory alone. */
export class History {
  #entries: { skill: string; record: UncountedRecord }[] = []

  get revision(): string {
    return this.#entries[0]?.record.id ?? ''
  }

  add(skill: string, record: UncountedRecord): void {
    this.#entries = [{ skill, record }, ...this.#entries.slice(0, MAX_CALLS - 1)]
  }

  find(id: string): UncountedRecord | undefined {
    return this.#entries.find(({ record }) => record.id === id)?.record
  }

  /** The newest first. */
  rowsOf(skillName: string): CallRow[] {
    return this.#entries
      .filter(({ skill }) => skill === skillName)
      .map(({ record: { id, verb, label, record, tools, caller, mock, time, ms, outcome, failed } }) => ({
        ...{ id, verb, label, record, tools, caller, mock },
        ...{ time, ms, outcome, failed },
      }))
  }
}
