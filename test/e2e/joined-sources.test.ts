// One script over an OpenAPI, a GraphQL and an MCP source.
import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { backend } from '../support/backend.js'
import { BLOG, startBlog } from '../support/blog.js'
import { documentWith } from '../support/compile.js'
import { readText, repoRoot, scratch, writeFiles } from '../support/files.js'
import { contentOf } from '../support/operation.js'
import { builtProject, officialServer } from '../support/upstream.js'

const text = { type: 'string' }
const customer = contentOf({
  'application/json': { type: 'object', properties: { id: text, tier: text, email: text } },
})
const parameters = [{ name: 'id', in: 'path', required: true, schema: text }]
const responses = { 200: customer }
const SHOP = documentWith({
  '/customers/{id}': {
    get: { operationId: 'getCustomer', parameters, responses },
    patch: { operationId: 'updateCustomer', parameters, requestBody: customer, responses },
  },
})

const SCRIPT = `
const { content } = await api.files.readTextFile({ path: 'winner.json' })
const winner = JSON.parse(content)
const customer = await api.shop.getCustomer({ id: winner.customer })
const post = await api.blog.post({ id: winner.post, _select: ['title', 'author.name', 'author.email'] })
await api.shop.updateCustomer({ id: customer.id, body: { tier: 'gold' } })
await api.blog.updatePost({ id: winner.post, title: post.title + ' (winner)' })
await api.files.writeFile({ path: 'award.txt', content: post.author.name + ' won' })
return [winner.email, customer.email, post.author.email]`

test('a script joins three kinds of source under one mask, and its plan holds the writes to all', async () => {
  const ada = { id: 'c1', tier: 'plain', email: 'ada@example.com' }
  const shop = await backend(({ text: body }) => ({ json: Object.assign(ada, JSON.parse(body || '{}')) }))
  const blog = await startBlog()
  const { cwd, serve } = await builtProject(
    {
      apis: {
        shop: { openapi: 'shop.json', baseUrl: shop.url },
        blog: { graphql: 'blog.graphql', baseUrl: blog.api.url },
        files: { mcp: officialServer('filesystem', {}, 'notes'), trustDocument: true },
      },
      operations: { '*': { mask: ['**.email'] } },
    },
    { 'shop.json': SHOP, 'blog.graphql': BLOG, 'notes/winner.json': { customer: 'c1', post: '2', email: ada.email } },
  )
  const award = path.join(cwd, 'notes/award.txt')
  const readState = () => [ada.tier, blog.posts[1].title, fs.existsSync(award) && readText(award)]
  const { script, request } = serve()

  const planned = await script(SCRIPT, { plan: true })
  expect(planned.meta.plan).toMatchObject({
    complete: true,
    changes: [
      { before: { tier: 'plain' }, after: { tier: 'gold' } },
      { before: { title: 'Post 2' }, after: { title: 'Post 2 (winner)' } },
      { arguments: { path: 'award.txt', content: 'Ada won' } },
    ],
  })
  expect(readState()).toEqual(['plain', 'Post 2', false])

  const applied = await request('script.run', { apply: planned.meta.plan.id })
  expect(applied.data).toEqual(['[masked]', '[masked]', '[masked]'])
  expect(readState()).toEqual(['gold', 'Post 2 (winner)', 'Ada won'])
  expect(JSON.stringify([planned, applied])).not.toContain('ada@')
})

test("an MCP server's tools are typed in the client, and SKILL.md asks no address for it", async () => {
  const memory = officialServer('memory', { env: { MEMORY_FILE_PATH: path.join(scratch(), 'memory.jsonl') } })
  const shop = { openapi: 'shop.json', baseUrl: 'http://127.0.0.1:9' }
  const { cwd, skill } = await builtProject(
    { apis: { shop, memory: { mcp: memory } }, client: 'api' },
    { 'shop.json': SHOP },
  )
  expect(readText(cwd, 'dist/skills/anthropic/all/SKILL.md')).not.toMatch(/needed for|MEMORY_TOKEN/)
  writeFiles(cwd, {
    'package.json': { type: 'module' },
    'main.ts': `import { createTools } from './api/tools.js'
      const tools = createTools({ skill: ${JSON.stringify(skill)} })
      const made = await tools.memoryCreateEntities({ entities: [{ name: 'Ada', entityType: 'person', observations: [] }] })
      console.log(made.ok && made.data.entities[0].name)
      // @ts-expect-error
      export const wrong = () => tools.memorySearchNodes({ query: 1 })
      await tools.close()`,
  })
  await execa(
    path.join(repoRoot, 'node_modules/.bin/tsc'),
    ['--strict', '--module', 'nodenext', '--target', 'es2022', 'main.ts'],
    { cwd },
  )
  expect((await execa(process.execPath, ['main.js'], { cwd })).stdout).toBe('Ada')
})
