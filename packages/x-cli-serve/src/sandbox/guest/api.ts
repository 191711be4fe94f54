import type { Observation, ScriptRequest } from '@x-cli/runtime'
import { cached } from '@x-cli/util'
import { markCopy } from './places.js'

/** Tells the runtime at once, so that no `catch` can hide it. The line is the current one, unless it is given. */
export type Report = (observation: Observation) => void

/** `site` was made where the script called, and is what is thrown. */
export type Ask = (request: ScriptRequest, site: Error) => Promise<unknown>

/** `api`, `search`, `describe` and `undo`. Any name gives a function: the runtime says whether there is such a tool. */
export function createApi(ask: Ask, apis: string[]): Record<string, unknown> & { api: object } {
  let walks = 0

  async function* pages(name: string, args: unknown, site: Error, isEager: boolean): AsyncGenerator<unknown[]> {
    const walk = walks++
    for (;;) {
      const items = await ask({ kind: 'page', walk, isEager, name, args }, site)
      if (items === null) return
      yield items as unknown[]
    }
  }

  async function* each(name: string, args: unknown, site: Error): AsyncGenerator<unknown> {
    for await (const items of pages(name, args, site, false)) yield* items
  }

  async function all(name: string, args: unknown, site: Error): Promise<unknown[]> {
    const lists: unknown[][] = []
    for await (const items of pages(name, args, site, true)) lists.push(items)
    return markCopy(lists.flat(), lists[0])
  }

  const call = (name: string, args: unknown, site: Error): Promise<unknown> => ask({ kind: 'call', name, args }, site)

  const reply = (name: string, args: unknown, site: Error): Promise<unknown> => ask({ kind: 'reply', name, args }, site)

  const merge = (name: string, args: unknown, site: Error): Promise<unknown> => ask({ kind: 'merge', name, args }, site)

  const findTool = cached((name: string): object => {
    const bound = (run: (name: string, args: unknown, site: Error) => unknown) => (args: unknown, more: unknown) => {
      // A second object would be lost unseen. `map` passes a number there.
      if (typeof more === 'object' && more !== null)
        throw new TypeError(`${name} takes one object, with the request body in its "body".`)
      return run(name, args, new Error())
    }
    return Object.assign(bound(call), { all: bound(all), each: bound(each), reply: bound(reply), merge: bound(merge) })
  })

  const helpers = {
    search: (query: unknown, limit?: unknown) =>
      ask({ kind: 'search', query: Object(query).query ?? query, limit }, new Error()),
    describe: (name: string, type?: unknown) =>
      ask({ kind: 'describe', name: Object(name).id ?? name, type }, new Error()),
  }

  const namespace = (prefix: string): object =>
    new Proxy(
      {},
      {
        get(_, key) {
          if (typeof key !== 'string' || key === 'then' || key === 'toJSON') return undefined
          if (prefix) return findTool(prefix + key)
          if (apis.includes(key)) return namespace(`${key}.`)
          return key === 'search' || key === 'describe' ? helpers[key] : findTool(key)
        },
      },
    )
  return { api: namespace(''), ...helpers, undo: (run: unknown) => ask({ kind: 'undo', run }, new Error()) }
}
