// Where scripts run. The host gives one; values cross it only as JSON text.

export interface ScriptJob {
  code: string
  /** For a saved script, its inputs. */
  inputs?: string
  /** An object whose fields become global variables. */
  variables?: string
  /** The names in `api` that hold an API's operations. */
  apis: string[]
  memoryBytes: number
  /** The most characters of what it returns. */
  maxResult: number
  /** Another script waits for it, so it must not wait for that one's place. */
  isNested: boolean
  /** Its replies may hold masked values. */
  hasMasks?: boolean
  entropy?: Entropy
  /** Its timers run on the clock of `entropy`, and each wait is a request. */
  isRehearsal?: boolean
}

/** Where `Math.random()` and `Date.now()` start, in a script that must take the same course each time. */
export interface Entropy {
  seed: number
  now: number
}

/** What a script may ask of the runtime. */
export type ScriptRequest = { line?: number } & (
  | { kind: 'call'; name: string; args?: unknown }
  | { kind: 'reply'; name: string; args?: unknown }
  | { kind: 'merge'; name: string; args?: unknown }
  | { kind: 'undo'; run: unknown }
  /** `walk` tells the script's walks apart. `.all` is eager, and `.each` is not. */
  | { kind: 'page'; walk: number; isEager: boolean; name: string; args?: unknown }
  | { kind: 'search'; query: unknown; limit?: unknown }
  | { kind: 'describe'; name: string; type?: unknown }
)

/** What a script tells its rehearsal. */
export type RehearsalRequest =
  { kind: 'wait'; ms: number } | { kind: 'standIn'; use: 'id' | 'field' | 'message' | 'missing' }

/** A value, or the fields of an error to throw. */
export interface ScriptAnswer {
  json: string
  failed?: true
  /** The write was held. */
  isStandIn?: true
  places?: PlaceTree
  /** The requests that the script is sure to make next, and that have been carried out. */
  made?: MadeCall[]
}

export interface MadeCall {
  request: string
  answer: ScriptAnswer
}

/** Where a reply holds objects and lists: the place's number, that of its items or a map's values, and its fields. */
export type PlaceTree = [place: number, each: PlaceTree | null, ...fields: [name: string, tree: PlaceTree][]]

/** How a script's source reads the fields of one name. */
export interface FieldUse {
  name: string
  /** What it reads them from: `user` in `row.user.name`. */
  holders: string[]
  /** What it takes instead: `title` in `row.name ?? row.title`, and the empty name in `row.items ?? row`. */
  fallbacks: string[]
}

/** What the sandbox saw a script do, and which may be a mistake. */
export type Observation = { line?: number } & (
  | { kind: 'mistake'; message: string; code?: string }
  /** It read a field that the object at that place lacks. */
  | { kind: 'field'; place: number; use: FieldUse }
  /** It read a field of this text or number. */
  | { kind: 'scalar'; value: string; use: FieldUse }
  /** It compared that object with a text or a number, sought one among such objects, or made the object a text. */
  | { kind: 'compared' | 'sought' | 'printed'; place: number }
  /** It added or ordered two numbers, of which these were texts. */
  | { kind: 'numeral'; use: 'added' | 'ordered'; texts: string[] }
  /** A text of its own never matched. It was compared with `others`, and `variant` differs only in case. */
  | { kind: 'text'; text: string; others: string[]; variant?: string }
)

export interface ScriptHost {
  /** Takes a ScriptRequest, and never rejects. Where the script is known to ignore the value, that is null. */
  answer(request: string, isIgnored?: boolean): Promise<ScriptAnswer>
  log(line: string): void
  observe(observation: Observation): void
}

export type ScriptEnding =
  | {
      kind: 'returned'
      json: string
      note?: string
      /** In a rehearsal: it made one request at a time, and used no clock, timer or random number. */
      isRepeatable?: boolean
    }
  | { kind: 'threw'; message: string; line?: number /** The error's `code`, `status` and `data`. */; json?: string }
  | { kind: 'limit'; message: string }

/** Runs a script to its end. When the signal aborts, it stops the script and resolves with nothing. */
export type Sandbox = (job: ScriptJob, host: ScriptHost, signal: AbortSignal) => Promise<ScriptEnding | undefined>
