// What a tool does to data, as far as its document says. When in doubt, it writes.

import type { Effect, Endpoint, ToolEffect } from '../model.js'
import { strongestEffect, type Verb, verbInName, verbInSentence } from './verbs.js'

type Operation = Pick<Endpoint, 'method' | 'path' | 'operation_id' | 'summary' | 'description'>

const SAFE_METHODS = new Set(['GET', 'HEAD', 'OPTIONS', 'TRACE', 'QUERY'])
/** RFC 9110: something was created, or work was started. */
const WRITING_STATUSES = [201, 202]
/** To get one of these is to have it made or sent, and a statement in a query language may do anything. */
const ISSUED_OR_OPEN =
  /token|ticket\b.*auth|captcha|\botp\b|nonce|session|signed|upload|verification.?code|graphql|sparql|sql|验证码|令牌/i
const MAX_SENTENCE_LENGTH = 200

/** `statuses` are those of its responses. */
export function inferEffect(operation: Operation, statuses: number[]): ToolEffect {
  const { method, path, operation_id } = operation
  if (method === 'DELETE') return { effect: 'delete' }
  if (SAFE_METHODS.has(method) && method !== 'GET') return { effect: 'read' }
  const [sentence, step] = [firstSentence(operation), lastStep(path)]
  // Generators begin an id with the method, as in `post_users_delete`, or end it so, as in `deleteUsingGET`.
  const id = (operation_id ?? '').replace(new RegExp(`^${method}|(using)?_?${method}(_?\\d+)?$`, 'gi'), '')
  const [inSentence, inId, inPath] = [verbInSentence(sentence), verbInName(id), verbInName(step)]
  if (method === 'GET') return { effect: effectOfGet(inSentence, inId, inPath, step) }

  const effects = [inSentence, inId, inPath].flatMap((verb) => verb?.effect ?? [])
  if (effects.includes('delete') && !isOutvoted(inSentence, inId, inPath)) return { effect: 'delete' }
  const isRead =
    method === 'POST' &&
    effects.length > 0 &&
    !mayWrite(inSentence, inId, inPath, step) &&
    !statuses.some((status) => WRITING_STATUSES.includes(status)) &&
    !ISSUED_OR_OPEN.test(`${step} ${id} ${sentence}`)
  return isRead ? { effect: 'read', presumed: true } : { effect: 'write' }
}

/** A GET promises to change nothing, so only a plain verb says otherwise, or a step that is nothing but a verb. */
function effectOfGet(
  inSentence: Verb | undefined,
  inId: Verb | undefined,
  inPath: Verb | undefined,
  step: string,
): Effect {
  if (inSentence?.isPlain) return inSentence.effect
  if (inId?.effect === 'read') return 'read'
  const agree = inPath && (inPath.effect === inId?.effect || inPath.effect === inSentence?.effect)
  const isAction = inPath && (inPath.isPlain || (/^[a-z]+$/i.test(step) && !inId) || (agree && inSentence))
  return isAction ? inPath.effect : inId?.isPlain ? inId.effect : 'read'
}

/** A word such as "drop" or "empty" is no delete where another part plainly says what is done. */
const isOutvoted = (...found: (Verb | undefined)[]): boolean =>
  found.some((verb) => verb?.isPlain) && !found.some((verb) => verb?.isPlain && verb.effect === 'delete')

/** `POST /messages/{id}/read` marks one as read, and `POST /page` may create a page. */
function mayWrite(
  inSentence: Verb | undefined,
  inId: Verb | undefined,
  inPath: Verb | undefined,
  step: string,
): boolean {
  const found = [inSentence, inId, inPath]
  const isPlainRead = found.some((verb) => verb?.isPlain && verb.effect === 'read')
  if (found.some((verb) => verb && verb.effect !== 'read' && (verb.isPlain || verb === inSentence || !isPlainRead)))
    return true
  return !isPlainRead && (!inPath || /read|view|info|detail/i.test(step))
}

const firstSentence = ({ summary, description }: Pick<Operation, 'summary' | 'description'>): string =>
  (summary?.trim() || description?.trim() || '')
    .slice(0, MAX_SENTENCE_LENGTH)
    .replace(/<[^<>]*>|^[A-Z]+ \/\S*/g, ' ')
    .trim()
    .split(/\.\s|[\n。]/, 1)[0] ?? ''

/** The last literal piece, which in an RPC-style API names the action: `/chat.delete`, `/{id}:undelete`, `/#Action=Get`. */
const lastStep = (path: string): string =>
  /[^/.:=#?]*$/.exec(path.replace(/\{[^{}]*\}|\.(json|xml|php|do|action)\b/g, '').replace(/[/.:]+$/, ''))?.[0] ?? ''

/** For a tool that has no method, such as a command. Only its owner can say that it reads. */
export function inferWriteEffect(names: string[], description: string | null): ToolEffect {
  const found = [verbInSentence(firstSentence({ summary: null, description })), ...names.map(verbInName)]
  return { effect: found.some((verb) => verb?.effect === 'delete') && !isOutvoted(...found) ? 'delete' : 'write' }
}

/** Of a tool that runs these others. One that is unknown may write. */
export function combineEffects(tools: (ToolEffect | undefined)[]): ToolEffect {
  const effect = strongestEffect(tools.map((tool) => tool?.effect ?? 'write'))
  return effect === 'read' && tools.some((tool) => tool?.presumed) ? { effect, presumed: true } : { effect }
}

/** The owner's word on a tool, from the rules `readOnly` and `destructive`. */
export function overruleEffect(
  inferred: ToolEffect,
  { readOnly, destructive }: { readOnly?: boolean; destructive?: boolean },
): ToolEffect {
  if (destructive) return { effect: 'delete' }
  if (readOnly) return { effect: 'read' }
  const { effect, presumed } = inferred
  const isDenied = (effect === 'read' && readOnly === false) || (effect === 'delete' && destructive === false)
  return isDenied ? { effect: 'write' } : { effect, ...(presumed && { presumed }) }
}
