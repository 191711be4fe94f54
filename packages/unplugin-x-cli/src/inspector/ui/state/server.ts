// What the page reads from its server.
import { useEffect, useState } from 'preact/hooks'
import type { Revisions } from '../../protocol.js'
import { words } from './language.js'
import { state, update } from './store.js'

const POLL_MS = 600
const MAX_CACHED = 60

export class Unreachable extends Error {
  override message = words.unreachable
}

export const withQuery = (path: string, query: Record<string, string>): string =>
  `${path}?${new URLSearchParams(query)}`

export async function fetchJson<Result>(path: string, init?: RequestInit): Promise<Result> {
  const lost = (): never => {
    throw new Unreachable()
  }
  const response = await fetch(`api/${path}`, init).catch(lost)
  const text = await response.text().catch(lost)
  if (!response.ok) throw new Error(text)
  return JSON.parse(text)
}

export const postJson = <Result>(path: string, body: unknown, signal?: AbortSignal): Promise<Result> =>
  fetchJson(path, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
    signal,
  })

/** For what differs from one role to another. */
export const withRole = (path: string, query: Record<string, string>): string =>
  withQuery(path, state.role === undefined ? query : { ...query, role: state.role })

/** Asks what has changed, for as long as the page is in sight. */
export function followServer(): void {
  let timer: number | undefined
  async function poll(): Promise<void> {
    const revisions = await fetchJson<Revisions>('revisions').catch(() => undefined)
    const isSame = !revisions || JSON.stringify(revisions) === JSON.stringify(state.revisions)
    const isReachable = revisions !== undefined
    if (!isSame || isReachable !== state.isReachable) update({ revisions: revisions ?? state.revisions, isReachable })
    clearTimeout(timer)
    if (!document.hidden) timer = window.setTimeout(poll, POLL_MS)
  }
  document.addEventListener('visibilitychange', poll)
  void poll()
}

/** Neither is set while it loads. */
export interface Resource<Data> {
  data?: Data
  error?: string
}

/** So that going back draws a page at once. */
const cache = new Map<string, unknown>()

/** Loads a path, and again when `follows` changes. It never gives the answer to another path. */
export function useResource<Data>(path: string | undefined, follows: keyof Revisions = 'build'): Resource<Data> {
  const [loaded, setLoaded] = useState<Resource<Data> & { path?: string }>({})
  useEffect(() => {
    if (path === undefined) return
    const controller = new AbortController()
    fetchJson<Data>(path, { signal: controller.signal }).then(
      (data) => {
        cache.delete(path)
        cache.set(path, data)
        if (cache.size > MAX_CACHED) cache.delete(cache.keys().next().value as string)
        setLoaded({ path, data })
      },
      (error: Error) => {
        if (controller.signal.aborted) return
        if (!(error instanceof Unreachable)) cache.delete(path)
        // What is on the screen stays while the server is away.
        setLoaded((known) => {
          const data = known.path === path && error instanceof Unreachable ? known.data : cache.get(path)
          return data ? { path, data: data as Data } : { path, error: error.message }
        })
      },
    )
    return () => controller.abort()
  }, [path, state.revisions?.[follows], state.isReachable])
  if (path === undefined) return {}
  return loaded.path === path ? loaded : { data: cache.get(path) as Data | undefined }
}
