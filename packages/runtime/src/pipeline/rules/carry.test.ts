import { expect, test } from 'vitest'
import { documentWith } from '../../../../../test/support/compile.js'
import { json, operation, param, SSN, text } from '../../../../../test/support/desk.js'
import { ruledDesk } from '../../../../../test/support/ruled.js'

const M = '[masked]'
const object = (properties) => ({ type: 'object', properties })
const list = (items) => ({ type: 'array', items })
const number = { type: 'integer' }
const fields = {
  name: text,
  note: text,
  ssn: { type: 'string', pattern: '^[\\d-]+$' },
  salary: { anyOf: [number, { type: 'null' }] },
  limit: number,
  spouse: { ...object({ name: text, ssn: text, limit: number }), type: ['object', 'null'] },
  children: list(object({ id: number, name: text, ssn: text, limit: number })),
  friends: list(object({ name: text, ssn: text })),
}
const ADA = {
  name: 'Ada',
  note: `Has ${SSN} on file`,
  ssn: SSN,
  salary: 9000,
  limit: 5,
  spouse: { name: 'Bo', ssn: '1', limit: 6 },
  children: [
    { id: 1, name: 'Cy', ssn: '2', limit: 7 },
    { id: 2, name: 'Di', ssn: '3', limit: 8 },
  ],
  friends: [
    { name: 'Ed', ssn: '4' },
    { name: 'Flo', ssn: '5' },
  ],
}
const MASKS = { '*': { mask: ['**.ssn', '**.salary'] } }
const HIDDEN = { replace: { hide: ['body.limit', 'body.spouse.limit', 'body.children.limit'] } }

async function open({ operations = MASKS, record = ADA, body = fields, reads = true, intercept, ...options } = {}) {
  const [id, reply] = [[param('id', 'path')], json(object(fields))]
  const document = documentWith({
    '/people': {
      get: operation('list', [], undefined, json(list(object(fields)))),
      post: operation('add', [], object(body), reply),
    },
    '/people/{id}': {
      ...(reads && { get: operation('getPerson', id, undefined, reply) }),
      put: operation('replace', id, object(body), reply),
      patch: operation('change', id, object(body), reply),
    },
  })
  let stored = record
  function answer(request) {
    const own = intercept?.(request)
    if (own) return own
    if (request.method !== 'GET') stored = { ...(request.method === 'PATCH' && stored), ...JSON.parse(request.text) }
    return { json: stored }
  }
  const desk = await ruledDesk({ document, operations, answer, ...options })
  const shown = reads ? (await desk.call('getPerson', { id: '1' })).data : undefined
  const write = (body, name = 'replace', context = {}) => desk.call(name, { id: '1', body }, context)
  return { ...desk, shown, write, stored: () => stored }
}

const without = (value, ...names) =>
  JSON.parse(JSON.stringify(value, (key, inner) => (names.includes(key) ? undefined : inner)))

test.each([
  ['sent back', (shown) => shown],
  ['left out', (shown) => without(shown, 'ssn', 'salary')],
])('masked values that are %s are carried over, unseen', async (_, edit) => {
  const { shown, write, stored } = await open()
  const seen = []
  const envelope = await write({ ...edit(shown), name: 'Eve' }, 'replace', {
    onCall: (call) => seen.push(call.arguments, call.requests),
  })
  expect([envelope.error, stored()]).toEqual([null, { ...ADA, name: 'Eve' }])
  expect(JSON.stringify([envelope, seen])).not.toMatch(new RegExp(`${SSN}|9000`))
})

test('hidden values are carried over at every depth', async () => {
  const { shown, write, stored } = await open({ operations: HIDDEN })
  await write({ ...without(shown, 'limit'), name: 'Eve' })
  expect(stored()).toEqual({ ...ADA, name: 'Eve' })
  expect((await write({ name: 'Eve', spouse: null })).error).not.toBeNull()
})

test.each(['replace', 'change'])('in %s, each item of a list keeps its own value', async (name) => {
  const { shown, write, stored } = await open()
  const children = [{ id: 2, name: 'Dido' }, { name: 'New' }, shown.children[0]]
  await write({ children, friends: [shown.friends[1], { name: 'Edda', ssn: M }] }, name)
  expect(stored()).toMatchObject({ ssn: SSN, friends: [ADA.friends[1], { name: 'Edda', ssn: '4' }] })
  expect(stored().children).toEqual([{ id: 2, name: 'Dido', ssn: '3' }, { name: 'New' }, ADA.children[0]])
})

