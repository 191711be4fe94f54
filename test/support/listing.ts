import { expect } from 'vitest'
import { serveCatalogue } from './catalogue.js'
import { importClientOf } from './client.js'
import { documentWith, irOf } from './compile.js'
import { integer, operation, query } from './relates.js'

export const numbers = (...names) => ({ parameters: names.map((name) => query(name, integer)) })
export const json = (body, headers = {}, status = 200) => Response.json(body, { headers, status })
export const part = (rows, from, size) => rows.slice(from, from + size)

/** With `isClient`, `all` goes through a generated client, and not through the runtime. */
export const door = { isClient: false }

async function allByClient(ir, fetch, args) {
  const { createClient } = await importClientOf(ir)
  const meta = { calls: 0 }
  const send = (url, init) => {
    meta.calls++
    return fetch(new Request(url, init))
  }
  return createClient({ baseUrl: 'http://127.0.0.1:9', fetch: send })
    .list.all(args)
    .then(
      (data) => ({ data, error: null, meta }),
      // A client's error has the backend's words in its data.
      (error) => ({ data: null, error: { ...error, message: `${error.message} ${JSON.stringify(error.data)}` }, meta }),
    )
}

/** One listing, named `list`, on a backend that answers `answer(query and body as one object)`. */
export async function listing(
  { path = '/things', method = 'get', reply: schema = undefined, others = {}, ...declared },
  answer,
  options = {},
  build = {},
  files = {},
) {
  const ir = await irOf(
    documentWith({ [path]: { [method]: operation(schema, { operationId: 'list', ...declared }) }, ...others }),
    build,
    files,
  )
  const seen: object[] = []
  const fetch = async (request) => {
    const given = {
      ...Object.fromEntries(new URL(request.url).searchParams),
      ...(request.body && (await request.json())),
    }
    seen.push(given)
    const reply = await answer(given, request)
    return reply instanceof Response ? reply : json(reply)
  }
  const catalogue = await serveCatalogue(ir, { baseUrl: 'http://127.0.0.1:9', fetch, retries: 0, ...options })
  const all = async (args = {}) =>
    door.isClient ? allByClient(ir, fetch, args) : (await catalogue.all('list', args)).envelope
  async function follow(first = {}, rowsIn = (data) => data) {
    const rows: unknown[] = []
    for (let args: object | undefined = first; args; ) {
      const { data, error, relates } = (await catalogue.call('list', args)).envelope
      expect([error, seen.length < 200]).toEqual([null, true])
      rows.push(...(rowsIn(data) ?? []))
      args = relates.find(({ desc }) => desc.startsWith('Next page'))?.args
    }
    return rows
  }
  return { all, follow, seen, catalogue }
}
