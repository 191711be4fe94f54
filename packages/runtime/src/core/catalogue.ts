// What a door sees of a served skill.

import type { Envelope, Ir, Relate, RequestParts, Tool } from '@x-cli/ir'
import type { Journal } from './run.js'
import type { Store } from './store.js'
import type { CallContext, Reply } from './types.js'

export interface ToolResult {
  envelope: Envelope
  /** The backend's status, or else the one that stands for the error. */
  status: number
  image?: Reply['image']
  /** Absent where no tool was found. */
  call?: { tool: Tool; isSelected: boolean }
}

export interface SearchResult {
  id: string
  method: string
  path: string
  desc: string
}

export interface SearchAnswer {
  results: SearchResult[]
  /** The ids of the best match of each phrasing, where they differ. */
  best?: string[]
  /** The query named a resource, whose operations are among the results. */
  opened?: true
  /** Says that what was asked for does not exist. */
  note?: string
  /** What the API calls its resources. Given only where the match is weak. */
  nouns?: string[]
  /** The resources and their actions, as text: the API's for a weak match, or the unlisted parts of what was opened. */
  map?: string
}

export interface Description extends SearchResult {
  schema: string
  relates: Omit<SearchResult & Partial<Relate>, 'args'>[]
}

/** What every door is an adapter over. */
export interface Catalogue {
  readonly ir: Ir
  /** How long a script may run. */
  readonly scriptTimeoutMs: number
  readonly store: Store
  /** Whether consent is asked of the client's user, and neither of the owner's function nor of nobody. */
  readonly asksClient: boolean
  /** A digest that is the same for each request of one caller, on every replica. */
  identify(context: CallContext): Promise<string>
  /** The tools that this caller may use, in a stable order. */
  tools(context?: CallContext): Tool[]
  /** Throws TOOL_NOT_FOUND, also for a tool whose role the caller lacks, or NOT_ALLOWED for what policy hides. */
  find(idOrName: string, context?: CallContext): Tool
  /** Runs any tool with flat arguments. Every failure comes back in the envelope. */
  call(idOrName: string, args: unknown, context?: CallContext): Promise<ToolResult>
  /** Runs an endpoint with values by location. The body is whole; throws a CallError where there is no reply. */
  request(
    idOrName: string,
    parts: RequestParts,
    options?: { select?: unknown },
    context?: CallContext,
  ): Promise<Pick<Reply, 'status' | 'headers' | 'body' | 'truncated'> & { relates: Relate[] }>
  /** Every item of every page of a listing, whole. Every failure comes back in the envelope. */
  all(idOrName: string, args: unknown, context?: CallContext): Promise<ToolResult>
  /** Runs a script. Every failure comes back in the envelope. */
  run(code: string, readOnly: boolean, context?: CallContext): Promise<ToolResult>
  /** Applies a plan, of whatever tool. Every failure comes back in the envelope. */
  apply(id: string, context?: CallContext): Promise<ToolResult>
  /** Whether applying that plan would need consent before its first write. Throws PLAN_NOT_FOUND. */
  planNeedsConsent(id: string, context: CallContext): Promise<boolean>
  /** Answers as `workflow.run` does, or throws a CallError. */
  runWorkflow(idOrName: string, inputs: unknown, context?: CallContext): Promise<unknown>
  /** This caller's journals, the latest first, or only the one with this id. Throws a CallError. */
  runs(id?: string, context?: CallContext): Promise<Journal[]>
  /** A list holds several phrasings of one task. */
  search(query: string | string[], limit?: number, context?: CallContext): Promise<SearchAnswer>
  /** With `type`, opens a type that the tool's description cut. */
  describe(idOrName: string, type?: string, context?: CallContext): Promise<Description>
}

/** A skill being served. Its catalogue is replaced when a build writes a new IR. */
export interface ServedSkill {
  /** Take it anew for each call. */
  readonly catalogue: Catalogue
  /** Replaces what the build recorded. */
  readonly lean?: boolean
  /** Its folder, where it has one. */
  readonly dir?: string
  /** Returns a function that ends the subscription. */
  onChange(listener: () => void): () => void
  close(): Promise<void>
}
