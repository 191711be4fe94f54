// What a call points at: the record that it is about, and the argument that its error blames.
import { BODY_ARG, type Envelope, findRole, type Ir, kindTraits } from '@x-cli/ir'
import { findAddress, type ObservedCall, readRepliedId } from '@x-cli/runtime'
import { isRecord } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'

/** The values in the path, and the id that an argument or a create's reply holds. */
export function listRecordIds(ir: Ir, { tool, arguments: args, status = 0 }: ObservedCall, reply: Envelope): unknown[] {
  const endpoint = kindTraits(tool).request
  if (!endpoint) return []
  const role = findRole(ir, endpoint)
  const address = role && findAddress(role, args)
  const isCreated = address?.role.action === 'create' && !reply.error
  const id = isCreated
    ? readRepliedId(ir, address, { status, headers: {}, body: reply.data, arguments: args })
    : address?.id
  const inPath = endpoint.params.filter(({ location }) => location === 'path').map(({ arg }) => args[arg])
  return [...new Set([...inPath, id].filter((value) => value != null).map(String))]
}

/** The members of RFC 9457 and of its likes, which an argument may be named after too. */
const REPORT_KEY = /"(type|title|status|detail|code|message|name)":(?![[{])/g

/** The argument that the refusal names first, be it ours or the backend's. A field of the body counts as the body. */
export function findBlamedArgument(
  { tool, arguments: args, status }: ObservedCall,
  reply: Envelope,
): string | undefined {
  const text = status
    ? stringifyJson(reply.data ?? null).replace(REPORT_KEY, '')
    : (reply.error?.message ?? '').replace(/^Invalid arguments for \S+ /, '')
  const names = [...Object.keys(tool.input.properties), ...Object.keys(args)]
  const body = args[BODY_ARG]
  const inBody = isRecord(body) ? Object.keys(body) : []
  for (const [word] of text.matchAll(/[\p{L}\p{N}_$.[\]-]+/gu)) {
    const name = names.find((one) => word === one || word.startsWith(`${one}.`) || word.startsWith(`${one}[`))
    const parts = word.split(/[.[\]]/)
    const blamed = name ?? names.find((one) => parts.includes(one))
    if (blamed) return blamed
    if (inBody.some((key) => parts.includes(key))) break
  }
  return body === undefined ? undefined : BODY_ARG
}
