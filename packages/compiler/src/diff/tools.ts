import { everyTool, type Ir, isReadOnly, kindTraits, type Schema, type Tool } from '@x-cli/ir'
import { compareRules, compareWriteLimits } from './rules.js'
import { createComparison, type Difference } from './schemas.js'

export interface Change {
  /** Whether a call that worked may now fail. */
  breaking: boolean
  /** An agent may now see or do what a rule kept from it. */
  loosened?: true
  tool: string
  message: string
}

type Note = Omit<Change, 'tool'>

/** What differs for an agent between two builds of a skill. */
export function diffTools(old: Ir, now: Ir): Change[] {
  const compareArguments = createComparison(old.schemas, now.schemas, 'readOnly')
  const compareReplies = createComparison(old.schemas, now.schemas, 'writeOnly')
  const successors = pairTools(everyTool(old), everyTool(now))
  const changes = everyTool(old).flatMap((tool): Change[] => {
    const successor = successors.get(tool)
    if (!successor) return [{ breaking: true, tool: tool.tool_name, message: 'was removed' }]
    const notes = [
      ...compareIdentity(tool, successor),
      ...compareRules(tool, successor),
      ...compareArguments(closedArguments(tool), closedArguments(successor)).map((found) => ({
        breaking: found.narrows,
        message: wording('argument', found),
      })),
      ...compareReplies(tool.output ?? {}, successor.output ?? {}).map((found) => ({
        breaking: false,
        message: wording('reply', found),
      })),
    ]
    return notes.map((note) => ({ ...note, tool: tool.tool_name }))
  })
  const kept = new Set(successors.values())
  const added = everyTool(now).filter((tool) => !kept.has(tool))
  return [
    ...compareWriteLimits(old.writes, now.writes),
    ...changes,
    ...added.map((tool) => ({ breaking: false, tool: tool.tool_name, message: 'is new' })),
  ]
}

/** A tool lives on under its id or, failing that, under its name, route or operationId. */
function pairTools(old: Tool[], now: Tool[]): Map<Tool, Tool> {
  const keys: ((tool: Tool) => string | null)[] = [
    (tool) => tool.id,
    (tool) => tool.tool_name,
    requestLine,
    (tool) => tool.operation_id ?? null,
  ]
  const successors = new Map<Tool, Tool>()
  const unpaired = new Set(now)
  for (const keyOf of keys) {
    const byKey = new Map([...unpaired].map((tool) => [keyOf(tool), tool]))
    byKey.delete(null)
    for (const tool of old) {
      const successor = byKey.get(keyOf(tool))
      if (successor && !successors.has(tool) && unpaired.delete(successor)) successors.set(tool, successor)
    }
  }
  return successors
}

function requestLine(tool: Tool): string | null {
  const { request } = kindTraits(tool)
  return request ? `${request.method} ${request.path}` : null
}

const proseOf = ({ summary, description }: Tool): string => `${summary ?? ''}\n${description}`

function compareIdentity(old: Tool, now: Tool): Note[] {
  const cases: [holds: boolean, breaking: boolean, message: string][] = [
    [old.tool_name !== now.tool_name, true, `was renamed to ${now.tool_name}`],
    [old.tool_name === now.tool_name && old.id !== now.id, true, `now has the id ${now.id}`],
    [requestLine(old) !== requestLine(now), false, `is now ${requestLine(now) ?? `a ${kindTraits(now).noun}`}`],
    [isReadOnly(old) && !isReadOnly(now), true, 'is no longer read-only'],
    [!old.deprecated && !!now.deprecated, false, 'is now deprecated'],
    [proseOf(old) !== proseOf(now), false, 'has a new description'],
  ]
  return cases.flatMap(([holds, breaking, message]) => (holds ? { breaking, message } : []))
}

/** The runtime refuses an argument that it does not know. */
const closedArguments = (tool: Tool): Schema => ({ ...tool.input, additionalProperties: false })

const wording = (subject: string, { path, text }: Difference): string =>
  [subject, path.join('.').replaceAll('.[]', '[]'), text].filter(Boolean).join(' ')
