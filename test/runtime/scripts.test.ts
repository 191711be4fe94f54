import { describe, expect, test } from 'vitest'
import { serveCatalogue } from '../support/catalogue.js'
import { documentWith, irOf } from '../support/compile.js'
import { inPath, integer, object, operation, query, text } from '../support/relates.js'

const id = inPath('id', integer)
const document = documentWith({
  '/tasks': {
    get: operation(undefined, {
      operationId: 'listTasks',
      summary: 'List tasks',
      parameters: [query('offset', integer), query('state')],
    }),
    post: operation(undefined, { operationId: 'addTask', body: object({}) }),
  },
  '/tasks/{id}': {
    get: operation(undefined, { operationId: 'getTask', parameters: [id] }),
    patch: operation(undefined, { operationId: 'editTask', parameters: [id], body: object({ state: text }) }),
  },
})

async function serve(options = {}, build = {}, files = {}) {
  const tasks = Array.from({ length: 7 }, (_, at) => ({ id: at + 1, state: 'open' }))
  const backend = { seen: [] as string[], inFlight: 0, mostInFlight: 0, tasks, slowPath: '' }
  async function fetch(request) {
    const { pathname, searchParams } = new URL(request.url)
    const body = await request.text()
    backend.seen.push(`${request.method} ${pathname} ${body}`.trim())
    backend.mostInFlight = Math.max(backend.mostInFlight, ++backend.inFlight)
    await new Promise((resolve) => setTimeout(resolve, pathname === backend.slowPath ? 1000 : 2))
    backend.inFlight--
    const key = pathname.split('/')[2]
    const headers = { 'content-type': 'application/json', location: '/tasks/8' }
    if (request.method === 'POST') return new Response(body, { headers, status: 201 })
    if (key === '54') return new Response(null, { status: 504 })
    if (key === '99') return new Promise(() => {})
    const listed = tasks.filter(({ state }) => state === (searchParams.get('state') ?? state))
    if (!key)
      return Response.json({
        items: listed.slice(Number(searchParams.get('offset'))).slice(0, 3),
        total: listed.length,
      })
    const task = tasks[Number(key) - 1]
    return task
      ? Response.json(Object.assign(task, body && JSON.parse(body)))
      : Response.json({ message: 'no such task' }, { status: 404 })
  }
  const ir = await irOf(document, build, files)
  const catalogue = await serveCatalogue(ir, { baseUrl: 'http://127.0.0.1:9', fetch, retries: 0, ...options })
  const run = async (code, context = {}, readOnly = false) => (await catalogue.run(code, readOnly, context)).envelope
  return { run, backend, catalogue, ir }
}

const close = (id) => `api.editTask({ id: ${id}, body: { state: 'closed' } })`

test.each([
  ['a body', 'return (await api.listTasks.all()).length', 7],
  ['a typed arrow', "// Count.\nasync (): Promise<number> => new Set<string>(['a']).size;", 1],
  ['a called arrow', '(async () => { return 2 })()', 2],
  ['a function and its call', 'async function main() { return 3 }\nreturn main()', 3],
  ['a module in a fence', '```ts\r\nexport default async (api) => (await api.getTask({ id: 4 })).id\r\n```', 4],
  ['a route', "return (await api['GET /tasks/{id}']({ id: 5, _select: 'id' }))", { id: 5 }],
  ['a lazy walk', 'for await (const task of api.listTasks.each()) if (task.id > 3) return task.id', 4],
  [
    'promises at any depth',
    'return { a: [1, 2].map(async (id) => ({ b: api.getTask({ id, _select: "id" }) })) }',
    { a: [{ b: { id: 1 } }, { b: { id: 2 } }] },
  ],
  [
    'what JSON cannot hold',
    'const o = { n: 0 / 0, m: new Map([[1, new Set([2])]]) }; o.o = o; return o',
    { n: 'NaN', m: { 1: [2] }, o: '[circular]' },
  ],
  [
    'a caught failure',
    'try { await api.getTask({ id: 9 }) } catch ({ code, status, data }) { return [code, status, data] }',
    ['NOT_FOUND', 404, { message: 'no such task' }],
  ],
  [
    'a caught name to describe',
    "return describe('getTsk').catch((error) => error.message)",
    'There is no tool "getTsk". Did you mean "getTask"?',
  ],
  ['a header', 'return (await api.addTask.reply({ body: {} })).headers.location', '/tasks/8'],
  [
    'search and describe',
    "const [hit] = await search('list tasks'); return [hit.name, (await describe(hit.name)).path]",
    ['listTasks', '/tasks'],
  ],
  [
    'helpers',
    "await new Promise((wake) => setTimeout(wake, 5)); const url = new URL('/b', 'http://a'); url.searchParams.set('q', '完'); return [btoa('a'), url.href, [...new URLSearchParams({ a: 1 })], new TextEncoder().encode('完').length]",
    ['YQ==', 'http://a/b?q=%E5%AE%8C', [['a', '1']], 3],
  ],
  [
    'no way out',
    "return [typeof process, typeof require, typeof fetch, await import('node:fs').catch(() => 'undefined')]",
    Array(4).fill('undefined'),
  ],
])('a script may have %s', async (_, code, data) => {
  expect(await (await serve()).run(code)).toMatchObject({ error: null, data })
})

