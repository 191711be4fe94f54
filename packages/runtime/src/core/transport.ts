import type { WireRequest } from '@x-cli/wire'
import type { PendingRequest } from './pending-request.js'

export interface Outgoing extends WireRequest {
  origin: string
  /** A redirect led here from another origin, so it carries no credential, not even the client certificate. */
  foreign?: boolean
}

export interface Incoming {
  status: number
  /** By lower-case name, without `set-cookie`. */
  headers: Record<string, string>
  cookies: string[]
  /** Decompressed. It fails when the request is stopped. Destroy it to drop the rest. */
  body: AsyncIterable<Uint8Array> & { destroy(): void }
}

/** Sends one request, and resolves when the reply's head has come. */
export type Send = (request: Outgoing, pending: PendingRequest) => Promise<Incoming>

export interface Network {
  send: Send
  close(): Promise<void>
}

export const urlOf = ({ origin, target }: Outgoing): string => origin + target

export const addressOf = (url: URL): Pick<Outgoing, 'origin' | 'target'> => ({
  origin: url.origin,
  target: url.pathname + url.search,
})

export const isWebUrl = (text: string): boolean => /^https?:\/\//i.test(text) && URL.canParse(text)
