import { messageOf } from '@x-cli/util'
import { SourceError } from '../problems/problem.js'
import { FETCH_TIMEOUT_MS, MAX_FILE_BYTES } from './limits.js'
import { observeSlow } from './observe.js'
import { decodeText, tooLarge } from './read.js'

/** A URL as messages and output may show it: its user and its query can hold a secret. */
export const publicUrl = (url: string): string => url.replace(/^(\w+:\/\/)[^/]*@/, '$1').replace(/[?#].*/s, '')

/** Fetches a document, by a POST where there is `json` to send. The timeout covers its body. */
export const fetchText = (address: string, timeoutMs = FETCH_TIMEOUT_MS, json?: string): Promise<string> =>
  observeSlow('url', [address, json ?? null], () => requestText(address, timeoutMs, json))

async function requestText(address: string, timeoutMs: number, json: string | undefined): Promise<string> {
  const shown = publicUrl(address)
  const signal = AbortSignal.timeout(timeoutMs)
  try {
    const { download } = await import('./download.js')
    return decodeText(await readBody(await download(new URL(address), signal, json), shown), shown)
  } catch (error) {
    if (error instanceof SourceError) throw error
    const reason = signal.aborted
      ? `no answer within ${timeoutMs / 1000} s`
      : // A refusal by each address of a name has only a code.
        messageOf(error) || String((error as NodeJS.ErrnoException).code)
    throw new SourceError('fetch-failed', `Cannot fetch ${shown}: ${reason.replaceAll(address, shown)}.`)
  }
}

async function readBody(body: AsyncIterable<Uint8Array>, shown: string): Promise<Uint8Array> {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of body) {
    size += chunk.length
    if (size > MAX_FILE_BYTES) throw tooLarge(shown)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}
