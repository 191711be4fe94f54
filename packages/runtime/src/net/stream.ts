import { CallError } from '@x-cli/ir'
import { concatBytes, utf8Bytes } from '@x-cli/util'
import { bodyKind, type OnUnparsed } from '@x-cli/wire'
import { decodeValue } from './body.js'
import { isBadCompression } from './faults.js'

const MAX_EVENTS = 1_000
const MAX_LINES = 100_000
const LINE_FEED = 0x0a
const RECORD_SEPARATOR = 0x1e

interface Splitter {
  maxItems: number
  feed(chunk: Uint8Array): void
  /** The stream ended by itself, so what is left over is whole. */
  finish(): void
}

/** The items of an event stream or of JSON lines. One that does not end is no failure: its beginning is the reply. */
export async function readStream(
  body: AsyncIterable<Uint8Array>,
  type: string,
  maxBytes: number,
  onUnparsed?: OnUnparsed,
): Promise<{ items: unknown[]; truncated?: string }> {
  const items: unknown[] = []
  const splitter = bodyKind(type) === 'events' ? await eventSplitter(items) : lineSplitter(items, type, onUnparsed)
  const cut = (why: string): { items: unknown[]; truncated: string } => {
    const kept = items.slice(0, splitter.maxItems)
    return { items: kept, truncated: `These are the first ${kept.length} items of a stream that ${why}.` }
  }
  let room = maxBytes
  try {
    for await (const chunk of body) {
      splitter.feed(chunk.subarray(0, room))
      room -= chunk.length
      if (items.length > splitter.maxItems) return cut('has more; ask for a later or smaller part')
      if (room < 0) return cut(`is longer than ${maxBytes} bytes; ask for a later or smaller part`)
    }
  } catch (error) {
    if (error instanceof CallError && error.code === 'TIMEOUT') return cut('was still open at the timeout')
    if (error instanceof CallError || isBadCompression(error) || items.length === 0) throw error
    return cut('broke off')
  }
  splitter.finish()
  return { items }
}

async function eventSplitter(items: unknown[]): Promise<Splitter> {
  const { createParser } = await import('eventsource-parser')
  const decoder = new TextDecoder()
  const parser = createParser({
    onEvent({ event, id, data }) {
      const value = /^\s*[[{]/.test(data) ? decodeValue(utf8Bytes(data), 'application/json') : data
      items.push({ ...(event && { event }), ...(id && { id }), data: value })
    },
  })
  return {
    maxItems: MAX_EVENTS,
    feed: (chunk) => parser.feed(decoder.decode(chunk, { stream: true })),
    finish: () => parser.feed('\n\n'),
  }
}

function lineSplitter(items: unknown[], type: string, onUnparsed?: OnUnparsed): Splitter {
  const separator = type.includes('json-seq') ? RECORD_SEPARATOR : LINE_FEED
  const recordType = type.replace(/^[^;]*/, 'application/json')
  let pieces: Uint8Array[] = []
  const finish = (): void => {
    const record = concatBytes(pieces)
    pieces = []
    if (record.some((byte) => byte > 0x20)) items.push(decodeValue(record, recordType, undefined, onUnparsed))
  }
  const feed = (chunk: Uint8Array): void => {
    let start = 0
    for (let end = chunk.indexOf(separator); end >= 0; end = chunk.indexOf(separator, start)) {
      if (end > start) pieces.push(chunk.subarray(start, end))
      if (pieces.length > 0) finish()
      start = end + 1
    }
    pieces.push(chunk.subarray(start))
  }
  return { maxItems: MAX_LINES, feed, finish }
}
