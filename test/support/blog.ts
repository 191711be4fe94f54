// A GraphQL API with real resolvers, in the shapes that GitHub and Shopify use.
import { compile } from '@x-cli/compiler/compile'
import { buildSchema, graphql } from 'graphql'
import { backend } from './backend.js'
import { serveCatalogue } from './catalogue.js'
import { irOf } from './compile.js'
import { scratch } from './files.js'

export const BLOG = `
scalar JSON
enum Status { "Not yet public" DRAFT LIVE OLD @deprecated(reason: "Use LIVE") }
interface Node { id: ID! }
type Author implements Node {
  id: ID!  name: String!  email: String  state: Int
  posts(first: Int, after: String): PostConnection!
  notes(tenant: String): [String!]
  avatar(size: Int!): String
}
"An article"
type Post implements Node { id: ID!  title: String!  body: String  state: Status!  author: Author!  tags: [Tag!] }
type Tag { name: String! }
union Hit = Post | Author
type PageInfo { hasNextPage: Boolean!  endCursor: String }
type PostEdge { node: Post!  cursor: String! }
type PostConnection { edges: [PostEdge!]!  pageInfo: PageInfo! }
type AuthorConnection { nodes: [Author!]!  pageInfo: PageInfo! }
input PostFilter { tenant: String  state: Status  extra: JSON }
type UserError { message: String! }
type PublishPayload { post: Post  userErrors: [UserError!]!  query: Query }
type Query {
  "One post" post(id: ID!): Post
  posts(first: Int, after: String, last: Int, filter: PostFilter): PostConnection!
  author(id: ID!): Author
  authors: AuthorConnection!
  find(text: String! = "a"): [Hit!]!
  node(id: ID!): Node @deprecated(reason: "Use post")
  relay: Query!
}
type Mutation {
  updatePost(id: ID!, title: String, body: String, tags: [String!]): Post
  publish(id: ID!): PublishPayload!
  deletePost(id: ID!): Boolean
}`

export function startGraphql(sdl, rootValue) {
  const schema = buildSchema(sdl)
  return backend(async ({ text }) => {
    const { query, variables } = JSON.parse(text)
    return { json: await graphql({ schema, source: query, variableValues: variables, rootValue }) }
  })
}

export const compileGraphql = (files, options = {}) =>
  compile({ graphql: Object.keys(files), ...options }, scratch(files))

export async function startBlog() {
  function page({ after = 0, first = 10 }) {
    const edges = posts.slice(+after, +after + Math.min(first, 10)).map((node) => ({ node, cursor: node.id }))
    return { edges, pageInfo: { hasNextPage: edges.at(-1).cursor < posts.length, endCursor: edges.at(-1).cursor } }
  }
  const author = { __typename: 'Author', id: 'a', name: 'Ada', email: 'ada@example.com', state: 3, posts: page }
  const posts = Array.from({ length: 23 }, (_, at) => {
    const own = { id: `${at + 1}`, title: `Post ${at + 1}`, body: 'Text', state: 'LIVE', tags: [{ name: 'old' }] }
    return { __typename: 'Post', ...own, author }
  })
  const rootValue = {
    post: ({ id }) => posts[id - 1] ?? new Error('No such post'),
    posts: page,
    author: () => author,
    authors: () => ({ nodes: [author], pageInfo: { hasNextPage: false } }),
    find: () => [posts[0], author],
    node: () => posts[0],
    updatePost: ({ id, tags, ...fields }) => Object.assign(posts[id - 1], fields),
    publish: ({ id }) => ({ post: posts[id - 1], userErrors: posts[id - 1] ? [] : [{ message: 'Not ready' }] }),
    deletePost: () => true,
  }
  const api = await startGraphql(BLOG, rootValue)
  return { api, posts, author, sent: () => api.seen.map(({ text }) => JSON.parse(text)) }
}

/** `documents` is the text of named operations. */
export async function serveBlog({ documents = '', files, path = '/graphql', ...options } = {}) {
  const sources = { 'schema.graphql': BLOG, 'operations.graphql': documents }
  const ir = await irOf(undefined, { graphql: Object.keys(sources), ...options }, { ...sources, ...files })
  const blog = await startBlog()
  const catalogue = await serveCatalogue(ir, { baseUrl: blog.api.url + path, retries: 0 })
  return {
    ...blog,
    ir,
    catalogue,
    call: async (name, args = {}) => (await catalogue.call(name, args, {})).envelope,
    run: async (code, context = {}) => (await catalogue.run(code, false, context)).envelope,
  }
}
