import { expect, test } from 'vitest'
import { serveCatalogue } from '../support/catalogue.js'
import { documentWith, irOf } from '../support/compile.js'
import { inPath, integer, object, operation, query, text } from '../support/relates.js'

const list = (items) => ({ type: 'array', items })
const user = object({ login: text, email: text })
const task = object({
  id: integer,
  state: { type: 'string', enum: ['open', 'closed'] },
  archived: { type: 'boolean' },
  created_at: text,
  due: text,
  price: text,
  comments: integer,
  user,
  owner: { anyOf: [text, user] },
  labels: list(object({ name: text })),
  tags: list(text),
  votes: { type: 'object', additionalProperties: object({ up: integer }) },
  metadata: { type: 'object', additionalProperties: true },
  pet: { oneOf: [object({ barks: text }), object({ purrs: text })] },
})
let ir
const document = documentWith({
  '/tasks': {
    get: operation(object({ items: list(task), total: integer }), {
      operationId: 'listTasks',
      parameters: [query('offset', integer)],
    }),
  },
  '/tasks/{id}': {
    get: operation(task, { operationId: 'getTask', parameters: [inPath('id', integer)] }),
    put: operation(task, { operationId: 'putTask', parameters: [inPath('id', integer)], body: task }),
  },
  '/raw': { get: operation(undefined, { operationId: 'getRaw' }) },
})
const tasks = [1, 2, 3, 4].map((id) => ({
  ...{ id, state: 'open', archived: false, created_at: '2026', comments: id, tags: ['Urgent'], metadata: {} },
  ...{ user: { login: 'Erin' }, owner: { login: 'bo' }, labels: [{ name: 'bug' }], votes: { bo: { up: 1 } } },
  ...{ pet: { barks: 'yes' }, price: `${id * 4}.50`, ...(id === 4 && { pinned: true }) },
}))

async function run(code, skill = undefined) {
  const writes: string[] = []
  async function fetch(request) {
    const { pathname, searchParams } = new URL(request.url)
    if (request.method !== 'GET') writes.push(await request.text())
    if (pathname === '/raw') return Response.json([{ id: 1, is_done: true }])
    const items = tasks.slice(Number(searchParams.get('offset'))).slice(0, 2)
    return Response.json(tasks[Number(pathname.split('/')[2]) - 1] ?? { items, total: tasks.length })
  }
  ir ??= await irOf(document)
  const catalogue = await serveCatalogue(skill ?? ir, { baseUrl: 'http://127.0.0.1:9', fetch })
  const { envelope } = await catalogue.run(`const all = await api.listTasks.all(), [one] = all\n${code}`, false, {})
  return { ...envelope, writes }
}

const PUT = 'await api.putTask({ id: 1, body: {} })'

