// The work behind a script's URL and URLSearchParams. Both only turn text into text.

import { type Outside, QUERY_METHODS, URL_PARTS } from './messages.js'

export const urlHelpers: Pick<Outside, 'url' | 'query'> = {
  url(request) {
    const [address, base, part, value] = JSON.parse(request)
    try {
      const url = new URL(address, base ?? undefined)
      if (URL_PARTS.includes(part)) Reflect.set(url, part, value)
      return JSON.stringify(Object.fromEntries(URL_PARTS.map((name) => [name, url[name]])))
    } catch {
      return 'null'
    }
  },
  query(text, name, args) {
    const params = new URLSearchParams(text)
    const method = QUERY_METHODS.find((known) => known === name) ?? 'toString'
    const result = Reflect.apply(params[method], params, JSON.parse(args))
    const isList = typeof result === 'object' && result !== null
    return JSON.stringify([result === undefined ? params.toString() : null, isList ? [...result] : result])
  },
}
