import path from 'node:path'
import { expect, test } from 'vitest'
import { backend } from '../support/backend.js'
import { BLOG, compileGraphql, serveBlog, startBlog, startGraphql } from '../support/blog.js'
import { serveCatalogue } from '../support/catalogue.js'
import { writeClient } from '../support/client.js'
import { irOf } from '../support/compile.js'
import { scratch } from '../support/files.js'

const FIRST = { id: '1', title: 'Post 1', body: 'Text', state: 'LIVE' }

test('a call asks for the scalar fields that need no argument, or for _select', async () => {
  const { call, sent } = await serveBlog()
  expect((await call('post', { id: 1 })).data).toEqual(FIRST)
  expect(Object.keys((await call('author', { id: 'a' })).data)).toEqual(['id', 'name', 'email', 'state', 'notes'])
  expect((await call('post', { id: '1', _select: ['author.name'] })).data).toEqual({ author: { name: 'Ada' } })
  expect(sent().at(-1)).toEqual({
    query: 'query post($id: ID!) { post(id: $id) { author { name } } }',
    variables: { id: '1' },
  })
})

test('a record leads to what else takes its id, and a page to the next', async () => {
  const { call } = await serveBlog()
  expect((await call('post', { id: '7' })).relates).toContainEqual(
    expect.objectContaining({ id: 'updatePost', args: { id: '7' } }),
  )
  expect((await call('posts')).relates).toContainEqual(expect.objectContaining({ id: 'posts', args: { after: '10' } }))
})

test.each(['/graphql', '/graphql/', ''])('it goes to the base URL %j as written', async (path) => {
  const { call, api } = await serveBlog({ path })
  await call('post', { id: '1' })
  expect(api.seen[0].url).toBe(path || '/')
})

test("a caller's text never reaches the query, and null stays null", async () => {
  const { call, sent } = await serveBlog()
  const title = '") { id } deletePost(id: "1'
  expect((await call('updatePost', { id: '1', title, body: null })).data).toMatchObject({ title, body: null })
  expect((await call('updatePost', { id: '1', body: '{"a":1}' })).data.body).toBe('{"a":1}')
  for (const path of ['title } deletePost(id: 1', 'x: title', 'author.avatar(size: 1)', 'author.avatar', 'constructor'])
    expect((await call('post', { id: '1', _select: [path] })).error.code).toBe('INVALID_ARGUMENTS')
  expect(sent().map(({ query }) => query.includes('deletePost'))).toEqual([false, false])
})

test("a union's members may have different fields of one name", async () => {
  const { call } = await serveBlog()
  expect((await call('find')).data).toMatchObject([{ __typename: 'Post', ...FIRST }, { state: 3 }])
  expect((await call('find', { _select: ['state', 'name'] })).data).toEqual([
    { state: 'LIVE' },
    { state: 3, name: 'Ada' },
  ])
  expect((await call('node', { id: '1' })).data).toEqual({ __typename: 'Post', ...FIRST })
})

test('.all gives the nodes of every page, under a selection that begins at a node or at the connection', async () => {
  const { catalogue } = await serveBlog()
  const all = async (args) => (await catalogue.all('posts', args, {})).envelope
  expect((await all({})).data.map(({ id }) => +id)).toEqual(Array.from({ length: 23 }, (_, at) => at + 1))
  for (const path of ['author.name', 'edges.node.author.name'])
    expect((await all({ _select: [path] })).data).toEqual(Array(23).fill({ author: { name: 'Ada' } }))
  expect((await all({ last: 3 })).error.code).toBe('PAGING_FAILED')
})

test('a connection inside a reply is not taken for whole', async () => {
  const { call, run } = await serveBlog()
  const _select = ['posts.edges.node.id']
  expect((await call('author', { id: 'a', _select })).meta.truncated).toContain('posts holds only its first page')
  expect((await run(`return api.author({ id: 'a', _select: ['posts'] })`)).error.message).toContain('first page')
  expect((await call('author', { id: 'a', _select: [..._select, 'posts.pageInfo'] })).meta.truncated).toBeUndefined()
})

test('a script that reads what it did not select is told how to', async () => {
  const { run } = await serveBlog()
  const { error } = await run(`return (await api.posts.all({})).map((post) => post.author?.name)`)
  expect(error.message).toContain('_select: ["*","author"]')
  const code = `const posts = await api.posts.all({ _select: ['*', 'author'] }); return [posts[0].title, posts[22].author.name]`
  expect((await run(code)).data).toEqual(['Post 1', 'Ada'])
  expect((await run(`return (await api.find({})).map((hit) => hit.title ?? hit.name)`)).data).toEqual(['Post 1', 'Ada'])
})

