// A host waits for the handshake and the list of tools, and loading the SDK would be a third of that wait. So the
// plain forms of these two are answered here, as the SDK answers them.
import { isRecord } from '@x-cli/util'
import type { Message } from '../rpc/message.js'
import { instructions } from '../tools/toolset.js'
import { capabilities, claimedRevision, LEGACY_REVISIONS, type McpService, serverInfo } from './service.js'

const hasPlainId = ({ id }: Message): boolean => typeof id === 'string' || Number.isSafeInteger(id)

/** The revision that a handshake settles on; undefined for any other message. */
export function negotiatedBy(message: Message): string | undefined {
  const { method, params } = message
  if (method !== 'initialize' || !isRecord(params) || claimedRevision(message) !== undefined) return undefined
  return LEGACY_REVISIONS.find((revision) => revision === params.protocolVersion) ?? LEGACY_REVISIONS[0]
}

export function isPlainHandshake(message: Message): boolean {
  if (!hasPlainId(message) || negotiatedBy(message) === undefined) return false
  const { protocolVersion, capabilities: declared, clientInfo } = message.params as Record<string, unknown>
  const texts = isRecord(clientInfo) ? [protocolVersion, clientInfo.name, clientInfo.version] : [undefined]
  return isRecord(declared) && texts.every((text) => typeof text === 'string')
}

export function isPlainListing(message: Message): boolean {
  const { method, params = {} } = message
  return method === 'tools/list' && hasPlainId(message) && isRecord(params) && params.cursor === undefined
}

export const greeting = (service: McpService, protocolVersion: string | undefined): object => ({
  protocolVersion,
  capabilities: capabilities(service),
  serverInfo: serverInfo(service),
  instructions: instructions(service),
})
