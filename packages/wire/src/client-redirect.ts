export type Fetch = (url: string, init: RequestInit) => Promise<Response>

const MAX_REDIRECTS = 20

/**
 * On a redirect to another origin, fetch drops only Authorization and Cookie. This also drops the headers that hold
 * API keys. A browser hides redirects from scripts, so there it is left to follow them.
 * With `isWatched`, it also gives the first address that the call was sent on to.
 */
export async function fetchGuarding(
  send: Fetch,
  url: string,
  init: RequestInit,
  credentials: object = {},
  isWatched = false,
): Promise<[response: Response, location: string | undefined]> {
  const secrets = Object.keys(credentials)
  if ((!isWatched && secrets.every((name) => name === 'authorization')) || 'origin' in globalThis) {
    const response = await send(url, init)
    return [response, isWatched && response.redirected ? response.url : undefined]
  }
  let first: string | undefined
  let [current, request] = [url, init]
  for (let count = 0; count <= MAX_REDIRECTS; count++) {
    const response = await send(current, { ...request, redirect: 'manual' })
    const location = response.headers.get('location')
    if (location === null || ![301, 302, 303, 307, 308].includes(response.status)) {
      if (count > 0) Object.defineProperty(response, 'redirected', { value: true, configurable: true })
      return [response, first]
    }
    const next = new URL(location, current)
    if (isWatched) first ??= next.href
    if (!/^https?:$/.test(next.protocol)) return [response, first]
    await response.body?.cancel()
    const dropped = next.origin === new URL(current).origin ? [] : [...secrets, 'authorization', 'cookie']
    request = redirected(request, response.status, dropped)
    current = next.href
  }
  throw new TypeError('Too many redirects.')
}

function redirected(request: RequestInit, status: number, dropped: string[]): RequestInit {
  const becomesGet = status === 303 ? request.method !== 'HEAD' : status < 303 && request.method === 'POST'
  const headers = new Headers(request.headers)
  for (const name of becomesGet ? [...dropped, 'content-type'] : dropped) headers.delete(name)
  return becomesGet ? { ...request, headers, method: 'GET', body: null } : { ...request, headers }
}
