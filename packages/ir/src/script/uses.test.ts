import { expect, test } from 'vitest'
import { findIgnoredCalls, findScriptUses } from './uses.js'

const callsIn = (code) =>
  findScriptUses(code, ['billing'])
    .uses.filter(({ isCall }) => isCall)
    .map(({ name, args }) => `${name}(${args.map((arg) => arg.name)})`)
    .join(' ')

test.each([
  ['api.getPet({ id: 1, "x-a": 2, [`b`]: 3, c, [d]: 4, ...e, f: { g: 1 } })', 'getPet(id,x-a,b,c,f)'],
  ["api['GET /pets'].all({ tag }); api?.[`a`]?.(); api!.b!()", 'GET /pets(tag) a() b()'],
  ['api.billing.refund({ id } as Refund); api.search("x"); api.describe("y")', 'billing.refund(id)'],
  ['api.查询({ 编号: 1 })', '查询(编号)'],
  ['api.a({ b: 1 }.c); api.d(e, { f: 1 })', 'a() d()'],
  ['api.a({ b: new Map<string, Pet, Tag>(), c: 1 })', 'a(b,c)'],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: the text of a script
  ['`api.no() ${await api.yes({ a: `${b}` })} } ${api.too()}`', 'yes(a) too()'],
  ['// api.no()\n/* api.no() */ "api.no()"; if (a) /api.no()[(]/.test(b); c / api.yes() / 2', 'yes()'],
  ['other.api.no(); api.read.name.trim(); const b = { api: 1 }', ''],
  ['```js\nreturn api.yes()\n```', 'yes()'],
  ['if (api.a()) { api.b() } else c ? api.d(e) : { f: api.g() }', 'a() b() d() g()'],
  ['async (api) => api.yes()', 'yes()'],
  ['async function (client: Api): Promise<{ a: 1 }> { return client.yes() };', 'yes()'],
  ['const a = (b) => b.no()\nexport default async client => client.yes()', 'yes()'],
  ['const main = async (api) => { api.yes() }\nexport default main', 'yes()'],
  ['export default main\nasync function main(client) { client.yes() }', 'yes()'],
  ['export default ({ getPet, refund: pay, search }) => pay()', 'getPet() refund()'],
  ['api.yes({ a: [1 ) } ) ]', 'yes(a)'],
])('%s calls %s', (code, calls) => expect(callsIn(code)).toBe(calls))

test.each([
  'list.map((api) => api.no())',
  'list.map(api => api.no())',
  'list.map(({ a: [api] }, at): { b: 1 } => { api.no() })',
  'function show(a, api: Item): Promise<{ b: 1 }> { api.no() }',
  'const show = { one(api) { api.no() } }',
  'for (const api of list) api.no()',
  'for await (const { api } of list) { api.no() }',
  'try {} catch (api) { api.no() }',
  '{ const later = () => api.no(); const api = other }',
  '{ let { api } = other; api.no() }',
  '{ function api() {} api.no() }',
])('another variable named api makes no call in %s', (code) => {
  expect(callsIn(`${code}; api.yes()`)).toBe('yes()')
  expect(findScriptUses(code, []).uses.map(({ name }) => name)).toEqual(['no'])
})

test.each([
  '{ var api = other } api.no()',
  'const a = 1, api = other; api.no()',
  'let a, api; { api = other } api.no()',
])('nor after %s', (code) => expect(callsIn(code)).toBe(''))

test.each([
  ['export default (api) => api.a({ api: b.api })', true],
  ['export default ({ a }) => a()', true],
  ['export default ({ a, ...rest }) => rest.b()', false],
  ['export default (...all) => all[0].b()', false],
  ['export default ((client) => client[name]()) as Script', false],
  ['export default (api) => helper(api)', false],
  ['export default (api) => helper({ api })', false],
  ["api['a' + 'b']()", false],
  ["api['\\x61']()", false],
  ['api.billing[name]()', false],
])('whether all calls of %s are seen is %s', (code, isComplete) => {
  expect(findScriptUses(code, ['billing']).isComplete).toBe(isComplete)
})

test('a name has its line and column, whatever ends the lines before it', () => {
  const [use] = findScriptUses('/* a\r\nb */ `c\nd`\r\n  api.getPet({\r\n    id })', []).uses
  expect([use.position, use.args[0].position]).toEqual([
    { line: 4, column: 7 },
    { line: 5, column: 5 },
  ])
})

test('code that nests without end is left unread', () => {
  expect(findScriptUses(`${'('.repeat(100_000)}api.a()`, [])).toEqual({ uses: [], isComplete: false })
})

test.each([
  ['for (const id of await api.list()) await api.a({ id })', 'a'],
  [
    "if (x) { await api['PUT /a']()\n n++ } else await api.billing.b(); try { await api.c() } catch {}",
    'PUT /a billing.b c',
  ],
  ['await api.a(); const r = await api.a()', ''],
  ['const f = async () => await api.a(); if (await api.b()) return await api.c()', ''],
  ['await api.a() && go(); await api.b().then(go); await api.c.reply(); for (; await api.d(); );', ''],
  ['await api.a(); const { a } = api', ''],
  ['await api.a(); const b = api.a', ''],
  ['await api.a(); return globalThis.api.a()', ''],
])('%s ignores the results of "%s"', (code, names) =>
  expect([...findIgnoredCalls(code, ['billing'])].join(' ')).toBe(names),
)
