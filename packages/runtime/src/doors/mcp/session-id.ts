// A handshake is given a random id, which its client sends back. Nothing is stored under it, so any replica takes any id.
// It says whose request a cancellation names, and ends in the ways that the client declared it can ask its user.
// A client that alters the id gains nothing, since it could as well have declared otherwise.
import { isRecord, own } from '@x-cli/util'
import type { Message } from '../rpc/message.js'
import type { Capability } from './elicit.js'

export const SESSION_HEADER = 'mcp-session-id'

export function createSessionId({ params }: Message): string {
  const declared = isRecord(params) && isRecord(params.capabilities) && params.capabilities.elicitation
  if (!isRecord(declared)) return crypto.randomUUID()
  const modes = ['form', 'url'].filter((mode) => own(declared, mode) !== undefined)
  return [crypto.randomUUID(), ...(modes.length > 0 ? modes : ['form'])].join('.')
}

export function readCapability(session = ''): Capability | undefined {
  const modes = session.split('.').filter((part) => part === 'form' || part === 'url')
  return modes.length > 0 ? Object.fromEntries(modes.map((mode) => [mode, {}])) : undefined
}
