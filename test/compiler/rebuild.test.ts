// A rebuild keeps what it derived from unchanged parts, and must still give what a first build gives.
import fs from 'node:fs'
import { compile } from '@x-cli/compiler/compile'
import { partsOf } from '@x-cli/compiler/emit/page/tool'
import { inferredRelations } from '@x-cli/compiler/link/relates/reuse'
import { buildSkill } from '@x-cli/compiler/session/build'
import { reuseUnchanged } from '@x-cli/compiler/watch/reuse'
import { isLookUp } from '@x-cli/ir'
import { isEqual } from '@x-cli/util'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { damage, damaged } from '../support/damage.js'
import { fixture, readText, scratch, writeFiles } from '../support/files.js'

const runtime = () => Buffer.from('')
const OPTIONS = {
  openapi: 'api.json',
  allowBrokenRefs: true,
  client: 'client',
  formats: ['markdown', 'anthropic', 'openai', 'mcp'],
}

const ref = (name) => ({ $ref: `#/components/schemas/${name}` })
const json = (schema) => ({ description: 'It', content: { 'application/json': { schema } } })
const shop = () => ({
  openapi: '3.1.0',
  info: { title: 'Shop', version: '1' },
  paths: {
    '/orders': {
      post: { operationId: 'order', requestBody: json(ref('Order')), responses: { 201: json(ref('Order')) } },
    },
    '/tags': {
      put: { summary: 'Set a tag', requestBody: json(ref('Tag')), responses: { 204: { description: 'Set' } } },
    },
  },
  components: {
    schemas: {
      Order: { type: 'object', properties: { line: ref('Line'), parent: ref('Order') } },
      Line: { type: 'object', properties: { price: ref('Price') } },
      Price: { type: 'object', properties: { amount: { type: 'integer' }, currency: { type: 'string' } } },
      Tag: { type: 'object', properties: { id: { type: 'integer', readOnly: true }, name: { type: 'string' } } },
    },
  },
})

const textsOf = ({ formats, client }) =>
  [...Object.values(formats).flat(), ...client]
    .filter(({ path }) => !path.startsWith('scripts/'))
    .map(({ path, content }) => [path, String(content)])

/** Builds each document on top of the one before, and also from nothing. Gives how many could be built. */
async function expectSameAsFresh(root, documents) {
  let earlier
  let built = 0
  for (const document of documents) {
    writeFiles(root, { 'api.json': document })
    const { skill } = await buildSkill(OPTIONS, { root, runtime }, () => {}, earlier)
    if (!skill) continue
    if (earlier) expect(textsOf(skill)).toEqual(textsOf((await buildSkill(OPTIONS, { root, runtime }, () => {})).skill))
    earlier = skill.ir
    built++
  }
  return built
}

const EDITS = {
  'a summary': ({ paths }) => Object.assign(paths['/tags'].put, { summary: 'Roll call' }),
  'a field three references away': ({ components }) =>
    Object.assign(components.schemas.Price.properties.amount, { type: 'string' }),
  'the order of fields': ({ components: { schemas } }) => {
    schemas.Price.properties = Object.fromEntries(Object.entries(schemas.Price.properties).reverse())
  },
  'a removed schema': ({ components }) => delete components.schemas.Price,
  'a summary that makes a look-up of a POST': ({ paths }) =>
    Object.assign(paths['/orders'].post, { summary: 'Search orders', responses: { 200: json(ref('Order')) } }),
  'a neighbour that makes a collection of a path': ({ paths }) =>
    Object.assign(paths, { '/tags/{id}': { get: { responses: { 200: json(ref('Tag')) } } } }),
  // What the other operation sends was `Tag`, and is now `TagInput`.
  'a new use of a schema': ({ paths }) => Object.assign(paths['/orders'].post.responses, { 202: json(ref('Tag')) }),
}

test.each(Object.entries(EDITS))('after %s, and after undoing it', async (_, edit) => {
  const edited = shop()
  edit(edited)
  expect(await expectSameAsFresh(scratch(), [shop(), edited, shop()])).toBe(3)
})

test('after random edits', async () => {
  const root = scratch()
  const generated = fs.readdirSync(fixture('generated')).map((name) => parse(readText(fixture('generated', name))))
  let built = 0
  const property = fc.asyncProperty(fc.constantFrom(shop(), ...generated), damage, async (original, edits) => {
    const versions = edits.map((_, count) => damaged(original, edits.slice(0, count + 1)))
    built += await expectSameAsFresh(root, [original, ...versions])
  })
  await fc.assert(property, { seed: 1, numRuns: 30 })
  expect(built).toBeGreaterThan(80)
})

