// Where scripts run. The host gives one; values cross it only as JSON text.

export interface ScriptJob {
  code: string
  /** For a saved script, its inputs. */
  inputs?: string
  /** The names in `api` that hold an API's operations. */
  apis: string[]
  memoryBytes: number
  /** The most characters of what it returns. */
  maxResult: number
  /** Another script waits for it, so it must not wait for that one's place. */
  isNested: boolean
}

/** What a script may ask of the runtime. */
export type ScriptRequest = { line?: number } & (
  | { kind: 'call'; name: string; args?: unknown }
  | { kind: 'reply'; name: string; args?: unknown }
  | { kind: 'page' /** Tells the script's walks apart. */; walk: number; name: string; args?: unknown }
  | { kind: 'search'; query: unknown; limit?: unknown }
  | { kind: 'describe'; name: string; type?: unknown }
)

/** A value, or the fields of an error to throw. */
export interface ScriptAnswer {
  json: string
  failed?: true
}

export interface ScriptHost {
  /** Takes a ScriptRequest, and never rejects. */
  answer(request: string): Promise<ScriptAnswer>
  log(line: string): void
}

export type ScriptEnding =
  | { kind: 'returned'; json: string; note?: string }
  | { kind: 'threw'; message: string; line?: number /** The error's `code`, `status` and `data`. */; json?: string }
  | { kind: 'limit'; message: string }

/** Runs a script to its end. When the signal aborts, it stops the script and resolves with nothing. */
export type Sandbox = (job: ScriptJob, host: ScriptHost, signal: AbortSignal) => Promise<ScriptEnding | undefined>
