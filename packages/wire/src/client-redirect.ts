export type Fetch = (url: string, init: RequestInit) => Promise<Response>

const MAX_REDIRECTS = 20

/**
 * Follows redirects as fetch does, and also gives the first address that the call was sent on to. It differs twice.
 * Another origin gets no API key, where fetch drops only Authorization and Cookie. And a POST ends at a 301, where
 * fetch makes it a GET whose success hides that nothing was written. A browser hides redirects, so there fetch follows them.
 */
export async function fetchGuarding(
  send: Fetch,
  url: string,
  init: RequestInit & { headers: Record<string, string> },
  credentials: object = {},
): Promise<[response: Response, location?: string | undefined]> {
  if ('origin' in globalThis) return [await send(url, init)]
  let first: string | undefined
  for (let count = 0; count <= MAX_REDIRECTS; count++) {
    const response = await send(url, { ...init, redirect: 'manual' })
    const { status } = response
    const location = response.headers.get('location')
    if (location === null || !/^30[12378]$/.test(String(status))) return [response, first]
    const next = new URL(location, url)
    first ??= next.href
    const isPost = init.method === 'POST'
    if (!/^https?:$/.test(next.protocol) || (isPost && status === 301)) return [response, first]
    await response.body?.cancel()
    const becomesGet = status === 303 ? init.method !== 'HEAD' : isPost && status === 302
    const dropped = next.origin === new URL(url).origin ? [] : [...Object.keys(credentials), 'authorization', 'cookie']
    if (becomesGet) dropped.push('content-type')
    const headers = Object.fromEntries(Object.entries(init.headers).filter(([name]) => !dropped.includes(name)))
    init = { ...init, headers, ...(becomesGet && { method: 'GET', body: null }) }
    url = next.href
  }
  throw new TypeError('Too many redirects.')
}