const irOf = async (document) => (await compile(OPTIONS, scratch({ 'api.json': document }))).ir

test('only what an edit reaches is derived again', async () => {
  const edited = shop()
  EDITS['a field three references away'](edited)
  const [before, after] = [await irOf(shop()), await irOf(edited)]
  const partsIn = (ir) => Object.values(ir.endpoints).map((tool) => partsOf(ir, tool))
  const known = partsIn(before)
  reuseUnchanged(after, before)
  expect(partsIn(after).map((parts, at) => parts === known[at])).toEqual([false, true])
})

test('a resource is derived again only if an edit reaches one of its operations', async () => {
  const edited = shop()
  EDITS['a field three references away'](edited)
  const before = await irOf(shop())
  const { ir } = await compile(OPTIONS, scratch({ 'api.json': edited }), undefined, [], before)
  expect(ir.resources.map(({ operations }, at) => operations === before.resources[at].operations)).toEqual([
    false,
    true,
  ])
})

test.each([
  ['a summary', true],
  ['a summary that makes a look-up of a POST', false],
  ['a field three references away', false],
  ['the order of fields', false],
])('relates are kept after %s: %s', async (name, isKept) => {
  const edited = shop()
  EDITS[name](edited)
  const [before, after] = [await irOf(shop()), await irOf(edited)]
  const known = inferredRelations(before)
  expect(inferredRelations(after, before) === known).toBe(isKept)
})

const described = (texts) => {
  const { reply = 'A user', field = 'Its name', body = 'Any text', query = 'Any text' } = texts
  const text = (description) => ({ type: 'string', description })
  const parameters = [{ name: 'by', in: 'query', required: true, description: query, schema: { type: 'string' } }]
  return {
    ...shop(),
    paths: {
      '/users': { get: { responses: { 200: json({ type: 'array', items: ref('User') }) } } },
      '/notes': { post: { parameters, requestBody: json(ref('Note')), responses: { 201: json(ref('Note')) } } },
    },
    components: {
      schemas: {
        User: { type: 'object', description: reply, properties: { id: { type: 'string' }, name: text(field) } },
        Note: { type: 'object', required: ['about'], properties: { about: text(body) } },
      },
    },
  }
}

test.each([
  ['reply', true],
  ['field', true],
  ['body', false],
  ['query', false],
])('relates are kept when the description of a %s is reworded: %s', async (place, isKept) => {
  const documents = [described({}), described({ [place]: 'The id of the user' })]
  const [before, after] = [await irOf(documents[0]), await irOf(documents[1])]
  const known = inferredRelations(before)
  expect(inferredRelations(after, before) === known).toBe(isKept)
  expect(isEqual(after.relates, before.relates)).toBe(isKept)
  expect(await expectSameAsFresh(scratch(), [...documents, documents[0]])).toBe(3)
})

test('relates are inferred again when equal replies become one', async () => {
  const list = () => json({ type: 'array', items: { type: 'object', properties: { id: { type: 'string' } } } })
  const withReplies = (reply) => ({
    ...shop(),
    paths: { '/a': { get: { responses: { 200: reply() } } }, '/b': { get: { responses: { 200: reply() } } } },
    components: { responses: { List: list() } },
  })
  const apart = await irOf(withReplies(list))
  const shared = await irOf(withReplies(() => ({ $ref: '#/components/responses/List' })))
  expect(shared).toEqual(apart)
  const known = inferredRelations(apart)
  expect(inferredRelations(shared, apart)).not.toBe(known)
})

test("the inference reads an operation's prose only to tell a look-up", async () => {
  const read = []
  for (const name of fs.readdirSync(fixture('generated'))) {
    const ir = structuredClone(await irOf(parse(readText(fixture('generated', name)))))
    for (const endpoint of Object.values(ir.endpoints)) {
      isLookUp(endpoint)
      for (const key of ['summary', 'description'])
        Object.defineProperty(endpoint, key, { get: () => void read.push(key) })
    }
    expect(inferredRelations(ir).size).toBeGreaterThan(0)
  }
  expect(read).toEqual([])
})
