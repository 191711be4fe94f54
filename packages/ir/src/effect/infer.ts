// What a tool does to data, as far as its document says. When in doubt, it writes.

import { wordsOf } from '../discovery/words.js'
import type { Effect, Endpoint, ToolEffect } from '../model.js'
import { issuesCredential } from './credentials.js'
import { strongestEffect, type Verb, verbInName, verbInSentence } from './verbs.js'

type Operation = Pick<Endpoint, 'method' | 'path' | 'operation_id' | 'summary' | 'description'>

const SAFE_METHODS = new Set(['HEAD', 'OPTIONS', 'TRACE', 'QUERY'])
/** RFC 9110: something was created, or work was started. */
const WRITING_STATUSES = [201, 202]
/** To get one of these is to have it made or sent, and a statement in a query language may do anything. */
const ISSUED_OR_OPEN =
  /token|ticket\b.*auth|captcha|\botp\b|nonce|session|signed|upload|verification.?code|graphql|sparql|sql|验证码|令牌/i
/** A GET that does one of these computes its answer, and keeps nothing. */
const COMPUTES = /^\W*(check|download|export|generate|render|validate|convert|compute)/i
/**
 * After a collection, these name the action: `/flows/filter`, `/user/listAll`, and `/ListRooms` alone. Without one, `POST /api/filter` may
 * create a filter. `/messages/{id}/read` marks a message as read.
 */
const READING_PATHS = [
  /(?<!^|\/api|\/v\d+)[/.:](list|query|filter|page|paginate|count|browse|preview)([A-Z]\w*|[-_](all|by|page)\b[\w-]*)?\/?$/,
  /[/.:=]((List|Query|Count)[A-Z]\w*|[Ss]earch(?!es)[^/]*)\/?$/,
]
const MAX_SENTENCE_LENGTH = 200
/** Later words describe what a GET returns: "Get the channels to which a user can add or remove a video". */
const GET_REACH = 3

/** `statuses` are those of its responses, and `collections` those of its API. */
export function inferEffect(operation: Operation, statuses: number[], collections: ReadonlySet<string>): ToolEffect {
  const { method, path, operation_id } = operation
  if (method === 'DELETE') return { effect: 'delete' }
  const [sentence, step] = [firstSentence(operation), lastStep(path)]
  // Generators end an id with the method, as in `deleteUsingGET`, or begin it so, as in `post_users_delete`.
  const id = (operation_id ?? '').replace(/(using|[_ .-])(get|post|put|patch)(_?\d+)?$|^(post|put|patch)/gi, '')
  if (method === 'GET') {
    const effect = effectOfGet(sentence, id, step)
    const isIssued = effect === 'read' && issuesCredential(sentence, id, step, /\}\/?$/.test(path))
    return { effect: isIssued ? 'write' : effect }
  }
  if (SAFE_METHODS.has(method)) return { effect: 'read' }

  const [inSentence, inId, inStep] = [verbInSentence(sentence), verbInName(id), verbInName(step)]
  const found = [inSentence, inId, inStep].flatMap((verb) => verb ?? [])
  if (saysDelete(found)) return { effect: 'delete' }
  const isRead =
    method === 'POST' &&
    found.every(({ effect }) => effect === 'read') &&
    (inSentence?.isPlain || namesRead(path, collections) || [id, step].some(beginsWithRead)) &&
    !statuses.some((status) => WRITING_STATUSES.includes(status)) &&
    !ISSUED_OR_OPEN.test(`${step} ${id} ${sentence}`)
  return isRead ? { effect: 'read', presumed: true } : { effect: 'write' }
}

/** Beside `/site/page/{id}`, the last step of `/site/page` is a collection, and a POST adds to it. */
const namesRead = (path: string, collections: ReadonlySet<string>): boolean =>
  READING_PATHS.some((pattern) => pattern.test(path)) && !collections.has(path.replace(/\/$/, ''))

/** Each beginning of these paths that a placeholder follows. */
export const findCollections = (paths: string[]): Set<string> =>
  new Set(paths.flatMap((path) => Array.from(path.matchAll(/\/\{/g), ({ index }) => path.slice(0, index))))

/** `getUser` and `UserController.find` do, and `configDefaultGetServlet` does not. */
function beginsWithRead(name: string): boolean {
  const words = wordsOf(name.slice(name.lastIndexOf('.') + 1))
  return [words[0], words.at(-1)].some((word = '') => verbInName(word)?.isPlain)
}

/** A GET promises to change nothing, so only a plain verb says otherwise, or a step that is nothing but a verb. */
function effectOfGet(sentence: string, id: string, step: string): Effect {
  const [inSentence, inId, inStep] = [verbInSentence(sentence, GET_REACH), verbInName(id), verbInName(step)]
  if (COMPUTES.test(sentence) || /^\W*(get|list|return)s?\b/i.test(sentence) || inSentence?.effect === 'read')
    return 'read'
  // An id such as `getUserDelete` only spells the route, so a plain verb in the path outweighs it.
  const isAction = inStep?.isPlain || (wordsOf(step).length === 1 && !COMPUTES.test(step) && inId?.effect !== 'read')
  if (inStep && isAction) return inStep.effect
  return (inId?.effect === 'read' ? inId : [inSentence, inId].find((verb) => verb?.isPlain))?.effect ?? 'read'
}

/** A word such as "drop" or "empty" is no delete where another part plainly says what is done. */
function saysDelete(found: Verb[]): boolean {
  const plain = found.filter(({ isPlain }) => isPlain)
  return (plain.length > 0 ? plain : found).some(({ effect }) => effect === 'delete')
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
  return { effect: saysDelete(found.flatMap((verb) => verb ?? [])) ? 'delete' : 'write' }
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
