import {
  CallError,
  isReadOnly,
  kindTraits,
  MASKED,
  type PathMatcher,
  type Schemas,
  shapeOf,
  type Tool,
  toolById,
  withholdsFile,
} from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import type { Outcome } from '../../core/types.js'
import { hasRule } from '../../core/used-rules.js'
import { MAY_HAVE_HAPPENED } from '../../net/faults.js'
import { hasFailed } from '../../reply/envelope.js'
import { applyMask, structureIn, type Taken } from '../../reply/mask.js'
import { Echoes } from '../../reply/mask-echoes.js'
import { findMention, isPlainText, withoutMentions } from '../../reply/mask-mentions.js'
import { withReport } from '../../reply/report.js'
import type { Stage } from '../stage.js'
import { readMask, type ToolMask } from './mask-fields.js'

const END_OF_STREAM = '[DONE]'
const WITHHELD = 'Its reply is withheld: it is not JSON, so the fields that must be masked cannot be found in it.'
const CURE = ' If it holds none, the owner can give this tool "mask: []".'

/** All that leaves `invoke` has passed here, so no view, step or script ever holds a masked value. */
export const maskStage: Stage<Tool> = ({ ir }, next) => {
  if (!hasRule(ir, 'mask')) return next
  return async (call) => {
    // A call's own tool may have gained its fixed parameters.
    const tool = toolById(ir, call.tool.id) ?? call.tool
    if (!tool.rules?.mask && !call.carried) return next(call)
    const mask = readMask(tool, ir.schemas)
    const taken: Taken[] = call.carried?.values.map((value) => ({ value })) ?? []
    const outcome = await next(call).catch((error) => {
      throw maskError(tool, error, mask.anywhere, taken)
    })
    call.context.unseen?.onUnmasked(outcome.body)
    return maskOutcome(tool, outcome, mask, taken, ir.schemas)
  }
}

function maskOutcome(tool: Tool, outcome: Outcome, mask: ToolMask, taken: Taken[], schemas: Schemas): Outcome {
  // No field can be found in a reply that cannot be read.
  if (outcome.fault === 'UNEXPECTED_REPLY') return withhold(tool, outcome)
  const failed = hasFailed(outcome)
  const body = typeof outcome.body === 'string' ? (structureIn(outcome.body) ?? outcome.body) : outcome.body
  const isStream = /event-stream/i.test(outcome.headers['content-type'] ?? '')
  if (mustWithhold(tool, { ...outcome, body }, isStream, mask.names)) return withhold(tool, outcome)
  const matcher = failed || isStream || isWrapped(tool, body, schemas) ? mask.anywhere : mask.byPath
  const masked = outcome.isFile ? body : applyMask(matcher, body, taken)
  const headers = applyMask(mask.anywhere, outcome.headers, taken)
  const steps = outcome.steps?.map((step) => ({ ...step, body: applyMask(mask.anywhere, step.body, taken) }))
  if (taken.length === 0 && masked === body && !failed && !outcome.command) return outcome
  const echoes = new Echoes(taken)
  const shown = failed ? echoes.from(withoutMentions(masked, matcher.names)) : echoes.from(masked, mask.open)
  const { command } = outcome
  return {
    ...outcome,
    body: shown === body ? outcome.body : shown,
    headers: echoes.from(headers) as Outcome['headers'],
    note: outcome.note && echoes.fromText(outcome.note),
    steps: echoes.from(steps) as Outcome['steps'],
    // A workflow's step can read both streams.
    ...(command && {
      command: {
        ...command,
        stdout:
          typeof shown === 'object' && shown
            ? stringifyJson(shown)
            : maskStream(tool, command.stdout, echoes, mask.names),
        stderr: maskStream(tool, command.stderr, echoes, mask.names),
      },
    }),
  }
}

function maskStream({ rules }: Tool, text: string, echoes: Echoes, names: string[]): string {
  const shown = echoes.fromText(text)
  return (rules?.mask_exempt && !rules.withholds) || isPlainText(shown, names) ? shown : MASKED
}