test('errors and userErrors are failures, whatever is selected', async () => {
  const { call, author } = await serveBlog()
  expect((await call('post', { id: '99' })).error.message).toContain('No such post')
  expect((await call('publish', { id: '1' })).data).toEqual({ post: FIRST, userErrors: [] })
  const refused = await call('publish', { id: '99', _select: ['post.id'] })
  expect(refused.error).toEqual({ code: 'OPERATION_FAILED', message: expect.stringContaining('Not ready') })
  expect(refused.meta.outcome).toBeUndefined()
  author.email = new Error('Hidden')
  const partial = await call('updatePost', { id: '1', title: 'New', _select: ['author.email'] })
  expect(partial).toMatchObject({ error: { code: 'OPERATION_FAILED' }, meta: { outcome: 'unknown' } })
})

test.each([[{ json: {} }], [{ json: { data: {} } }], [{ body: '<html>', headers: { 'content-type': 'text/html' } }]])(
  '%j is no result',
  async (reply) => {
    const catalogue = await serveCatalogue((await serveBlog()).ir, { baseUrl: (await backend(() => reply)).url })
    expect((await catalogue.call('post', { id: '1' }, {})).envelope.error.code).toBe('UNEXPECTED_REPLY')
  },
)

test.each([
  ['remove(id: ID): Boolean', false, 'unknown'],
  ['rename(id: ID): Post', null, 'unknown'],
  ['remove(id: ID): Boolean', true, undefined],
  ['touch(id: ID): Boolean', null, undefined],
  ['toggleStar(id: ID): Boolean!', false, undefined],
  ['setDone(id: ID, done: Boolean): Boolean', false, undefined],
])('the mutation %s, where it gives %j, has the outcome %s', async (field, value, outcome) => {
  const [name] = field.split('(')
  const sdl = `type Post { id: ID } type Query { post: Post } type Mutation { ${field} }
    mutation Named { as: ${name}(id: 1)${field.endsWith('Post') ? ' { id }' : ''} }`
  const { url } = await backend(({ text }) => ({ json: { data: { [text.includes('Named') ? 'as' : name]: value } } }))
  async function call(tool, operations) {
    const ir = await irOf(undefined, { graphql: 'a.graphql', operations }, { 'a.graphql': sdl })
    const { error, meta } = (await (await serveCatalogue(ir, { baseUrl: url })).call(tool, {}, {})).envelope
    return [error?.code, meta.outcome]
  }
  const expected = [outcome && 'OPERATION_FAILED', outcome]
  expect([await call(name), await call('Named')]).toEqual([expected, expected])
  expect(await call(name, { [name]: { success: false } })).toEqual([undefined, undefined])
})

test('the mock says that it has no answer', async () => {
  const catalogue = await serveCatalogue((await serveBlog()).ir, { mock: true })
  expect((await catalogue.call('post', { id: '1' }, {})).envelope.error.message).toContain('mock does not')
})

test('a plan shows old values, and undo restores them, but not those that were never read', async () => {
  const { run, posts } = await serveBlog()
  const code = `await api.post({ id: '2', _select: ['id'] }); await api.updatePost({ id: '2', title: 'New' })
    await api.updatePost({ id: '3', tags: ['new'] }); await api.deletePost({ id: '4' })`
  expect((await run(code, { mode: 'plan' })).meta.plan.changes).toMatchObject([
    { before: { title: 'Post 2' }, after: { title: 'New' }, undoable: true },
    { undoable: false },
    { effect: 'delete', before: { title: 'Post 4' } },
  ])
  const { meta } = await run(code)
  expect(posts[1].title).toBe('New')
  expect((await run(`return undo('${meta.run}')`)).data.restored).toBe(1)
  expect(posts[1].title).toBe('Post 2')
})

test('a named operation is a tool, and is paged', async () => {
  const documents = `# The titles
    query Titles($cursor: String) { list: posts(after: $cursor) { edges { node { ...Head } } pageInfo { hasNextPage endCursor } } }
    fragment Head on Post { heading: title }
    query Bare($cursor: String) { posts(first: 3, after: $cursor) { edges { node { id } } } }`
  const { call, run, ir } = await serveBlog({ documents })
  expect(ir.endpoints.Titles).toMatchObject({ description: 'The titles', effect: 'read' })
  expect((await call('Titles')).data.list.edges[0]).toEqual({ node: { heading: 'Post 1' } })
  expect((await run('return (await api.Titles.all({})).map((post) => post.heading).at(-1)')).data).toBe('Post 23')
  expect((await run('return api.Bare.all({})')).error.message).toContain('hasNextPage')
})

