import { describe, expect, test } from 'vitest'
import { documentWith, irOf } from '../../../../test/support/compile.js'
import { diffTools } from './tools.js'

const text = { type: 'string' }
const object = (properties) => ({ type: 'object', properties })
const json = (schema) => ({ description: 'A reply', content: { 'application/json': { schema } } })
const id = { name: 'id', in: 'path', required: true, schema: text }
const TICKET = { id: text, status: text, owner: object({ id: text, email: text }) }
const look = { name: 'look', endpoint: 'getTicket', inputs: { path_params: { id: 'a' } } }
const drop = { name: 'drop', endpoint: 'dropTicket', inputs: { path_params: { id: 'a' } } }
const closed = "$response.body#/status == 'closed'"

function build({ ticket = TICKET, query = {}, scheme = {}, security = [], steps, outputs, cli, script, ...options }) {
  const record = { $ref: '#/components/schemas/Ticket' }
  const parameters = [{ name: 'q', in: 'query', schema: text, ...query }]
  const paths = {
    '/tickets': {
      get: { operationId: 'listTickets', parameters, responses: { 200: json({ type: 'array', items: record }) } },
      post: { operationId: 'addTicket', requestBody: json(record), responses: { 400: json(object({ why: text })) } },
    },
    '/tickets/{id}': {
      get: { operationId: 'getTicket', parameters: [id], responses: { 200: json(record) } },
      delete: { operationId: 'dropTicket', parameters: [id], responses: {} },
    },
  }
  const securitySchemes = { key: { type: 'apiKey', in: 'header', name: 'X-Key', ...scheme } }
  const components = { schemas: { Ticket: object(ticket) }, securitySchemes }
  const files = {
    ...(steps && { 'w.json': JSON.stringify({ name: 'tidy', steps, outputs }) }),
    ...(cli && { 'c.json': JSON.stringify({ tools: [{ name: 'gc', command: 'git', subcommand: ['gc'], ...cli }] }) }),
    ...(script && { 'count.js': `/** Counts. */\nexport default async function (api) {\n${script}\n}` }),
  }
  const workflows = Object.keys(files).filter((name) => name !== 'c.json')
  const document = documentWith(paths, { components, security: [{ key: security }] })
  return irOf(document, { workflows, ...(cli && { cliTools: 'c.json' }), ...options }, files)
}

const failures = async (old, now) =>
  diffTools(await build(old), await build(now))
    .filter(({ breaking, loosened }) => breaking || loosened)
    .map(({ tool, message }) => `${tool}: ${message}`)

test.each([
  [
    'a lost guard',
    { steps: [{ ...look, success: closed }, drop] },
    { steps: [look, drop] },
    'look.success was removed',
  ],
  ['a lost step', { steps: [look, drop] }, { steps: [drop] }, 'steps.look was removed'],
  ['steps in another order', { steps: [look, drop] }, { steps: [drop, look] }, 'step_order is now ["drop","look"]'],
  ['another script', { script: 'return 1' }, { script: 'return 2' }, 'script.code'],
  [
    'another command',
    { cli: {} },
    { cli: { subcommand: ['reset', '--hard'] } },
    'runs "git reset --hard", not "git gc"',
  ],
  ['another folder', { cli: { cwd: 'a' } }, { cli: { cwd: 'b' } }, 'cwd'],
  ['another key', {}, { scheme: { in: 'query' } }, 'security_schemes.key.location: is now "query", not "header"'],
  ['another scope', {}, { security: ['admin'] }, 'security.0.key is now ["admin"], not []'],
  ['another address', {}, { baseUrl: 'http://127.0.0.1:1' }, 'base_url'],
  ['another place', {}, { query: { in: 'header' } }, 'params.q.location is now "header"'],
  ['a new default', {}, { query: { schema: { ...text, default: 'a' } } }, 'argument q (default) is now "a"'],
  ['a new exclusion', {}, { query: { schema: { ...text, not: { const: 'a' } } } }, 'argument q (not)'],
])('%s fails', async (_, old, now, message) => {
  expect((await failures(old, now)).join('\n')).toContain(message)
})

