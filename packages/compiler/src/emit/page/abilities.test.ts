import { expect, test } from 'vitest'
import { documentWith, irOf } from '../../../../../test/support/compile.js'
import { listAbilities } from './abilities.js'

const list = { 200: { description: 'ok', content: { 'application/json': { schema: { type: 'array', items: {} } } } } }
const parameters = [{ name: 'id', in: 'path', required: true, schema: { type: 'string' } }]
const records = (path, summary) => ({
  [path]: { get: { summary, responses: list }, post: {} },
  [`${path}/{id}`]: { parameters, get: {}, patch: {}, delete: {} },
})

test('it names the main records in words, and their everyday actions, before what is set up once', async () => {
  const paths = {
    ...records('/secrets'),
    ...records('/org/secrets'),
    ...records('/pulls', 'List pull requests'),
    ...Object.assign({}, ...['/issues', '/teams', '/labels'].map((path) => records(path))),
    '/pulls/{id}/oidc/sub': { parameters, put: { summary: 'Set the template for an OIDC subject claim' } },
    '/pulls/{id}/merge': { parameters, put: { summary: 'Merge a pull request' } },
  }
  expect(listAbilities(await irOf(documentWith(paths)))).toEqual([
    'manage pull requests, issues, teams, labels and secrets',
    'merge a pull request',
  ])
})

test('where each operation has a path of its own, the tags are named', async () => {
  const tags = ['chat', 'files', 'pins', 'users']
  const paths = tags.flatMap((tag) => ['add', 'list'].map((verb) => [`/${tag}.${verb}`, { post: { tags: [tag] } }]))
  expect(listAbilities(await irOf(documentWith(Object.fromEntries(paths))))).toEqual([
    'manage chat, files, pins and users',
  ])
})