const LATE = "new Date('2024-03-31T23:30:00Z')"

test('dates, numbers and texts follow their locale and time zone, as in Node', async () => {
  const expressions = [
    `${LATE}.toLocaleDateString('en-CA', { timeZone: 'Asia/Tokyo' })`,
    `${LATE}.toLocaleDateString('zh-CN', { weekday: 'long', timeZone: 'UTC' })`,
    `${LATE}.toLocaleTimeString('de', { timeZone: 'Europe/Berlin', timeZoneName: 'short' })`,
    `${LATE}.toLocaleString('sv', { timeZone: 'America/Lima' })`,
    `${LATE}.toLocaleString('en-GB', { timeZone: 'Asia/Kolkata', hour: 'numeric' })`,
    `new Date(${LATE}.toLocaleString('en-US', { timeZone: 'America/New_York' })).getHours()`,
    `new Intl.DateTimeFormat('en', { timeZone: 'Asia/Shanghai', dateStyle: 'short' }).formatToParts(${LATE})`,
    `[${LATE}, 0].map(Intl.DateTimeFormat('fr', { timeZone: 'UTC' }).format)`,
    "new Date('never').toLocaleDateString()",
    "[1234.5, NaN, -0.001, 12345678901234567890n].map((n) => n.toLocaleString('de', { maximumFractionDigits: 2 }))",
    "new Intl.NumberFormat('en-IN', { style: 'currency', currency: 'INR' }).format(1234567.891)",
    "[1000, 2000].toLocaleString('de')",
    "['b', 'A', 'é', 'Z', '_'].sort((a, b) => a.localeCompare(b))",
    "['张', '李', '阿'].sort(new Intl.Collator('zh').compare)",
    "['v10'.localeCompare('v9', 'en', { numeric: true }), 'a'.localeCompare('A', 'en', { sensitivity: 'base' })]",
    "[new Intl.RelativeTimeFormat('en').format(-2, 'day'), new Intl.ListFormat('en').format(['a', 'b'])]",
  ]
  const code = `return [${expressions.join(',\n')}]`
  expect(await (await serve()).run(code)).toMatchObject({ error: null, data: new Function(code)() })
})

test('a long decimal survives a clone, and equals itself', async () => {
  const { run, backend } = await serve()
  const code = `const [a, b] = await Promise.all([1, 2].map(() => api.addTask({ body: { sum: 1.123456789012345678 } })))
    const copy = structuredClone({ a, again: a, at: new Date(5), sums: new Map([[1, new Set([a.sum])]]) })
    await api.addTask({ body: copy.a })
    return [a.sum === b.sum, a.sum === 1.123456789012345679, copy.sums.get(1).has(b.sum), copy.a === copy.again, copy.a === a, +copy.at]`
  expect((await run(code)).data).toEqual([true, false, true, true, false, 5])
  expect(backend.seen).toEqual(Array(3).fill('POST /tasks {"sum":1.123456789012345678}'))
})

test('long numbers keep their digits, out and back', async () => {
  const { run, backend } = await serve()
  const code = `const made = await api.addTask({ body: { id: 9007199254740993, ...JSON.parse('{"sum":0.12345678901234567891}') } })
    return [made.id === 9007199254740993, made.id, JSON.stringify(made)]`
  const json = '{"id":9007199254740993,"sum":0.12345678901234567891}'
  expect((await run(code)).data).toEqual([true, 9007199254740993n, json])
  expect(backend.seen).toEqual([`POST /tasks ${json}`])
})

