import { everyTool, type Ir, isReadOnly, kindTraits, type Schema, successResponse, type Tool } from '@x-cli/ir'
import { JOB_SCRIPTS, type Job } from '../jobs/job.js'
import { compareLinks, compareSkillFields, compareToolFields, labelStatus } from './fields.js'
import { findRemovedReads } from './removed-fields.js'
import { compareRules, compareWriteLimits } from './rules.js'
import { createComparison, type Difference } from './schemas.js'
import { compareTypes, createTypeComparison } from './types.js'
import { createValueComparison } from './values.js'

export interface Change {
  /** Whether a call that worked may now fail, or do something else. */
  breaking: boolean
  /** An agent may now see or do what a rule kept from it. */
  loosened?: true
  tool: string
  message: string
}

export type Note = Omit<Change, 'tool'>

/** What differs for an agent between two builds of a skill. A field that one of the `jobs` reads must stay. */
export function diffTools(old: Ir, now: Ir, jobs: Job[] = []): Change[] {
  const scripts = jobs
    .filter(({ skill = now.name }) => skill === now.name)
    .flatMap((job) => JOB_SCRIPTS.map((script) => ({ reader: `the job "${job.name}"`, code: job[script] ?? '' })))
  const compareArguments = createComparison(old.schemas, now.schemas, 'readOnly')
  const compareReplies = createComparison(old.schemas, now.schemas, 'writeOnly')
  const compareByType = createTypeComparison(old, now)
  const compareValues = createValueComparison(old.schemas, now.schemas)
  const successors = pairTools(everyTool(old), everyTool(now))
  const changes = everyTool(old).flatMap((tool): Change[] => {
    const successor = successors.get(tool)
    if (!successor) return [{ breaking: true, tool: tool.tool_name, message: 'was removed' }]
    const [before, after] = [
      { ir: old, tool },
      { ir: now, tool: successor },
    ]
    const notes = [
      ...explain(tool, successor),
      ...(tool.kind === successor.kind ? compareToolFields(before, after, compareValues, explain) : []),
      ...compareArguments(closedArguments(tool), closedArguments(successor)).map((found) => ({
        breaking: found.narrows,
        message: wording('argument', found),
      })),
      ...pairReplies(tool, successor).flatMap(([subject, was, is]) =>
        (tool.selected_by ? compareByType : compareReplies)(was ?? {}, is ?? {}).map((found) => ({
          breaking: false,
          message: wording(subject, found),
        })),
      ),
    ]
    return (notes.length > 0 ? notes : compareLinks(before, after)).map((note) => ({ ...note, tool: tool.tool_name }))
  })
  const kept = new Set(successors.values())
  const added = everyTool(now).filter((tool) => !kept.has(tool))
  return [
    ...compareWriteLimits(old.writes, now.writes),
    ...compareSkillFields(old, now, compareValues),
    ...findRemovedReads(old, now, successors, scripts),
    ...changes,
    ...compareTypes(old, now),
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

/** The successful reply, and each other that both declare. */
function pairReplies(old: Tool, now: Tool): [subject: string, old: Schema | null, now: Schema | null][] {
  const [before = [], after = []] = [old, now].map((tool) => {
    const { request } = kindTraits(tool)
    return request?.responses.filter((response) => response !== successResponse(request))
  })
  const others = before.flatMap((response): ReturnType<typeof pairReplies> => {
    const successor = after.find((each) => labelStatus(each) === labelStatus(response))
    return successor ? [[`reply ${labelStatus(response)}`, response.schema, successor.schema]] : []
  })
  return [['reply', old.output, now.output], ...others]
}

function requestLine(tool: Tool): string | null {
  const { request } = kindTraits(tool)
  return request ? `${request.method} ${request.path}` : null
}

function commandLine(tool: Tool): string | undefined {
  const { startsProgram, parts } = kindTraits(tool)
  return startsProgram && JSON.stringify(parts.map((word) => (/\s/.test(word) ? `'${word}'` : word)).join(' '))
}

const explain = (old: Tool, now: Tool): Note[] => [...compareIdentity(old, now), ...compareRules(old, now)]

const proseOf = ({ summary, description }: Tool): string => `${summary ?? ''}\n${description}`

function compareIdentity(old: Tool, now: Tool): Note[] {
  const isSameKind = old.kind === now.kind
  const cases: [holds: boolean, breaking: boolean, message: string][] = [
    [old.tool_name !== now.tool_name, true, `was renamed to ${now.tool_name}`],
    [old.tool_name === now.tool_name && old.id !== now.id, true, `now has the id ${now.id}`],
    [!isSameKind, true, `is no longer of the kind ${kindTraits(old).noun}, but ${kindTraits(now).noun}`],
    [isSameKind && requestLine(old) !== requestLine(now), false, `is now ${requestLine(now)}`],
    [
      isSameKind && commandLine(old) !== commandLine(now),
      true,
      `now runs ${commandLine(now)}, not ${commandLine(old)}`,
    ],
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
