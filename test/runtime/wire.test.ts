// For each case: one operation, one call, and the exact request that the backend must see.
import { ERROR_CODES } from '@x-cli/ir'
import { stringifyJson } from '@x-cli/wire'
import { expect, test } from 'vitest'
import { backend } from '../support/backend.js'
import { serveCatalogue } from '../support/catalogue.js'
import { irOf } from '../support/compile.js'
import { fixture, readJson } from '../support/files.js'

// Order matters only among the values of one name.
const byName = (pairs) => [...pairs].sort(([a], [b]) => a.localeCompare(b))

function comparisons({ method, url, headers, text }, result) {
  const [path, query = ''] = url.split('?')
  return {
    method: (want) => expect(method).toBe(want),
    path: (want) => expect(path).toBe(want),
    rawQuery: (want) => expect(query).toBe(want),
    query: (want) => expect(byName(new URLSearchParams(query))).toEqual(byName(want)),
    headers: (want) => expect(headers).toMatchObject(want),
    contentType: (want) => expect(headers['content-type'].slice(0, want.length)).toBe(want),
    json: (want) => expect(JSON.parse(text)).toEqual(want),
    form: (want) => expect(byName(new URLSearchParams(text))).toEqual(byName(want)),
    text: (want) => expect(text).toBe(want),
    noBody: () => expect(text).toBe(''),
    resultBody: (want) => expect(result.body).toEqual(want),
    resultIncludes: (want) => expect(stringifyJson(result)).toContain(want),
  }
}

test.each(readJson(fixture('wire.json')))('$name', async ({ spec, call, reply, expect: wanted }) => {
  const ir = await irOf(spec)
  const api = await backend(() => reply && { ...reply, body: reply.text })
  const catalogue = await serveCatalogue(ir, { baseUrl: api.url })
  const { path_params: path, ...parts } = call
  const answer = catalogue.request(Object.keys(ir.endpoints)[0], { path, ...parts })

  if (wanted.errorCode) {
    expect(await answer.catch(({ code }) => ERROR_CODES[code].rpc)).toBe(wanted.errorCode)
    expect(api.seen).toEqual([])
    return
  }
  const result = await answer
  expect(api.seen).toHaveLength(1)
  const compare = comparisons(api.seen[0], result)
  for (const [key, want] of Object.entries(wanted)) compare[key](want)
})
