// What is served, and what the transports must know of a message before the SDK reads it.

import { isRecord } from '@x-cli/util'
import type { ServedSkill } from '../../core/catalogue.js'
import type { Message } from '../rpc/message.js'
import type { Toolset } from '../tools/toolset.js'

export interface McpService extends Toolset {
  skill: ServedSkill
  /** The skill never changes, so no client need hold a stream open to hear of it. */
  isStatic?: boolean
  /** Reads the pages in a skill's folder, where there is a file system. */
  folderPages?: (dir: string, maxFiles: number) => Promise<Map<string, string> | undefined>
}

export const FIRST_MODERN_REVISION = '2026-07-28'
/** Those that begin with a handshake, newest first. */
export const LEGACY_REVISIONS = ['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05', '2024-10-07']

/** From revision 2026-07-28 on, each message names its revision. */
export function claimedRevision({ params }: Message): unknown {
  return isRecord(params) && isRecord(params._meta)
    ? params._meta['io.modelcontextprotocol/protocolVersion']
    : undefined
}

/** The revision that a handshake settles on; undefined for any other message. */
export function negotiatedBy(message: Message): string | undefined {
  const { method, params } = message
  if (method !== 'initialize' || !isRecord(params) || claimedRevision(message) !== undefined) return undefined
  return LEGACY_REVISIONS.find((revision) => revision === params.protocolVersion) ?? LEGACY_REVISIONS[0]
}

export const isResponse = (value: unknown): boolean =>
  isRecord(value) && value.method === undefined && ('result' in value || 'error' in value)

/** The id of the request that a message cancels. */
export const cancelledId = ({ method, params }: Message): unknown =>
  method === 'notifications/cancelled' && isRecord(params) ? params.requestId : undefined