test('a new value, or null, replaces a masked one', async () => {
  const { shown, write, stored } = await open()
  await write({ ...shown, ssn: '9', salary: null })
  expect(stored()).toEqual({ ...ADA, ssn: '9', salary: null })
})

test.each([
  ['a marker in another field', {}, { name: M }],
  ['a text that was edited around its marker', {}, { note: `Lost ${M} today` }],
  ['a marker in a new item', {}, { children: [{ id: 3, ssn: M }] }],
  [
    'items that cannot be told apart',
    {},
    {
      friends: [
        { name: 'X', ssn: M },
        { name: 'Y', ssn: M },
      ],
    },
  ],
  ["an item that may be new or another's", {}, { friends: [{ name: 'X' }] }],
  ['a record that no operation reads', { reads: false }, { name: 'Eve' }],
  ['a read that fails', { intercept: ({ method }) => method === 'GET' && { status: 500 } }, { name: 'Eve' }],
  [
    'a hidden field that no read shows',
    { body: { ...fields, pin: text }, operations: { replace: { hide: ['body.pin'] } } },
    { name: 'Eve' },
  ],
])('%s is refused', async (_, options, body) => {
  const { write, stored } = await open(options)
  expect([(await write(body)).data, stored()]).toEqual([{ rule: 'mask' }, ADA])
})

test('an exempted tool writes what it cannot carry over', async () => {
  const { write } = await open({ reads: false, operations: { ...MASKS, replace: { mask: [] } } })
  expect((await write({ name: 'Eve' })).error).toBeNull()
})

test('a PATCH of plain fields reads nothing', async () => {
  const { write, sent } = await open()
  await write({ name: 'Eve' }, 'change')
  expect((await write({ ssn: M }, 'change')).error.message).toContain('Leave it out')
  expect(sent().slice(1)).toEqual(['PATCH /people/1 {"name":"Eve"}'])
})

test('a failure that repeats a carried value does not show it', async () => {
  const { write } = await open({
    intercept: ({ method }) => method === 'PUT' && { status: 409, json: { message: `${SSN} is taken` } },
  })
  expect((await write({ name: 'Eve' })).error.message).toContain(`${M} is taken`)
})

test('a plan shows only what changes, and merge and undo keep the rest', async () => {
  const { catalogue, stored } = await open({ operations: { ...MASKS, ...HIDDEN } })
  const code = "await api.replace.merge({ id: '1', body: { name: 'Eve', spouse: { name: 'Al' } } })"
  const { plan } = (await catalogue.run(code, false, { mode: 'plan' })).envelope.meta
  expect(plan.changes).toMatchObject([{ undoable: true }])
  expect(plan.changes[0].after).toEqual({ name: 'Eve', spouse: { name: 'Al', ssn: M } })
  const { meta } = (await catalogue.apply(plan.id)).envelope
  expect(stored()).toEqual({ ...ADA, name: 'Eve', spouse: { ...ADA.spouse, name: 'Al' } })
  expect(JSON.stringify(await catalogue.runs())).not.toContain(SSN)
  expect((await catalogue.run(`return await undo('${meta.run}')`, false)).envelope.data).toEqual({
    restored: 1,
    skipped: [],
  })
  expect(stored()).toEqual(ADA)
})

test('a redacted credential is carried over in a skill with no rules, and goes nowhere else', async () => {
  const key = 'sk_live_0123456789'
  const record = { name: 'a', note: `https://hooks.example/in?key=${key}` }
  const { shown, write, stored, call } = await open({ operations: {}, record, authBearer: [key] })
  expect(shown.note).toContain('[redacted]')
  expect(JSON.stringify(await write({ ...shown, name: 'b' }))).not.toContain(key)
  for (const body of [
    { note: 'https://other.example/?key=[redacted]' },
    { name: '[redacted]' },
    { note: 'It is [redacted] now' },
  ])
    expect((await write(body)).error.code).toBe('INVALID_ARGUMENTS')
  expect((await call('add', { body: shown })).error.code).toBe('INVALID_ARGUMENTS')
  expect(stored()).toEqual({ ...record, name: 'b' })
  expect((await write({ name: 'The log says [redacted] here' }, 'change')).error).toBeNull()
})