test.each([
  ['a step', { steps: [look] }, { steps: [{ ...look, description: 'Looks.' }] }],
  ['an argument', {}, { query: { description: 'Words.', example: 'a' } }],
  ['a scheme', {}, { scheme: { description: 'A key.' } }],
])('new words about %s are only listed', async (_, old, now) => {
  const changes = diffTools(await build(old), await build(now))
  expect(new Set(changes.map(({ breaking }) => breaking))).toEqual(new Set([false]))
})

test('a field that is not known yet breaks, in a skill, a tool or its rules', async () => {
  const old = await build({ cli: {} })
  const cli_tools = [{ ...old.cli_tools[0], later: [1], rules: { origins: [], later: true } }]
  expect(diffTools(old, { ...old, later: 'a', cli_tools }).map(({ breaking }) => breaking)).toEqual([true, true, true])
})

test('no value of an IR can change unreported', async () => {
  const operations = { '*': { mask: ['**.email'] }, listTickets: { fixed: { q: 'a' } }, getTicket: { success: closed } }
  const cli = { args: [{ name: 'prune', flag: '--prune', default: 'now' }], env: { A: 'b' } }
  const old = await build({ steps: [{ ...look, success: closed }, drop], cli, script: 'return 1', operations })
  // These repeat what is compared elsewhere, or say where a rule was written.
  const repeated =
    /\.(origins|endpoint_ids|kind)\b|^\.(resources|domains\.\d+\.name)|(params\.\d+|request_body|responses\.\d+)\.(schema|description|required)/
  const missed = []
  function change(value, path, replace) {
    if (repeated.test(path) || (value === null && path.endsWith('request_body'))) return
    if (typeof value !== 'object' || value === null) {
      const other = typeof value === 'boolean' ? !value : (value ?? '') + 1
      if (diffTools(old, replace(other)).length === 0) missed.push(path)
      return
    }
    for (const [key, inner] of Object.entries(value))
      change(inner, `${path}.${key}`, (other) => replace(Object.assign(structuredClone(value), { [key]: other })))
  }
  change(old, '', (ir) => ir)
  expect(missed).toEqual([])
})

describe('a removed reply field', () => {
  const ticket = { ...TICKET, owner: object({ id: text }) }
  const list = { name: 'list', endpoint: 'listTickets' }
  const each = { ...drop, for_each: '$steps.list.response.body', inputs: { path_params: { id: '$item.owner.email' } } }

  test.each([
    ['a rule', { operations: { '*': { mask: ['**.email'] } } }],
    ['a rule', { operations: { '*': { select: ['id', 'owner.email'] } } }],
    ['a rule', { operations: { getTicket: { success: "$response.body#/owner/email? != 'a'" } } }],
    [
      'a rule of tickets__delete__tickets_id',
      { operations: { dropTicket: { availableWhen: "$record#/owner/email == 'a'" } } },
    ],
    ['a relate', { relates: { getTicket: [{ id: 'dropTicket', when: "$response.body#/owner/email == 'a'" }] } }],
    ['the workflow tidy', { steps: [{ ...look, success: "$response.body#/owner/email != 'a'" }] }],
    ['the workflow tidy', { steps: [list], outputs: { first: '$steps.list.response.body[0].owner.email' } }],
    ['the workflow tidy', { steps: [list, each] }],
    ['the workflow tidy', { steps: [list, { ...each, for_each: ['$steps.list.response.body[0]'] }] }],
    ['the saved script count', { script: 'return (await api.listTickets({})).map(({ owner: { email } }) => email)' }],
  ])('fails while %s reads it: %j', async (reader, readers) => {
    // A build would refuse some of these readers, so only the schemas are swapped.
    const [old, now] = [await build(readers), await build({ ticket })]
    const messages = diffTools(old, { ...old, schemas: now.schemas }).map(({ message }) => message)
    expect(messages).toContain(`reply owner.email was removed, but ${reader} reads it`)
  })

  test('passes where only its namesake, or a comment, is read', async () => {
    const readers = {
      steps: [look],
      outputs: { id: '$steps.look.response.body.id' },
      script: 'return api.listTickets({}) // id',
    }
    // A ticket is a request's body too, and only that breaks.
    expect(await failures(readers, { ...readers, ticket: { ...TICKET, owner: object({ email: text }) } })).toEqual([
      'tickets__post__tickets: argument body.owner.id was removed',
    ])
  })
})
