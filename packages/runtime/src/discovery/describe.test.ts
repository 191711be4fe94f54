import { toolsOf } from '@x-cli/ir'
import { encode } from 'gpt-tokenizer/encoding/o200k_base'
import { expect, test } from 'vitest'
import { documentWith, irOf } from '../../../../test/support/compile.js'
import { filesIn, fixture } from '../../../../test/support/files.js'
import {
  crud,
  endpointAt,
  integer,
  list,
  object,
  operation,
  query,
  ref,
  routeText,
  text,
} from '../../../../test/support/relates.js'
import { describe } from './describe.js'

const described = (ir, route, type?, allowed = () => true) => describe(ir, endpointAt(ir, route), type, allowed)
const posting = (body, schemas = {}) =>
  irOf(
    documentWith(
      { '/a': { post: operation(undefined, { body }) }, '/b': { get: operation(ref('Secret')) } },
      { components: { schemas: { Secret: object({ pin: text }), ...schemas } } },
    ),
  )
const tokens = (value) => encode(JSON.stringify(value), { disallowedSpecial: new Set() }).length
const numbered = (count, make) => Array.from({ length: count }, (_, index) => make(index))

test('it gives what a right call needs: required marks, enums, meanings, defaults and the reply', async () => {
  const body = object(
    {
      id: { ...text, readOnly: true },
      state: { enum: ['open', 'done'] },
      due: { ...text, format: 'date', description: 'When */ it is due.' },
    },
    { required: ['state'] },
  )
  const parameters = [query('limit', { ...integer, minimum: 1, maximum: 50, default: 20 })]
  const post = operation(object({ id: text }), {
    body,
    parameters,
    summary: 'Create a task',
    description: 'See [this](https://x.y).',
  })
  expect(described(await irOf(documentWith({ '/tasks': { post } })), 'POST /tasks')).toEqual({
    id: 'tasks__post__tasks',
    method: 'POST',
    path: '/tasks',
    desc: 'Create a task. See this.',
    schema: [
      'type CreateTask = { limit?: number /* 1..50, default 20 */; body?: { state: "open" | "done"; due?: string /* When *\\/ it is due, date */ } }',
      'type Reply = { id?: string }',
    ].join('\n'),
    relates: [],
  })
})

test('its relates are those that policy allows', async () => {
  const ir = await irOf(documentWith(crud('/tasks', 'id', object({ id: text }))))
  const { relates } = described(ir, 'POST /tasks', undefined, ({ method }) => method !== 'DELETE')
  expect(relates.map(routeText)).toEqual(['GET /tasks/{id}', 'PUT /tasks/{id}', 'GET /tasks'])
})

test('a wide body keeps its required fields, and every other can be reached by pages', async () => {
  const fields = Object.fromEntries(
    numbered(400, (index) => [`field_${index}`, { ...text, description: 'Some words. '.repeat(9) }]),
  )
  const ir = await posting(object(fields, { required: ['field_399'] }))
  expect(described(ir, 'POST /a').schema).toMatch(/field_399: string.*more fields.*describe with `type`/s)
  const pages = []
  for (let type = 'body'; type; type = /Continued in type "(.*)"/.exec(pages.at(-1))?.[1])
    pages.push(described(ir, 'POST /a', type).schema)
  expect(pages.join('').match(/field_\d+/g)).toEqual(Object.keys(fields))
  expect(Math.max(...pages.map(tokens))).toBeLessThan(2000)
})

test('a type is opened by its name or its path, and a long enum shows all its values', async () => {
  const zone = { enum: numbered(100, (index) => `zone-${index}`) }
  const ir = await posting(ref('tree-node'), { 'tree-node': object({ zone, children: list(ref('tree-node')) }) })
  expect(described(ir, 'POST /a').schema).toMatch(/\d+ more.*children\?: TreeNode\[\]/)
  expect(described(ir, 'POST /a', 'TreeNode').schema).toMatch(/^type TreeNode = \{ zone\?:/)
  expect(described(ir, 'POST /a', 'body.children[].zone').schema.match(/zone-\d+/g)).toEqual(zone.enum)
})

test.each([
  ['body.titel', 'Did you mean "title"?'],
  ['body:2', 'ends at page 1'],
  ['constructor', 'postA has no type or argument'],
])('the type %s is refused', async (type, message) => {
  const ir = await posting(object({ title: text }))
  expect(() => described(ir, 'POST /a', type)).toThrow(message)
})

test.each(filesIn(fixture('awkward')))('it stays bounded on %s', async (file) => {
  const ir = await irOf(fixture('awkward', file))
  expect(Math.max(...toolsOf(ir).map((tool) => tokens(describe(ir, tool, undefined, () => true))))).toBeLessThan(2000)
})

test("another tool's type opens too, unless only hidden tools reach it", async () => {
  const ir = await posting(object({ title: text }))
  expect(described(ir, 'POST /a', 'Secret').schema).toBe('type Secret = { pin?: string }')
  expect(() => described(ir, 'POST /a', 'Secret', ({ path }) => path === '/a')).toThrow('has no type or argument')
})

test('the sentence that says how to write an argument is never cut, however many arguments there are', async () => {
  const how = 'Join them with a colon, for example `owner:ada,state:open`, and never with a space'
  const description = `The conditions that every result of this listing has to meet, all at once. It came with version 2. ${how}.`
  const others = numbered(30, (at) => [
    `field${at}`,
    { ...text, description: 'A value that is said to matter a lot to some people.' },
  ])
  const ir = await posting(object({ where: { ...text, description }, ...Object.fromEntries(others) }))
  expect(described(ir, 'POST /a').schema).toContain(how)
})