test.each([
  [`for (const t of all) if (!t.isArchived) ${PUT}`, 'has no field "isArchived". Did you mean "archived"?'],
  [`for await (const t of api.listTasks.each()) if (!t.isArchived) ${PUT}`, '"archived"'],
  [`try { if (one.author.login) return 1 } catch { ${PUT} }`, 'The fields are id, state'],
  ["return all.filter(({ createdAt = '' }) => createdAt)", '"created_at"'],
  ["return one.user?.['name'] ?? 0", '"user" in the reply of listTasks has no field "name"'],
  ['const out = {}; out.author = one.author', '"author"'],
  ['return one.labels.map((label) => label.title)', 'The fields are name.'],
  ['return Object.values(one.votes).map((vote) => vote.upp)', '"up"'],
  ['return all.filter((t) => t.flagged || t.archived)', '"flagged"'],
  ['return one.createdAt ?? one.due', '"created_at"'],
  ['return one.comment_count ?? 0', 'Did you mean "comments"?'],
  ["return all.map((t) => ({ ...t, n: 1 })).filter((t) => t.status === 'open')", '"state"'],
  ['return all.map((t) => t.comments.id)', '"comments" in the reply of listTasks holds texts or numbers'],
  ['return one.tags.map((tag) => tag.name)', '"tags" in the reply of listTasks holds texts or numbers'],
  [`await api['put' + 'Tsk']().catch(() => {}); ${PUT}`, 'Did you mean "putTask"?'],
  [`try { await api.putTask({ id: 1, body: { stat: 'open' } }) } catch { ${PUT} }`, 'Did you mean "state"?'],
  ['return all.items ?? []', 'is a list, and has no field "items"'],
  ['return (await api.listTasks()).length', 'The fields are items, total.'],
  ['return (await api.getTask.reply({ id: 1 })).data.stat', '"state"'],
  ["return (await api.listTasks.all({ _select: ['id'] })).filter((t) => t.archived)", '_select leaves it out'],
  [`const me = 'Erin'; for (const { user } of all) if (user !== me) ${PUT}`, 'is an object'],
  ["return one.labels.some((label) => label == 'bug')", 'is an object'],
  ["return one.tags === 'Urgent'", 'is a list'],
  ['return one.labels > 0', 'is a list'],
  ['return all.reduce((sum, t) => sum + t.price, 0)', '"price" in the reply of listTasks holds numbers as text'],
  ['return all.map((t) => t.price).reduce((a, b) => a + b)', '+ joins them'],
  [`const by = { open: 0 }; for (const t of all) by[t.state] += t.price; ${PUT}`, '+ joins them'],
  ['return all.reduce((a, b) => (a.price > b.price ? a : b))', 'ordered by their letters'],
  ['return all.map((t) => t.price).sort().at(-1)', 'ordered by their letters'],
  ['return all.map((t) => t.price).toSorted()[0]', 'ordered by their letters'],
  ["switch (one.user) { case 'Erin': return 1 }", 'is an object'],
  ["return ['Erin'].includes(one.user)", 'is an object'],
  [`if (one.labels?.indexOf('bug') < 0) ${PUT}`, 'holds objects'],
  ['try { return one.comments.length } catch { return 0 }', 'has no length'],
  ['try { return api.listTasks().items } catch { return 0 }', 'await it first'],
  ['return api.listTasks.each().length', 'for await'],
  [`${PUT}; await api.putTsk({}).catch(() => {})`, 'Did you mean "putTask"?'],
  [`${PUT}; await api.listTasks.all({ ofset: 1 })`, 'Did you mean "offset"?'],
])('%s is a mistake', async (code, message) => {
  const { error, writes } = await run(code)
  expect(error).toEqual({ code: 'SCRIPT_FAILED', message: expect.stringContaining(message) })
  expect([error?.message.slice(0, 8), writes]).toEqual(['Line 2: ', []])
})

test.each([
  ["return all.filter((t) => t.state === 'done')", 'Line 2: "done" matched nothing: state is one of "open", "closed".'],
  ["return ['OPEN', 'closed'].includes(one.state)", '"OPEN" matched nothing'],
  ["const me = 'erin'; return one.user.login !== me", '"erin" matched nothing, but "Erin" would.'],
  ["return one.tags.includes('urgent')", '"Urgent" would'],
  ['return (await api.getRaw()).filter((row) => row.done)', 'has no field "done". Did you mean "is_done"?'],
  ['return (await api.getTask({ id: 1 })).error ? 0 : 1', 'has no field "error"'],
  ['return one.title ?? one.id', 'has no field "title"'],
  ["return api.getTask({ id: 'one' }).catch(() => 0)", 'Line 2: The script went on after this: '],
  ['const by = {}; for (const t of all) by[t.user] = 1', '[object Object]'],
])('%s gets a note', async (code, note) => {
  expect(await run(code)).toMatchObject({ error: null, meta: { note: expect.stringContaining(note) } })
})