test.each([
  ['\nconst a = = 1', 'Line 2: SyntaxError'],
  ['let a\nlet a', 'Line 2: SyntaxError'],
  ["import fs from 'node:fs'\nreturn fs", 'SyntaxError'],
  ['const a: number = 1\n\nnull.b', 'Line 3: TypeError'],
  ['\nreturn api.listTasks().length', 'Line 2: This is a promise'],
  ['await api.getTask({ id: api.getTask({ id: 1 }) })', '"id" is [promise'],
  ["await api.listTasks({ state: new Date('never') })", '"state" is Invalid Date'],
  ["await api.getTask({ id: 'one' })", 'Line 1: Invalid arguments for getTask:'],
  ['await api.editTask({ id: 1 }, { state: "x" })', 'takes one object'],
  ['await api.getTask({ id: "one" })', 'Line 1: '],
  ['\napi.getTask({ id: 9 }); return 1', 'Line 2: In a promise that was not awaited: getTask'],
  ['await new Promise(() => {})', 'nothing can settle'],
  ["\nnew Date().toLocaleString('en', { timeZone: 'Mars/Base' })", 'Line 2: RangeError: Invalid time zone'],
  ["'a'.localeCompare('b', 'not a locale')", 'RangeError'],
  ["'I'.toLocaleLowerCase('tr')", 'not supported'],
  ['new Intl.Segmenter()', 'TypeError'],
  ['const row = {}; return [row.title, title]', 'ReferenceError: title'],
  ['throw { why: 1 }', '{"why":1}'],
])('%j fails, and says why', async (code, message) => {
  const { error } = await (await serve()).run(code)
  expect(error).toEqual({ code: 'SCRIPT_FAILED', message: expect.stringContaining(message) })
})

describe('what was written is reported', () => {
  test('with the line of a failure and the logs', async () => {
    const { error, meta, data } = await (await serve()).run(
      `console.log('begun', { a: 1 })\nfor (const id of [1, 2, 9, 3])\n  await ${close('id')}`,
    )
    expect(error?.message).toBe(
      'Line 3: editTask: The backend answered 404: no such task. Already written, so do not repeat: editTask ×2 (id: 1, 2).',
    )
    expect([meta, data]).toMatchObject([
      { calls: 3, writes: { editTask: 2 }, logs: ['begun {"a":1}'] },
      { status: 404 },
    ])
  })

  test('where one of many at once fails, and no more than 8 are in flight', async () => {
    const { run, backend } = await serve({ journal: false })
    // Calls that wait their turn are sent until the failure has reached the script's thread.
    backend.slowPath = '/tasks/1'
    const { meta } = await run(`await Promise.all([9, ...Array(40).fill(1)].map((id) => ${close('id')}))`)
    expect(meta.writes).toEqual({ editTask: backend.seen.length - 1 })
    expect([backend.mostInFlight, backend.seen.length < 41]).toEqual([8, true])
  })

  test('where the script did not await it', async () => {
    const { meta } = await (await serve()).run(
      `[1, 2].forEach(async (id) => { await api.getTask({ id }); await ${close('id')} })`,
    )
    expect(meta.writes).toEqual({ editTask: 2 })
  })

  test('as unsure, where the caller cancels before the answer', async () => {
    const { run, backend } = await serve({ journal: false })
    const cancel = new AbortController()
    const running = run(`await ${close(1)}; await ${close(99)}`, { signal: cancel.signal })
    await expect.poll(() => backend.seen.length).toBe(2)
    cancel.abort()
    expect(await running).toMatchObject({
      error: { code: 'CANCELLED', message: expect.stringContaining('so check: editTask ×1 (id: 99)') },
      meta: { writes: { editTask: 1 } },
    })
  })

  test('as unsure, where a gateway gave up, also if the script catches that', async () => {
    const { meta } = await (await serve()).run(`await ${close(54)}.catch(() => {})`)
    expect(meta).toMatchObject({ writes: {}, note: 'May have been written, so check: editTask ×1 (id: 54).' })
  })

  test('with the ids of new records, and shortly for many', async () => {
    const { run } = await serve()
    const add = async (id) =>
      (await run(`await Promise.all([...Array(200).keys()].map((n) => api.addTask({ body: { id: ${id} } }))); throw 0`))
        .error?.message
    expect(await add('n ? n + 1 : 0')).toContain('addTask ×200 (id: 0, 2 to 200).')
    expect(await add("'task-' + n")).toMatch(/^.{0,600}$(?<=\(id: task-\d+, .*, … 150 more …, .*\d\)\.)/)
  })

  test('when the result and the logs are cut', async () => {
    const reply = await (await serve({ maxReplyChars: 2000 })).run(
      `await ${close(1)}; for (let n = 0; n < 900; n++) console.log(n); return Array(900).fill('row')`,
    )
    expect(JSON.stringify(reply).length).toBeLessThanOrEqual(2000)
    expect(reply.meta).toMatchObject({
      writes: { editTask: 1 },
      truncated: expect.stringContaining('of 900 items'),
      logs: expect.arrayContaining(['0', '899']),
    })
  })
})

