import type { Effect, Ir, NotApplied, Role, Tool, Verdict } from '@x-cli/ir'
import type { ScriptAnswer } from './sandbox.js'
import type { Arguments, CallContext, Invoker, Outcome, ParsedCall } from './types.js'

export type Fields = Record<string, unknown>

/** What one write changes. It holds no masked or fixed value and no credential, so it may be shown and stored. */
export interface Change {
  /** The tool's short name. */
  tool: string
  effect: Effect
  arguments: Arguments
  /** The fields that change, as they were. For a delete, the record. Absent where it could not be read. */
  before?: Fields
  after?: Fields
  /** The fields that a PUT leaves out, and so may erase. They are null in `after`. */
  lost?: string[]
  /** What a person calls the record, such as its title. */
  label?: string
  /** The record's ETag, where it can be sent as If-Match. */
  etag?: string
  undoable: boolean
  /** Why it cannot be undone, or not in full. */
  reason?: string
}

/** A record as a reply of this run showed it. */
export interface SeenRecord {
  record: Fields
  /** The values of the other parameters, such as a tenant or a language, with which it was read. */
  scope: string
  /** It came from the record's own read, and not from a listing, whose rows may be summaries. */
  isWhole: boolean
  etag?: string
  source: Source
}

/** The read that showed some records. */
export interface Source {
  role: Role
  arguments: Arguments
  /** By `performance.now()`. */
  seenAt: number
  /** The page has been asked for a second time. */
  isRepeated?: true
}

/** One script or workflow, with all that it calls. */
export interface Run {
  readonly id: string
  /** The id of the script or workflow. */
  readonly tool: string
  readonly ir: Ir
  readonly invoker: Invoker
  allowedFor(context: CallContext): (tool: Tool) => boolean
  /** By address. */
  readonly seen: Map<string, SeenRecord>
  /** The addresses in `seen`, by the operation that showed them. */
  readonly seenBy: Map<Role, Set<string>>
  /** The same by their records' ids, in lower case. */
  readonly seenById: Map<string, Set<string>>
  /** The ids in each collection that was listed whole, by its address. */
  readonly listed: Map<string, Set<string>>
  readonly notApplied: NotApplied[]
  /** Goes up when a write starts and when it ends, so that a read can tell whether one overlapped it. */
  revision: number
  /** How many pages of listings were read only to find a record's old values. */
  extraPages: number
  /** How many writes the journal has. */
  recorded: number
  /** How many of them are done or in doubt. */
  written: number
  /** Resolves to the journal's key, once the first write has opened it. */
  journal?: Promise<string>
  course?: Course
}

/** What a script asked and heard in its rehearsal. */
export interface Course {
  code: string
  inputs?: string
  steps: ScriptStep[]
}

export interface ScriptStep {
  request: string
  /** Absent for a write whose reply the script ignores. */
  answer?: ScriptAnswer
  /** The script printed something since its last request. */
  followsLog: boolean
}

/** How a script makes its own calls, which are counted and may be held. */
export interface OwnCalls {
  parse(tool: Tool, args: Arguments): ParsedCall<Tool>
  make(call: ParsedCall<Tool>): Promise<Outcome>
}

export interface JournalWrite extends Change {
  /** Counts from 0, in the order of sending. */
  number: number
  tool_id: string
  /** `unknown` until the write's end is recorded, so also after a crash. */
  verdict: Verdict
  /** The fields as the write left them, where the backend showed that. */
  left?: Fields
  /** The record's id afterwards, where it was created or has been renamed. */
  record_id?: unknown
  /** There is evidence that the record is new. */
  created?: true
  undo?: 'started' | 'done'
}

export interface Journal {
  id: string
  /** The id of the script or workflow. */
  tool: string
  started_at: string
  writes: JournalWrite[]
}
