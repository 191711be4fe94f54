// The few tools that stand in for a list too long to give to a model. Every word here is paid for in every conversation.
import type { ObjectSchema } from './schema.js'

export interface FixedToolDefinition {
  title: string
  description: string
  inputSchema: ObjectSchema
  annotations: Record<`${'readOnly' | 'destructive' | 'idempotent' | 'openWorld'}Hint`, boolean>
}

const text = { type: 'string' } as const
const readsSkill = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false }
const reads = { ...readsSkill, openWorldHint: true }
const writes = { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true }
const operation: ObjectSchema = {
  type: 'object',
  properties: { id: text, arguments: { type: 'object', additionalProperties: true } },
  required: ['id'],
}
const script: ObjectSchema = { type: 'object', properties: { code: text }, required: ['code'] }

export const OPERATION_TOOLS = {
  search: {
    title: 'Search',
    description: 'Find operations by a task in plain words, a few phrasings, or a resource name. "/" maps the API.',
    inputSchema: {
      type: 'object',
      properties: { query: { anyOf: [text, { type: 'array', items: text }] }, limit: { type: 'integer' } },
      required: ['query'],
    },
    annotations: readsSkill,
  },
  describe: {
    title: 'Describe',
    description: "Show an operation's arguments and reply as TypeScript. `type` opens a type that was cut.",
    inputSchema: { type: 'object', properties: { id: text, type: text }, required: ['id'] },
    annotations: readsSkill,
  },
  read: {
    title: 'Read',
    description:
      'Run an operation that changes nothing. In arguments, `_select: ["a.b"]` keeps only those reply fields.',
    inputSchema: operation,
    annotations: reads,
  },
  call: {
    title: 'Call',
    description: 'Run any operation. The request body goes in `arguments.body`. It takes `_select` too.',
    inputSchema: operation,
    annotations: writes,
  },
} satisfies Record<string, FixedToolDefinition>

export const GUIDE_TOOL: FixedToolDefinition = {
  title: 'Read the guide',
  description: "Read the team's guide to these tools.",
  inputSchema: { type: 'object', properties: {} },
  annotations: readsSkill,
}

export const SCRIPT_TIMEOUT_MS = 60_000

export const describeScripts = (timeoutMs: number): string =>
  `Do a job of several calls or pages, as the body of an async JavaScript function, within ${timeoutMs / 1000} s. ` +
  '`await api.NAME(args)` gives the reply or throws; `await api.NAME.all(args)` gives every item of every page. ' +
  'Return only what you need. `plan` previews writes; `undo(RUN)` reverts them.'

export const SCRIPT_TOOLS = {
  run_script: {
    title: 'Run a script',
    description: describeScripts(SCRIPT_TIMEOUT_MS),
    inputSchema: { type: 'object', properties: { code: text, plan: { type: 'boolean' }, apply: text } },
    annotations: writes,
  },
  run_readonly_script: {
    title: 'Run a script that only reads',
    description: 'As run_script, for a job that changes nothing, such as a count.',
    inputSchema: script,
    annotations: reads,
  },
} satisfies Record<string, FixedToolDefinition>