test.each([
  [
    "const { due = 'never', user: { email = 'none' } } = one; return [due, email, one.due?.length ?? 0]",
    ['never', 'none', 0],
  ],
  ["return [one.votes.ada?.up ?? 0, one.metadata.region ?? 'none', one.pet.purrs ?? 'no']", [0, 'none', 'no']],
  ["return [one.owner === 'bo', one.state === 'closed', one.user.login === 'zed']", [false, false, false]],
  ['return all.filter((t) => t.pinned).length', 1],
  ["return [all.map((t) => t.price).sort((a, b) => a - b)[0], ['9.5', '10.5'].sort()[0]]", ['4.50', '10.5']],
  [
    "return [all.reduce((n, t) => n + +t.price, 0), '$' + one.price, one.id + ':' + one.price]",
    [42, '$4.50', '1:4.50'],
  ],
  ["let at = 0, s = '1'; const n = [1, 2]; n[at++] += 2; s += at; return [n, s, one.price < 10]", [[3, 2], '11', true]],
  [
    'return [(all.items || all).length, one.comment_count ?? one.comments ?? 0, one.comments.id ?? one.comments]',
    [4, 1, 1],
  ],
  ['return all.map((t) => (t.id > 3 ? { ...t, late: true } : t)).filter((t) => t.late).length', 1],
  ['return Object.values(one).filter((value) => value?.toString().login).length', 0],
  ['let n = 0; for await (const t of api.listTasks.each()) if (t.pinned) n++; return n', 1],
  ["return ['author' in one && one.author, Reflect.has(one, 'author'), 'id' in one && one.id]", [false, false, 1]],
  ['for (const t of all) { t.kids ??= []; if (t.id > 9) t.late = true } return all.filter((x) => x.late).length', 0],
  ['Object.assign(one, { seen: true }); return all.filter((t) => t.seen).length', 1],
  ["return [Object.values(one).some((v) => v === 'open'), Object.values(one).includes('zed')]", [true, false]],
  ["return Object.entries(one).filter(([, v]) => v !== '').length", 13],
  [
    'return [JSON.stringify(one.user), (await one).id, { ...one }.id, structuredClone(all)[1].id]',
    ['{"login":"Erin"}', 1, 1, 2],
  ],
  ['return [Object.getPrototypeOf(one) === Object.prototype, Reflect.ownKeys(one.user)]', [true, ['login']]],
  ['return all.toSorted((a, b) => b.id - a.id).map((t) => all.indexOf(t))', [3, 2, 1, 0]],
  ["return [String(one.tags), one.state === 'OPEN' || one.state === 'open']", ['Urgent', true]],
  ["return (await api.getTask({ id: 1, _select: ['user'] })).user.email ?? 'none'", 'none'],
  [
    "const [r] = await Promise.allSettled([1]); return [one.state, r.status === 'rejected', r.value]",
    ['open', false, 1],
  ],
  [
    "const o = Object.defineProperty({}, 'a', { get: () => 1 }); return [o.a, o.value ?? 2, new URL('http://a').host]",
    [1, 2, 'a'],
  ],
  ['return(one.id)===/* , */\n(1)&&!(one.id!==1)', true],
  ['return (await api.putTask({ id: 1, body: one })).id', 1],
])('%s is sound', async (code, result) => {
  const { error, meta, data } = await run(code)
  expect([error, meta.note, data]).toEqual([null, undefined, result])
})

test('a masked value can be shown, but not counted, summed or sorted by', async () => {
  const skill = await irOf(document, { operations: { '*': { mask: ['**.comments', '**.login'] } } })
  for (const code of [
    'return all.filter((t) => t.comments > 2).length',
    'return all.reduce((sum, t) => sum + t.comments, 0)',
    'let sum = 0; for (const t of all) sum += t.comments',
    'return all.sort((a, b) => b.comments - a.comments)[0].id',
    "return all.filter((t) => t.user.login === 'Erin').length",
  ])
    expect((await run(code, skill)).error?.message, code).toMatch(/^Line 2: A rule masks/)
  const sound =
    "return [one.state + one.comments, one.comments === '[masked]', all.filter((t) => t.id * 2 > one.id + 3).length]"
  expect((await run(sound, skill)).data).toEqual(['open[masked]', true, 2])
})
