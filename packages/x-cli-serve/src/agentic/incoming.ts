/** A caller's request, whichever server received it. */
export interface Incoming {
  method: string
  /** The path and query, as sent. */
  target: string
  header(name: string): string | undefined
  body: AsyncIterable<Uint8Array> | Iterable<Uint8Array> | null
}

export interface Outgoing {
  status: number
  headers: Record<string, string>
  text: string
}
