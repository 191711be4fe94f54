import { CallError, rpcCodeOf } from '@x-cli/ir'
import { isRecord, messageOf } from '@x-cli/util'
import { parseJson, stringifyJson } from '@x-cli/wire'

export type Id = string | number | bigint | null

/** A request, or without `id` a notification. */
export interface Message {
  jsonrpc: '2.0'
  id?: Id
  method: string
  params?: unknown
}

interface ErrorResponse {
  jsonrpc: '2.0'
  id: Id
  error: { code: number; message: string; data?: unknown }
}

const utf8 = new TextDecoder('utf-8', { fatal: true })

/** Throws PARSE_ERROR. Integers beyond 2^53 keep their digits. */
export function decodeJson(bytes: Uint8Array): unknown {
  try {
    return parseJson(utf8.decode(bytes))
  } catch (error) {
    // The parser's own message quotes the input, which may hold a secret.
    const position = /position \d+/.exec(messageOf(error))
    const fault = error instanceof TypeError ? 'is not UTF-8' : `is not JSON${position ? ` (at ${position[0]})` : ''}`
    throw new CallError('PARSE_ERROR', `The message ${fault}. Send one whole JSON message, on one line, in UTF-8.`)
  }
}

/** Throws INVALID_REQUEST. */
export function asMessage(value: unknown): Message {
  const fault = faultOf(value)
  if (fault) throw new CallError('INVALID_REQUEST', `Not a JSON-RPC request: ${fault}.`)
  return value as Message
}

function faultOf(value: unknown): string | undefined {
  if (Array.isArray(value)) return 'batches are not supported, so send each request by itself'
  if (!isRecord(value)) return 'it must be an object'
  if (value.jsonrpc !== '2.0') return '"jsonrpc" must be "2.0"'
  if (typeof value.method !== 'string') return '"method" must be a string'
  if (value.id !== undefined && !isId(value.id)) return '"id" must be a string or a number'
  return undefined
}

const isId = (id: unknown): id is Id => id === null || ['string', 'number', 'bigint'].includes(typeof id)

/** The id under which to answer whatever was sent, however faulty. */
export const idOf = (value: unknown): Id => (isRecord(value) && isId(value.id) ? value.id : null)

export function errorResponse(id: Id, error: unknown): ErrorResponse {
  const { code, message, data } = error instanceof CallError ? error : new CallError('INTERNAL_ERROR', messageOf(error))
  return { jsonrpc: '2.0', id, error: { code: rpcCodeOf(code), message, ...(data && { data }) } }
}

/** A result that cannot be written, such as one nested too deeply, still gets its request an answer. */
export function encodeMessage(message: object): string {
  try {
    return stringifyJson(message)
  } catch (error) {
    return stringifyJson(errorResponse(idOf(message), error))
  }
}