/** Whether a reply may hold a masked value, and has no fields by which to find it. */
function mustWithhold(tool: Tool, outcome: Outcome, isStream: boolean, names: string[]): boolean {
  const { body, headers, isFile } = outcome
  const type = headers['content-type'] ?? ''
  if (body == null || typeof body === 'boolean') return false
  if (isFile) return withholdsFile(tool, type)
  if (isRecord(body)) return false
  const items: unknown[] = !Array.isArray(body) ? [body] : isStream ? body.map((event) => event?.data) : body
  // Texts in a list may be lines of CSV, or records of a stream that did not parse.
  const texts = items.filter((item): item is string => typeof item === 'string' && item !== END_OF_STREAM)
  if (texts.length === 0 && Array.isArray(body)) return false
  if (tool.rules?.withholds) return true
  if (!tool.rules?.mask || tool.rules.mask_exempt || hasFailed(outcome)) return false
  // As in `GET /customers/{id}/ssn`.
  if (findMention(kindTraits(tool).route.path.split('/').at(-1) ?? '', names)) return true
  if (Array.isArray(body) && /^application\/json/i.test(type))
    return texts.some((text) => /[,;\t|]/.test(text) && findMention(text, names))
  // A create may answer with the new record's id.
  if (tool.effect === 'write' && !outcome.command && /^[\w-]+$/.test(String(body))) return false
  return /csv|tab-sep/i.test(type) || !texts.every((text) => isPlainText(text, names))
}

/** Whether a reply has none of its documented fields, as when a framework puts each in `{code, data}`. */
function isWrapped(tool: Tool, body: unknown, schemas: Schemas): boolean {
  const schema = tool.output
  if (!schema || !isRecord(body)) return false
  const { properties, items } = shapeOf(schema, schemas)
  return (properties.size > 0 || items !== undefined) && !Object.keys(body).some((key) => properties.has(key))
}

/** A read that gives nothing has failed. A write has happened, and must not be made again. */
function withhold(tool: Tool, outcome: Outcome): Outcome {
  const { status, fault, isInDoubt, command } = outcome
  const answered = command ? `The command exited with code ${command.exit_code}.` : `The backend answered ${status}.`
  const text = `${answered} ${WITHHELD}${tool.rules?.withholds || fault ? '' : CURE}`
  if (!hasFailed(outcome) && isReadOnly(tool))
    throw new CallError('NOT_ALLOWED', text, { rule: 'mask', ...(!command && { status }) })
  return {
    status,
    headers: {},
    arguments: outcome.arguments,
    body: MASKED,
    note: isInDoubt ? `${text} ${MAY_HAVE_HAPPENED}` : text,
    fault,
    isInDoubt,
    ...(command && { command: { ...command, stdout: MASKED, stderr: MASKED } }),
  }
}

/** Middleware sees whole replies, and may put one in an error of its own. A failed command's error has its output. */
function maskError(tool: Tool, error: unknown, mask: PathMatcher, taken: Taken[]): unknown {
  if (!(error instanceof CallError)) return error
  if (error.data?.beginning) return new CallError(error.code, error.message, { ...error.data, beginning: MASKED })
  let data = applyMask(mask, error.data, taken) as CallError['data']
  if (data?.report !== undefined) {
    const shown = new Echoes(taken).from(withoutMentions(data, mask.names)) as typeof data
    return withReport(error.code, error.message.replace(/: [\s\S]*/, ''), shown.report, shown)
  }
  if (data === error.data && taken.length === 0 && typeof data?.stderr !== 'string') return error
  const echoes = new Echoes(taken)
  let { message } = error
  if (typeof data?.stderr === 'string') {
    const [stdout, stderr] = [data.stdout, data.stderr].map((text) =>
      maskStream(tool, String(text), echoes, mask.names),
    )
    // After its colon, the message quotes what the command printed.
    if (stderr === MASKED)
      message = message.replace(/: [\s\S]*/, `. What it printed is withheld, since it may hold masked values.`)
    data = { ...data, stdout, stderr }
  }
  return new CallError(error.code, echoes.fromText(message), echoes.from(data) as CallError['data'])
}
