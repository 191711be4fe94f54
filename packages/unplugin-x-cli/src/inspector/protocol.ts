// What the inspector's server tells its page.
import type { Problem } from '@x-cli/compiler'
import type { Envelope, Tool, WorkflowGraph } from '@x-cli/ir'

export const INSPECTOR_PATH = '/__x-cli/'

export interface Overview {
  /** False while the latest save has errors; `skills` are then those of the last good one. */
  ok: boolean
  problems: Problem[]
  skills: SkillSummary[]
}

export interface SkillSummary {
  name: string
  title: string
  baseUrl: string | null
  tools: ToolRow[]
}

export interface ToolRow {
  id: string
  kind: Tool['kind']
  /** An endpoint's method and path; for other tools, their kind and name. */
  verb: string
  label: string
  summary: string
  group: string
}

/** A text that an agent reads, and what that costs. */
export interface View {
  label: string
  text: string
  tokens: number
  /** Set where the text is too long to show and count whole; `tokens` is then scaled up from what is shown. */
  cutFrom?: number
}

export interface Field {
  name: string
  type: string
  required: boolean
  description: string
  /** How the form takes it: as text, or as JSON. */
  input: 'text' | 'json'
  choices?: unknown[]
}

export interface ToolDetail extends ToolRow {
  toolName: string
  readOnly: boolean
  fields: Field[]
  example: Record<string, unknown>
  views: View[]
  graph?: WorkflowGraph
}

export interface FileRow {
  format: string
  path: string
  bytes: number
}

export interface CallRequest {
  id: string
  /** JSON text, so that long integers keep their digits. */
  arguments: string
  baseUrl: string
  credential: string
}

export interface CallOutcome {
  /** Redacted. Absent where nothing was sent, and for tools that are not endpoints. */
  request?: string
  status: number
  error: Envelope['error']
  /** What the developer can do about the error. */
  remedy?: string
  reply: View
  relates: { id: string; label: string; desc: string; arguments: Record<string, string> }[]
  milliseconds: number
}
