// The two ways in which an MCP server asks the client's user.
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type ElicitRequest,
  type InputRequiredResult,
  inputRequired,
  isSpecType,
  METHOD_NOT_FOUND,
  type Server,
  type ServerContext,
} from '@modelcontextprotocol/server'
import { ifPossible, isRecord, own, sha256Hex } from '@x-cli/util'
import { createOpenQuestion, type Elicit, type Elicitation, type ElicitationAnswer } from '../../core/elicitation.js'

export type McpRequest = ServerContext['mcpReq']

/** Asks on behalf of one call. */
export interface Asker {
  elicit: Elicit
  /** Replaces the request's own signal. */
  signal?: AbortSignal
  /** The client answers by making the whole call again. */
  isRepeating?: true
  /** Once set, it replaces the call's result. */
  inputRequired?: InputRequiredResult
}

/** Undefined for a client that cannot ask. */
export type Asking = (request: McpRequest, server: Server) => Asker | undefined

export type Capability = NonNullable<ClientCapabilities['elicitation']>

export const PATIENCE_MS = 600_000

/** A capability that names no mode means forms. */
const canAsk = ({ form, url }: Capability, { mode }: Elicitation): boolean =>
  mode === 'url' ? url !== undefined : form !== undefined || url === undefined

const requestFor = ({ key: _, ...params }: Elicitation, more?: object): ElicitRequest =>
  ({ method: 'elicitation/create', params: { ...params, ...more } }) as ElicitRequest

/** Sends a request to the client, and resolves to its response, if one comes. */
type Exchange = (request: ElicitRequest, signal: AbortSignal) => Promise<unknown>

/** Up to 2025-11-25: the call waits while a request goes to the client. Cancelling the call withdraws it. */
export const askThrough =
  (capability: Capability, exchange: Exchange): Asking =>
  ({ signal }) => ({
    async elicit(question) {
      if (!canAsk(capability, question)) return undefined
      const request = requestFor(question, question.mode === 'url' ? { elicitationId: crypto.randomUUID() } : {})
      const { result, error } = Object(await exchange(request, signal))
      if (isSpecType.ElicitResult(result)) return result as ElicitationAnswer
      // Some clients declare the capability, and then know no such method. Any other failure is no answer.
      return error?.code === METHOD_NOT_FOUND ? undefined : { action: 'cancel' }
    },
  })

/** The same on a lasting connection, whose server saw the handshake. */
export const askAndWait: Asking = (request, server) => {
  const capability = server.getClientCapabilities()?.elicitation
  const exchange: Exchange = (question, signal) =>
    server.request(question, { signal, timeout: PATIENCE_MS }).then(
      (result) => ({ result }),
      (error) => ({ error }),
    )
  return capability && askThrough(capability, exchange)(request, server)
}

/**
 * From 2026-07-28: the call ends with the question, and the client repeats it with the answer. Earlier answers travel
 * in `requestState`, unsigned, since the client could as well give them again.
 */
export const askByRepeating: Asking = (request) => {
  const declared = own<unknown>(request.envelope, CLIENT_CAPABILITIES_META_KEY) as ClientCapabilities | undefined
  const capability = declared?.elicitation
  if (!capability) return undefined
  const answers = { ...earlierAnswers(request.requestState()), ...request.inputResponses }
  const interruption = new AbortController()
  async function recall(key: string): Promise<ElicitationAnswer | undefined> {
    const answer = answers[await sha256Hex(key)]
    return isSpecType.ElicitResult(answer) ? (answer as ElicitationAnswer) : undefined
  }
  const elicit: Elicit = async (question) => {
    if (!canAsk(capability, question)) return undefined
    // An answer counts only for the very question that it was given to.
    const key = question.key ?? JSON.stringify(question)
    const answer = await recall(key)
    if (answer) return answer
    const inputRequests = { [await sha256Hex(key)]: requestFor(question) }
    asker.inputRequired ??= inputRequired({ inputRequests, requestState: JSON.stringify(answers) })
    // What catches the error must not go on to change things, since all of it will run again.
    interruption.abort()
    throw createOpenQuestion()
  }
  const asker: Asker = {
    isRepeating: true,
    signal: AbortSignal.any([request.signal, interruption.signal]),
    elicit: Object.assign(elicit, { recall }),
  }
  return asker
}

function earlierAnswers(state: unknown): Record<string, unknown> {
  const answers: unknown = ifPossible(() => JSON.parse(String(state)))
  return isRecord(answers) ? answers : {}
}