test('one page is not taken for all, and a list that shifts under a walk is a failure', async () => {
  const { run } = await serve()
  expect((await run('return (await api.listTasks()).items.length')).meta.note).toContain('api.listTasks.all')
  expect(
    (await run(`for await (const { id } of api.listTasks.each({ state: 'open' })) await ${close('id')}`)).error
      ?.message,
  ).toContain('changed')
  expect((await run(`for await (const { id } of api.listTasks.each()) await ${close('id')}`)).meta.writes).toEqual({
    editTask: 7,
  })
})

test.each([
  ['for (;;) {}', '--script-timeout', { scriptTimeoutMs: 500 }],
  ["/(a+)+$/.test('a'.repeat(60) + '!')", '--script-timeout', { scriptTimeoutMs: 500 }],
  [
    'const all = []; for (;;) try { all.push(new Uint8Array(2 ** 20)) } catch {}',
    '--script-memory',
    { scriptMemoryMb: 16 },
  ],
  [
    'const all = []; await api.getTask({ id: 1 }); for (;;) all.push({ all })',
    '--script-memory',
    { scriptMemoryMb: 8 },
  ],
  ['const deep = (n) => deep(n + 1) + 1; deep(0)', 'too deeply', {}],
  ["for (;;) console.log('a')", 'printed more', {}],
  ["return 'a'.repeat(2e6)", 'Return less', {}],
  ['for (;;) await api.getTask({ id: 1 }).catch(() => {})', 'more than 5 calls', { scriptCalls: 5 }],
  ['for (;;) api.getTask({ id: 1 })', 'more than 5 calls', { scriptCalls: 5 }],
])('%s meets a limit, and the next script runs', async (code, message, options) => {
  const { run, backend } = await serve(options)
  expect((await run(code)).error).toEqual({ code: 'SCRIPT_LIMIT', message: expect.stringContaining(message) })
  expect(backend.seen.length).toBeLessThanOrEqual(5)
  expect((await (await serve()).run('return 1 + 1')).data).toBe(2)
})

test('a script leaves nothing behind for the next', async () => {
  const { run } = await serve()
  await run('globalThis.kept = 1; Array.prototype.map = null')
  expect((await run('return [typeof kept, typeof [].map]')).data).toEqual(['undefined', 'function'])
})

test('policy and rules hold within a script', async () => {
  const refusal = async (served, code, ...rest) => [
    (await served.run(code, ...rest)).error?.message,
    served.backend.seen,
  ]
  const refused = (message) => [expect.stringContaining(message), []]
  expect(await refusal(await serve(), `await ${close(1)}`, {}, true)).toEqual(refused('may only read'))
  expect(await refusal(await serve({ exclude: ['editTask'] }), `await ${close(1)}`)).toEqual(refused('policy'))
  expect(await refusal(await serve({ scripts: false }), 'return 1')).toEqual(refused('no scripts'))
  const confirming = await serve({}, { operations: { editTask: { confirm: true } } })
  expect(await refusal(confirming, "await api['edit' + 'Task']({ id: 1, _confirm: true })")).toEqual(
    refused("editTask needs the user's confirmation"),
  )
  expect((await confirming.run(`await ${close(1)}`, { confirm: ['editTask'] })).meta.writes).toEqual({ editTask: 1 })
})
