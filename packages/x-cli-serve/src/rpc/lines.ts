import { addAbortSignal, type Readable, type Writable } from 'node:stream'
import { CallError } from '@x-cli/ir'
import { decodeJson, encodeMessage, errorResponse } from '@x-cli/runtime/rpc'

export const MAX_LINE_BYTES = 16 * 1024 * 1024
const NEWLINE = 0x0a
const BLANKS = new Set([0x20, 0x09, 0x0d])

/** Stands for a line past the limit, which is skipped and never held. */
const TOO_LONG = Symbol('too long')
export type Line = Uint8Array | typeof TOO_LONG

/** A peer that sends and takes one JSON message a line. */
export interface LinePeer {
  lines: AsyncIterable<Line>
  /** Resolves once the peer can take more. */
  send(message: object): Promise<void>
  /** Aborted when nobody is left to answer. The mere end of the input is not that. */
  gone: AbortSignal
}

/** Sends what `answer` makes of a line's JSON value, or says why it has none. */
export async function answerLine(
  peer: LinePeer,
  line: Line,
  answer: (value: unknown) => Promise<object | undefined>,
): Promise<void> {
  let response: object | undefined
  try {
    response = await answer(decodeLine(line))
  } catch (error) {
    response = errorResponse(null, error)
  }
  if (response) await peer.send(response)
}

function decodeLine(line: Line): unknown {
  if (line !== TOO_LONG) return decodeJson(line)
  const advice = 'Pass a large file as {"$file": path}.'
  throw new CallError('INVALID_REQUEST', `The line is longer than the limit of ${MAX_LINE_BYTES} bytes. ${advice}`)
}

export function openStdio(stop: AbortSignal): LinePeer {
  if (process.stdin.isTTY) console.error('Reading one JSON-RPC message a line. Ctrl+C ends; --help tells more.')
  return linePeer(process.stdin, process.stdout, stop)
}

export function linePeer(input: Readable, output: Writable, stop?: AbortSignal): LinePeer {
  const gone = new AbortController()
  const leave = (): void => gone.abort()
  stop?.addEventListener('abort', leave)
  output.on('error', leave)
  addAbortSignal(gone.signal, input).on('error', leave)
  return {
    lines: splitLines(input, gone.signal),
    gone: gone.signal,
    send: (message) =>
      new Promise((resolve) => {
        if (gone.signal.aborted || output.write(`${encodeMessage(message)}\n`, () => resolve())) resolve()
      }),
  }
}

async function* splitLines(input: Readable, gone: AbortSignal): AsyncGenerator<Line> {
  let parts: Buffer[] = []
  let length = 0
  function* split(chunk: Buffer): Generator<Line> {
    for (let start = 0; start < chunk.length; ) {
      const newline = chunk.indexOf(NEWLINE, start)
      const part = chunk.subarray(start, newline === -1 ? chunk.length : newline)
      const wasTooLong = length > MAX_LINE_BYTES
      length += part.length
      if (length <= MAX_LINE_BYTES) parts.push(part)
      else parts = []
      // A line is refused once, and before it ends.
      if (length > MAX_LINE_BYTES && !wasTooLong) yield TOO_LONG
      if (newline === -1) return
      const line = Buffer.concat(parts)
      parts = []
      length = 0
      if (!line.every((byte) => BLANKS.has(byte))) yield line
      start = newline + 1
    }
  }
  try {
    for await (const chunk of input) for (const line of split(chunk)) if (!gone.aborted) yield line
    yield* split(Buffer.of(NEWLINE))
  } catch (error) {
    if (!gone.aborted) throw error
  }
}
