import { diffTools } from '@x-cli/compiler'
import { compile } from '@x-cli/compiler/compile'
import { buildSchema, introspectionFromSchema } from 'graphql'
import { expect, test } from 'vitest'
import { BLOG, compileGraphql, startBlog } from '../support/blog.js'
import { scratch } from '../support/files.js'

const INTROSPECTION = introspectionFromSchema(buildSchema(BLOG))
const compileBlog = async () => (await compileGraphql({ 'a.graphql': BLOG })).ir

test('descriptions, deprecations, effects and every kind of type carry over', async () => {
  const ir = await compileBlog()
  expect(ir.endpoints).toMatchObject({
    post: { description: 'One post', effect: 'read', input: { required: ['id'] } },
    find: { input: { properties: { text: { default: 'a' } } } },
    node: { deprecated: true, description: 'Deprecated: Use post' },
    publish: { effect: 'write' },
    deletePost: { effect: 'delete' },
  })
  expect(ir.schemas).toMatchObject({
    Post: { description: 'An article' },
    Status: { enum: ['DRAFT', 'LIVE', 'OLD'], 'x-meanings': { DRAFT: 'Not yet public', OLD: 'Deprecated: Use LIVE' } },
    Hit: { anyOf: [{ $ref: '#/$defs/Post' }, { $ref: '#/$defs/Author' }] },
    Node: { properties: { id: { type: 'string' } } },
    PostFilter: { additionalProperties: false },
  })
  expect(ir.schemas.JSON).toEqual({})
})

test('an introspection result, an endpoint and a file as Windows saves it give the same tools', async () => {
  const ir = await compileBlog()
  const url = `${(await startBlog()).api.url}/graphql`
  const builds = [
    await compileGraphql({ 'a.json': INTROSPECTION }),
    await compileGraphql({ 'a.json': { data: INTROSPECTION } }),
    await compileGraphql({ 'a.GQL': `\uFEFF${BLOG.replaceAll('\n', '\r\n')}` }),
    await compileGraphql({}, { graphql: url }),
  ]
  for (const build of builds) expect([build.ir.endpoints, build.ir.schemas]).toEqual([ir.endpoints, ir.schemas])
  expect(builds[3].ir.base_url).toBe(url)
})

test("an endpoint's user, password and query are sent for its introspection, and are written nowhere", async () => {
  const { api } = await startBlog()
  const build = await compileGraphql({}, { graphql: `${api.url.replace('//', '//ada:hunter2@')}/graphql?key=hunter3` })
  expect(api.seen).toMatchObject([
    { url: '/graphql?key=hunter3', headers: { authorization: `Basic ${btoa('ada:hunter2')}` } },
  ])
  expect(build.ir.base_url).toBe(`${api.url}/graphql`)
  expect(JSON.stringify([build.ir, build.problems])).not.toContain('hunter')
})

test('an endpoint whose query may choose the backend is not called without it', async () => {
  const graphql = `${(await startBlog()).api.url}/graphql?environment=staging`
  expect((await compileGraphql({}, { graphql })).ir.base_url).toBeNull()
})

test('files may each declare or extend Query, and are all watched', async () => {
  const files = { 'a.gql': 'extend type Query { a: Int @key }', 'b.gql': 'type Query { b: Int } type Query { c: Int }' }
  const build = await compile({ graphql: '.' }, scratch(files))
  expect(Object.keys(build.ir.endpoints).sort()).toEqual(['a', 'b', 'c'])
  expect(build.inputs.files.filter((file) => file.endsWith('.gql'))).toHaveLength(2)
})

test.each([
  ['\nquery A { post(id: 1) { titel } }', 'Did you mean "title"'],
  ['\n{ post(id: 1) { id } }', 'Give this operation a name'],
  ['\nquery post { post(id: 1) { id } }', 'already an endpoint named "post"'],
  ['\nmutation A { publish(id: 1) { post { id } } }', 'Select userErrors'],
  ['\ntype A { b: Pots }', 'Did you mean "Post"?'],
  ['\ntype A { b }', 'This is not GraphQL'],
])('%j is an error with its line', async (text, message) => {
  const { problems } = await compileGraphql({ 'a.graphql': BLOG, 'b.graphql': text })
  expect(problems).toMatchObject([{ severity: 'error', line: 2, message: expect.stringContaining(message) }])
  expect(problems[0].file).toMatch(/b\.graphql$/)
})

test.each([
  ['a.graphql', BLOG],
  ['a.graphql', 'type Query {\n  a: Int\n}'],
  ['a.json', { data: INTROSPECTION }],
])('%s under "openapi" gets the cure', async (file, content) => {
  const { problems } = await compile({ openapi: file }, scratch({ [file]: content }))
  expect(problems).toMatchObject([{ message: expect.stringContaining('give it under "graphql"') }])
})

test('a diff tells what breaks a caller', async () => {
  const changed = BLOG.replace('post(id: ID!)', 'post(id: ID!, lang: String!)').replace('email: String', '')
  const changes = diffTools(await compileBlog(), (await compileGraphql({ 'a.graphql': changed })).ir)
  expect(changes.filter(({ breaking }) => breaking)).toEqual([
    { breaking: true, tool: 'post', message: 'argument lang is new and required' },
  ])
  expect(changes).toContainEqual({ breaking: false, tool: 'Author', message: 'field email was removed' })
})

test.each([
  [{ errors: [{ message: 'Introspection is off' }] }],
  [{ data: INTROSPECTION, errors: [{ message: 'Introspection is off' }] }],
])("an introspection result with errors is refused in the server's words", async (result) => {
  const { problems } = await compileGraphql({ 'a.json': result })
  expect(problems).toMatchObject([
    { severity: 'error', message: expect.stringContaining('said: Introspection is off') },
  ])
})

test('an address that is no URL is a problem, and no crash', async () => {
  const { problems } = await compileGraphql({}, { graphql: 'http://127.0.0.1:port/graphql' })
  expect(problems).toMatchObject([{ code: 'fetch-failed' }])
})
