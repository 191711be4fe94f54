// URL and URLSearchParams. The engine's own need a newer WebAssembly than Node 20 has, so the thread's do the work.

import { type Outside, QUERY_METHODS, URL_PARTS } from '../messages.js'

type Pair = [string, string]

export function createUrlClasses(outside: Pick<Outside, 'url' | 'query'>): Record<string, unknown> {
  /** How each one reads and writes its text, which may be a URL's. */
  const stores = new WeakMap<object, { text: string }>()
  function apply(params: object, method: string, args: unknown[] = []): unknown {
    const store = stores.get(params) as { text: string }
    const [text, result] = JSON.parse(outside.query(store.text, method, JSON.stringify(args.map(String))))
    if (text !== null) store.text = text
    return result ?? (method === 'get' ? null : undefined)
  }

  class URLSearchParams {
    constructor(init: string | Iterable<Pair> | Record<string, string> = '') {
      stores.set(this, { text: typeof init === 'string' ? init : '' })
      if (typeof init === 'string') return
      for (const pair of Symbol.iterator in init ? init : Object.entries(init)) apply(this, 'append', pair)
    }
    get size(): number {
      return [...this].length
    }
    forEach(visit: (value: string, name: string) => void): void {
      for (const [name, value] of this) visit(value, name)
    }
    [Symbol.iterator](): Iterator<Pair> {
      return (apply(this, 'entries') as Pair[]).values()
    }
  }
  for (const method of QUERY_METHODS) {
    const isLazy = /^(entries|keys|values)$/.test(method)
    function value(this: object, ...args: unknown[]): unknown {
      const result = apply(this, method, args)
      return isLazy ? (result as unknown[]).values() : result
    }
    Object.defineProperty(URLSearchParams.prototype, method, { value })
  }

  const partsOf = (...given: unknown[]): Record<string, string> | null =>
    JSON.parse(outside.url(JSON.stringify(given.map((each) => (each === undefined ? null : String(each))))))
  const parts = new WeakMap<object, Record<string, string> | null>()

  class URL {
    declare href: string
    declare search: string
    readonly searchParams = new URLSearchParams()
    constructor(address: unknown, base?: unknown) {
      if (!parts.set(this, partsOf(address, base)).get(this)) throw new TypeError(`Invalid URL: ${address}`)
      const set = (search: string) => Object.assign(this, { search })
      const text = { __proto__: null, get: () => this.search, set }
      stores.set(this.searchParams, Object.defineProperty({ text: '' }, 'text', text))
    }
    static canParse = (address: unknown, base?: unknown): boolean => partsOf(address, base) !== null
    toString(): string {
      return this.href
    }
    toJSON(): string {
      return this.href
    }
  }
  for (const part of URL_PARTS) {
    Object.defineProperty(URL.prototype, part, {
      get(this: URL) {
        return parts.get(this)?.[part]
      },
      set(this: URL, value: unknown) {
        parts.set(this, partsOf(this.href, undefined, part, value) ?? parts.get(this) ?? null)
      },
    })
  }
  return { URL, URLSearchParams }
}
