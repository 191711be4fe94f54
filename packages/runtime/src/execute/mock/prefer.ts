import { type Endpoint, responseFor } from '@x-cli/ir'
import { percentDecode } from '@x-cli/util'
import { type Answer, plainRefusal, type Replies, usualResponse } from './replies.js'

/** What a caller asks for with `Prefer: code=404, example=missing`. */
function preferenceOf(request: Request): { code?: string; example?: string } {
  const pairs = (request.headers.get('prefer') ?? '').matchAll(
    /(?:^|[,;\s])(code|example)\s*=\s*(?:"([^"]*)"|([^\s,;]+))/gi,
  )
  return Object.fromEntries([...pairs].map(([, key = '', quoted, plain]) => [key.toLowerCase(), quoted ?? plain]))
}

/** The usual reply, or the one that `Prefer` picks. A picked failure or example is final: nothing is checked or changed. */
export function chosenAnswer(replies: Replies, endpoint: Endpoint, request: Request): Answer & { isFinal?: boolean } {
  const { responses } = endpoint
  const refuse = (reason: string): Answer & { isFinal: true } => ({ ...plainRefusal(400, reason), isFinal: true })
  const { code, example } = preferenceOf(request)
  const status = code !== undefined && /^[2-5]\d\d$/.test(code) ? Number(code) : undefined
  const picked = status ? responseFor(endpoint, status) : undefined
  if (
    code !== undefined &&
    (!status || !picked || (status < 300 && !picked.range && picked.status !== status && picked.status !== 0))
  ) {
    const declared = responses.map((each) => (each.range ? `${each.status / 100}XX` : each.status || 'default'))
    return refuse(`Prefer asks for ${code}, and the operation declares only: ${declared.join(', ')}.`)
  }
  const usual = status ? { status, declared: picked } : usualResponse(endpoint)
  if (example === undefined)
    return { ...usual, body: usual.declared && replies.bodyOf(usual.declared), isFinal: !!status && status >= 300 }
  const offered = (picked ? [picked] : responses).flatMap((declared) =>
    (declared.examples ?? []).map((each) => ({ ...each, declared })),
  )
  const found = offered.find(({ name }) => name === percentDecode(example))
  const names = offered.flatMap(({ name }) => name ?? []).join(', ') || 'none'
  if (!found) return refuse(`Prefer asks for the example ${example}, and there are: ${names}.`)
  const { declared, value } = found
  return {
    status: status ?? (declared.status || (declared === usual.declared ? 200 : 500)),
    declared,
    body: replies.exampleOf(declared, value),
    isFinal: true,
  }
}
