import { CookieJar } from 'tough-cookie'

const attribute = (tag, name) => new RegExp(`\\b${name}="([^"]*)"`).exec(tag)?.[1].replaceAll('&amp;', '&')

/** Goes where a login sends a person, and submits each page's first form with `fields`. Gives the last page's text. */
export async function visit(address, fields = {}, detour = (url) => url) {
  const jar = new CookieJar()
  let [url, body] = [address, undefined]
  for (let step = 0; step < 20; step++) {
    url = detour(url)
    if (new URL(url).hostname !== '127.0.0.1') throw new Error(`The login left this machine, for ${url}`)
    const init = {
      method: body ? 'POST' : 'GET',
      body,
      redirect: 'manual',
      headers: { cookie: jar.getCookieStringSync(url) },
    }
    const response = await fetch(url, init)
    for (const cookie of response.headers.getSetCookie()) jar.setCookieSync(cookie, url)
    const page = await response.text()
    const [form] = /<form\b[^>]*method="post".*?<\/form>/is.exec(page) ?? []
    const next = response.headers.get('location') ?? (form && attribute(form, 'action'))
    if (!next) return page
    const inputs = (form?.match(/<input\b[^>]*>/g) ?? []).map((tag) => [
      attribute(tag, 'name'),
      attribute(tag, 'value') ?? '',
    ])
    body = response.status === 200 ? new URLSearchParams({ ...Object.fromEntries(inputs), ...fields }) : undefined
    url = new URL(next, url).href
  }
  throw new Error('The login does not end.')
}