test('a step gives variables, and nothing else reaches the request', async () => {
  const steps = [{ name: 'get', endpoint: 'post', inputs: { variables: { id: '2' } } }]
  const files = { 'w.json': { name: 'second', steps, outputs: { title: '$steps.get.response.body.title' } } }
  const { call, catalogue, sent } = await serveBlog({ files, workflows: 'w.json' })
  expect((await call('second')).data).toEqual({ title: 'Post 2' })
  const query = 'mutation { deletePost(id: 1) }'
  for (const parts of [{ query: { query } }, { body: { query } }, { variables: { first: 1, other: 1 } }])
    await expect(catalogue.request('posts', parts, {}, { checks: 'none' })).rejects.toThrow(/variable/)
  expect(sent()).toHaveLength(1)
})

test('the build knows that a step gets only the default selection', async () => {
  const steps = [{ name: 'get', endpoint: 'post', inputs: { variables: { id: '2' } } }]
  const files = { 'w.json': { name: 'by', steps, outputs: { name: '$steps.get.response.body.author.name' } } }
  await expect(serveBlog({ files, workflows: 'w.json', strict: true })).rejects.toThrow('author')
})

test('a script may change the nodes that it walks', async () => {
  const { run, posts } = await serveBlog()
  const { error } = await run(
    `for await (const { id } of api.posts.each({})) await api.updatePost({ id, title: 'New' })`,
  )
  expect([error, posts.at(-1).title]).toEqual([null, 'New'])
})

test('the typed client gives the value, and throws for errors', async () => {
  const dir = scratch({ 'a.graphql': `${BLOG} query Name { author(id: "a") { name } }` })
  await writeClient(undefined, dir, { graphql: path.join(dir, 'a.graphql') })
  const { createClient } = await import(path.join(dir, 'index.ts'))
  const client = createClient({ baseUrl: `${(await startBlog()).api.url}/graphql` })
  expect((await client.updatePost({ id: '1', body: 'New' })).data).toEqual({ ...FIRST, body: 'New' })
  expect((await client.find()).data[1].state).toBe(3)
  expect((await client.name()).data).toEqual({ author: { name: 'Ada' } })
  await expect(client.publish({ id: '99' })).rejects.toMatchObject({ code: 'OPERATION_FAILED', outcome: 'failed' })
})

test("Hasura's shapes: a list by offset, and an update that is undone only if it sets fields", async () => {
  const sdl = `type tasks { id: Int!  title: String  points: Int }
    input Key { id: Int! }  input Set { title: String  points: Int }  input Inc { points: Int }
    type Query { tasks(limit: Int, offset: Int): [tasks!]!  tasks_by_pk(id: Int!): tasks }
    type Mutation { update_tasks_by_pk(_inc: Inc, _set: Set, pk_columns: Key!): tasks }`
  const rows = Array.from({ length: 25 }, (_, id) => ({ id, title: 'Old', points: 1 }))
  const rootValue = {
    tasks: ({ offset = 0, limit = 10 }) => rows.slice(offset, offset + Math.min(limit, 10)),
    tasks_by_pk: ({ id }) => rows[id],
  }
  const { ir } = await compileGraphql({ 'a.graphql': sdl })
  const catalogue = await serveCatalogue(ir, { baseUrl: (await startGraphql(sdl, rootValue)).url })
  expect((await catalogue.all('tasks', { _select: ['title', 'id'] }, {})).envelope.data).toHaveLength(25)
  expect((await catalogue.all('tasks', { _select: ['title'] }, {})).envelope.data).toHaveLength(25)
  const code = `await api.update_tasks_by_pk({ pk_columns: { id: 1 }, _set: { title: 'New' } })
    await api.update_tasks_by_pk({ pk_columns: { id: 2 }, _set: { title: 'New' }, _inc: { points: 1 } })`
  const { changes } = (await catalogue.run(code, false, { mode: 'plan' })).envelope.meta.plan
  expect(changes).toMatchObject([{ before: { title: 'Old' }, undoable: true }, { undoable: false }])
})
