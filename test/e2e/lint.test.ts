// `x lint` and redocly.yaml, through the built command.
import { expect, test } from 'vitest'
import { x } from '../support/commands.js'
import { readJson, scratch } from '../support/files.js'

const document = `openapi: 3.2.0
info: { title: Shop, version: '1' }
paths:
  /status:
    get:
      operationId: status
      parameters: [{ name: s, in: cookie, style: cookie, schema: { type: string } }]
      responses: { 200: { description: ok, content: { application/json: { schema: { type: object } } } } }
  /photos:
    $ref: photos.yaml
  /keys:
    delete: { operationId: dropKeys, x-internal: true, responses: { 204: { description: ok } } }
  /tags:
    get: &listing
      summary: List
      operationId: tags
      responses: { 200: { description: ok, content: { application/json: { schema: { items: { type: string } } } } } }
  /colours:
    get: { <<: *listing, operationId: colours, x-agent: { paging: false } }
  /names:
    get: { <<: *listing, operationId: names, parameters: [{ name: page, in: query, schema: { type: integer } }] }
`
const photos = `post:
  summary: Add a photo
  operationId: addPhoto
  requestBody: { content: { multipart/form-data: { schema: { properties: { file: { type: string } } } } } }
  responses: { 201: { description: ok } }
`
const REMOVE = 'apis: { shop: { root: a.yaml } }\ndecorators: { remove-x-internal: on }\n'
const project = (files) => scratch({ 'a.yaml': document, 'photos.yaml': photos, ...files })

async function lint(files, ...args) {
  const { stdout, exitCode } = await x(['lint', ...args], { cwd: project(files) })
  const found = [...stdout.matchAll(/^(\S+:\d+):\d+: (\w+): .*?\[([\w-]+)\]$/gms)].map((match) =>
    match.slice(1).join(' '),
  )
  return { found, exitCode, stdout }
}

const OURS = [
  'a.yaml:5 warning no-summary',
  'a.yaml:5 warning untyped-reply',
  'photos.yaml:1 warning upload-without-file',
  'a.yaml:14 warning unknown-paging',
]

test('it reports what the tools lack, each at its line', async () => {
  const { found, exitCode, stdout } = await lint({ 'redocly.yaml': REMOVE })
  expect(found).toEqual(OURS)
  expect(stdout).toMatch(/"format: binary".*\n\n0 errors, 4 warnings\.$/s)
  expect(exitCode).toBe(0)
})

test('without rules, it fails on a wrong structure', async () => {
  const { stdout, exitCode } = await lint({ 'photos.yaml': `${photos}  deprecatd: true` }, 'a.yaml', '--json')
  expect(JSON.parse(stdout).problems.filter(({ severity }) => severity === 'error')).toMatchObject([
    { code: 'struct', line: 6, message: expect.stringContaining('Did you mean "deprecated"?') },
  ])
  expect(exitCode).toBe(1)
})

test("the project's rules and its ignore file hold", async () => {
  const { found, exitCode } = await lint({
    'redocly.yaml': `${REMOVE}rules: { operation-summary: error }`,
    '.redocly.lint-ignore.yaml': "a.yaml:\n  operation-summary: ['#/paths/~1status/get/summary']",
  })
  expect(found).toEqual([...OURS, 'a.yaml:12 error operation-summary'])
  expect(exitCode).toBe(1)
})

test('x emit needs nothing but a redocly.yaml, and runs its plugin', async () => {
  const plugin =
    "export default () => ({ id: 'my', decorators: { oas3: { drop: () => ({ Paths(all) { delete all['/photos'] } }) } } })"
  const cwd = project({
    'redocly.yaml': `${REMOVE.replace('on }', 'on, my/drop: on }')}plugins: [my.js]`,
    'my.js': plugin,
  })
  await x(['emit', '--format', 'md'], { cwd, reject: true })
  const { endpoints } = readJson(cwd, 'dist/skills/markdown/shop/.x-cli/ir.json')
  expect(Object.values(endpoints).map(({ operation_id }) => operation_id)).toEqual([
    'status',
    'tags',
    'colours',
    'names',
  ])
})
