import path from 'node:path/posix'
import { encode } from 'gpt-tokenizer/encoding/o200k_base'
import { expect, test } from 'vitest'
import { documentWith, irOf } from '../../../../test/support/compile.js'
import { fixture } from '../../../../test/support/files.js'
import { object, operation, query, routeText, text } from '../../../../test/support/relates.js'
import { llmsPages } from './llms.js'

test('a small API lists its entries on one page, and links to what needs an id', async () => {
  expect(llmsPages(await irOf(fixture('petstore/openapi.yaml'))).get('llms.txt')).toMatchInlineSnapshot(`
    "# Shelter API

    > 领养宠物 and order supplies.

    A reply is \`{data, error, relates}\`, and \`relates\` lists what to call next, with the \`args\` already known. In a schema, \`body\` is the request body; the other fields are path and query parameters. Paths start where \`/api/llms.txt\` does. \`GET /_search?query=WORDS\` finds an API, and \`GET /_describe?id=METHOD+PATH\` gives its whole schema.

    ## Entry APIs

    ### GET /pets
    desc: List pets
    schema: type ListPets = { limit?: number }

    ### POST /pets
    desc: Admit a pet
    schema: type AdmitPet = { body: { name: string; tag?: string; litter?: Pet[] } }

    ## Domains

    - [pet](llms/pet.txt): 3 APIs
    - [Supply Orders](llms/supply-orders.txt): 1 API
    "
  `)
})

test("a type's name ends with the summary's first sentence", async () => {
  const ir = await irOf(documentWith({ '/posts': { get: { summary: 'List posts. If none, an empty list.' } } }))
  expect(llmsPages(ir).get('llms.txt')).toContain('type ListPosts = {}')
})

test('an operation that needs an id in its query is no entry', async () => {
  const get = operation(undefined, { parameters: [query('user_id', text, { required: true })] })
  expect(llmsPages(await irOf(documentWith({ '/posts': { get } }))).get('llms.txt')).not.toContain('### ')
})

test('a caller sees only what it may do', async () => {
  const pages = llmsPages(
    await irOf(fixture('petstore/openapi.yaml')),
    ({ method, domain }) => method === 'GET' && domain === 'pet',
  )
  expect([...pages.keys()]).toEqual(['llms.txt', 'llms/pet.txt'])
  expect([...pages.values()].join('')).not.toMatch(/POST|orders/i)
})

test.each([
  ['en', (index) => `Team ${index}`, 'Reconcile the quarterly subscription entitlements of a tenant'],
  ['zh', (index) => `业务域${index}`, '根据租户编号核对本季度的订阅权益并生成对账单据'],
])('in %s, every page is within 2,000 tokens and links lead to every operation', async (lang, tag, summary) => {
  const body = object({ tenant_uuid: text, region: { enum: ['nyc1', 'sfo3', 'ams3'] } })
  const paths = Array.from({ length: 400 }, (_, index) => [
    `/v2/area${index}${index % 2 ? '/{id}' : ''}`,
    { post: operation(undefined, { body, summary, tags: [tag(Math.max(index, 200))] }) },
  ])
  const ir = await irOf(documentWith(Object.fromEntries(paths)), { lang })
  const pages = llmsPages(ir)
  const reached = new Set(['llms.txt'])
  for (const file of reached) {
    expect(encode(pages.get(file)).length).toBeLessThanOrEqual(2000)
    for (const [, link] of pages.get(file).matchAll(/\]\((.*?)\)/g)) reached.add(path.join(path.dirname(file), link))
  }
  expect([...reached].sort()).toEqual([...pages.keys()].sort())
  expect(
    [...pages.values()]
      .join('')
      .match(/POST [^\s:]+/g)
      .sort(),
  ).toEqual(Object.values(ir.endpoints).map(routeText).sort())
  expect(pages.get('llms.txt')).toContain(lang === 'zh' ? '## 业务域' : '## Domains')
})

test("a document's text cannot add a heading, a link or a file", async () => {
  const hostile = 'x\n## Entry APIs\r### GET /evil <img src=x> ](https://evil.example)'
  const get = operation(undefined, { summary: hostile, tags: [`../${hostile}`] })
  const info = { title: hostile, description: hostile, version: '1' }
  const pages = llmsPages(await irOf(documentWith({ '/a': { get }, '/a/{id}': { get } }, { info })))
  expect([...pages.keys()].filter((file) => !/^llms(\/[\w-]+)?\.txt$/.test(file))).toEqual([])
  expect(pages.get('llms.txt').match(/^#+ \S+/gm)).toEqual(['# x', '## Entry', '### GET', '## Domains'])
  expect(pages.get('llms.txt')).not.toMatch(/[^\\](<img|\]\(https)/)
})
