import { messageOf } from '@x-cli/util'
import { SourceError } from '../problems/problem.js'
import { FETCH_TIMEOUT_MS, MAX_FILE_BYTES } from './limits.js'
import { decodeText, tooLarge } from './read.js'

/** A URL as messages and output may show it: its user and its query can hold a secret. */
export const publicUrl = (url: string): string => url.replace(/^(\w+:\/\/)[^/]*@/, '$1').replace(/[?#].*/s, '')

/** Fetches a document. The timeout covers its body. */
export async function fetchText(address: string, timeoutMs = FETCH_TIMEOUT_MS): Promise<string> {
  const shown = publicUrl(address)
  const signal = AbortSignal.timeout(timeoutMs)
  const read = async (fetcher: typeof fetch): Promise<string> => {
    const response = await request(fetcher, new URL(address), signal)
    if (response.ok) return decodeText(await readBody(response, shown), shown)
    await response.body?.cancel()
    throw new Error(`it answered with status ${response.status}`)
  }
  try {
    const hasProxy = Object.entries(process.env).some(([name, value]) => value && /^https?_proxy$/i.test(name))
    return await (hasProxy ? (await import('./proxied-fetch.js')).withProxiedFetch(read) : read(fetch))
  } catch (error) {
    if (error instanceof SourceError) throw error
    const reason = signal.aborted
      ? `no answer within ${timeoutMs / 1000} s`
      : messageOf((error as Error).cause ?? error)
    throw new SourceError('fetch-failed', `Cannot fetch ${shown}: ${reason.replaceAll(address, shown)}.`)
  }
}

function request(fetcher: typeof fetch, url: URL, signal: AbortSignal): Promise<Response> {
  const headers = new Headers({ accept: 'application/json, application/yaml;q=0.9, */*;q=0.8' })
  if (url.username || url.password) {
    const credentials = decodeURIComponent(`${url.username}:${url.password}`)
    headers.set('authorization', `Basic ${Buffer.from(credentials).toString('base64')}`)
  }
  return fetcher(url.origin + url.pathname + url.search, { headers: [...headers], signal })
}

async function readBody(response: Response, shown: string): Promise<Uint8Array> {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length
    if (size > MAX_FILE_BYTES) throw tooLarge(shown)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}
