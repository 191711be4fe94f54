import { expect, test } from 'vitest'
import { serveBlog } from '../support/blog.js'

const documents = `
  query Contacts { find { ... on Author { contact: email } ... on Post { by: author { contact: email name } } } }
  query Bound($tenant: String) { posts(filter: { tenant: $tenant }) { edges { cursor } } }
  query Whole($f: PostFilter) { posts(filter: $f) { edges { cursor } } }
  query Renamed($t: String) { posts(filter: { tenant: $t }) { edges { cursor } } }
  query Open { posts { edges { cursor } } }`

test.each([
  [{ '*': { mask: ['**.email'] } }],
  [{ author: { mask: ['email'] } }],
  [{ Contacts: { mask: ['find.contact'] } }],
])('the mask %j holds through cycles, unions and aliases', async (operations) => {
  const { call, run } = await serveBlog({ documents, operations })
  const replies = [
    await call('post', { id: '1', _select: ['author.posts.edges.node.author.email'] }),
    await call('find'),
    await call('publish', { id: '1', _select: ['post.author'] }),
    await call('Contacts'),
    await call('authors'),
    await run(`return api.posts.all({ _select: ['author.email'] })`),
  ].map((reply) => JSON.stringify(reply))
  for (const reply of replies) expect(reply).toContain('[masked]')
  expect(replies.join()).not.toContain('ada@')
  expect(replies[3]).toContain('"name":"Ada"')
})

test.each([{ post: { mask: ['state'] } }, { posts: { mask: ['edges.node.state'] } }])(
  '%j masks that field of one type alone',
  async (operations) => {
    const { call } = await serveBlog({ operations })
    expect((await call('post', { id: '1' })).data.state).toBe('[masked]')
    const { nodes } = (await call('authors', { _select: ['nodes.state', 'nodes.posts.edges.node.state'] })).data
    expect(nodes[0].state).toBe(3)
    expect(nodes[0].posts.edges[0].node.state).toBe('[masked]')
    expect((await call('posts')).data.edges[0].node.state).toBe('[masked]')
  },
)

test('a fixed argument is sent, and neither a nested field nor a named operation goes without it', async () => {
  const { call, sent } = await serveBlog({ documents, operations: { '*': { fixed: { tenant: 'acme' } } } })
  for (const name of ['posts', 'Bound', 'Whole']) await call(name)
  const tenant = { tenant: 'acme' }
  expect(sent().map(({ variables }) => variables)).toEqual([{ filter: tenant }, tenant, { f: tenant }])
  const refusals = [
    await call('posts', { filter: { tenant: 'other' } }),
    await call('posts', { filter: { extra: { tenant: 'other' } } }),
    await call('author', { id: 'a', _select: ['notes'] }),
    await call('Renamed', { t: 'other' }),
    await call('Open'),
  ]
  expect(refusals.map(({ error }) => error?.code)).toEqual([
    ...Array(2).fill('INVALID_ARGUMENTS'),
    ...Array(3).fill('NOT_ALLOWED'),
  ])
  expect(sent()).toHaveLength(3)
  expect((await call('author', { id: 'a' })).data).not.toHaveProperty('notes')
  await call('posts', { filter: null })
  expect(sent().at(-1).variables).toEqual({ filter: tenant })
})

test('a hidden argument cannot be given under the name of another variable', async () => {
  const { call } = await serveBlog({ documents, operations: { '*': { hide: ['tenant'] } } })
  expect((await call('Renamed', { t: 'other' })).error.code).toBe('NOT_ALLOWED')
  expect((await call('Open')).error).toBeNull()
})

test('availableWhen asks for the fields of its condition', async () => {
  const { call, posts } = await serveBlog({ operations: { deletePost: { availableWhen: '$record#/tags == null' } } })
  expect((await call('deletePost', { id: '1' })).error.code).toBe('NOT_ALLOWED')
  posts[0].tags = null
  expect((await call('deletePost', { id: '1' })).error).toBeNull()
})

test('no field leads back to the root, where an excluded tool would be', async () => {
  const { call, ir } = await serveBlog({ exclude: 'author' })
  expect(Object.keys(ir.endpoints)).not.toContain('relay')
  expect((await call('publish', { id: '1', _select: ['query.posts'] })).error.code).toBe('INVALID_ARGUMENTS')
})
