import { expect, test } from 'vitest'
import { documentWith } from '../../../../test/support/compile.js'
import { scratch } from '../../../../test/support/files.js'
import { compile } from '../compile.js'

const build = (login) =>
  compile(
    { openapi: 'api.json', login: 'auth.yaml' },
    scratch({ 'api.json': documentWith({ '/a': { get: {} } }), 'auth.yaml': login }),
  )
const loginWith = (body) => `token:\n  kind: login\n  request:\n    url: /login\n    body:\n      ${body}\n`

test.each([
  'token: { kind: bearer, bearer: hunter2 }',
  'token: { kind: bearer, bearer: hunter2 } # public',
  `token: { kind: bearer, bearer: "\${TOKEN:-hunter2}" }`,
  `token: { kind: bearer, bearer: "$\${hunter2}" }`,
  `token: { kind: basic, username: hunter2, password: "\${P}" }`,
  'token: { kind: oauth2, client_id: app, client_secret: hunter2 }',
  'token: { kind: login, request: { url: "/login?k=hunter2" } }',
  'token: { kind: login, request: { url: "https://ada:hunter2@example.com/login" } }',
  `headers: { Authorization: "Bearer hunter2\${REST}" }`,
  'apis: { crm: { cookies: { name: hunter2 } } }',
  'query: { url: hunter2 }',
  loginWith('password: hunter2 # public'),
  loginWith('mot_de_passe: [hunter2]'),
  loginWith('kennwort: hunter2'),
  'hunter2',
  'token: [hunter2',
])('%j is refused, and not quoted', async (login) => {
  const { ir, problems } = await build(login)
  expect(ir).toBeUndefined()
  expect(problems[0].message).toMatch(/^auth.yaml:\d+:\d+: /)
  expect(JSON.stringify(problems)).not.toContain('hunter2')
})

test('a recipe keeps its variables and public values as typed, and loses its comments', async () => {
  const lines = [
    `user: { name: \${USER} }`,
    `password: \${PASSWORD} # was hunter2`,
    'realm: 007 # public',
    'remember: true',
  ]
  const { ir } = await build(
    `\uFEFF# hunter2\n${loginWith(lines.join('\n      '))}# hunter2\n`.replaceAll('\n', '\r\n'),
  )
  expect(ir.login).toBe(loginWith(lines.map((line) => line.replace(/ #.*/, '')).join('\n      ')))
})
