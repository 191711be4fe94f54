import { useEffect, useState } from 'preact/hooks'

export async function fetchJson<Result>(path: string, init?: RequestInit): Promise<Result> {
  const response = await fetch(`api/${path}`, init)
  if (!response.ok) throw new Error(await response.text())
  return response.json()
}

export const withQuery = (path: string, query: Record<string, string>): string =>
  `${path}?${new URLSearchParams(query)}`

/** Loads a path, and again at each revision. The previous answer stays until the next arrives, so nothing flickers. */
export function useApi<Result>(path: string | undefined, revision: number): { data?: Result; error?: string } {
  const [state, setState] = useState<{ data?: Result; error?: string }>({})
  useEffect(() => {
    if (path === undefined) return setState({})
    const controller = new AbortController()
    fetchJson<Result>(path, { signal: controller.signal }).then(
      (data) => setState({ data }),
      (error: Error) => controller.signal.aborted || setState({ error: error.message }),
    )
    return () => controller.abort()
  }, [path, revision])
  return state
}

/** Counts the builds that the server announces. */
export function useRevision(): { revision: number; connected: boolean } {
  const [state, setState] = useState({ revision: 0, connected: true })
  useEffect(() => {
    const events = new EventSource('api/events')
    events.onmessage = () => setState(({ revision }) => ({ revision: revision + 1, connected: true }))
    events.onerror = () => setState((known) => ({ ...known, connected: false }))
    return () => events.close()
  }, [])
  return state
}
