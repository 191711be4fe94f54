import { readRoles } from '@x-cli/runtime'
import { createAgenticHandler } from '@x-cli/serve/agentic'
import { toAiTools } from '@x-cli/serve/ai'
import { createMcpHandler } from '@x-cli/serve/mcp'
import { createRuntime } from '@x-cli/serve/runtime'
import { expect, test } from 'vitest'
import { clientOf } from '../support/doors.js'
import { onTicket, ticketDesk, ticketIr, workflowOf } from '../support/tickets.js'

const RULES = { deleteTicket: { roles: ['admin', 'owner'] } }
const [VIEWER, ADMIN] = [{ roles: ['viewer'] }, { roles: ['viewer', 'admin'] }]
const rolesIn = (ir, name) => Object.values(ir.endpoints).find((each) => each.operation_id === name).rules?.roles

test('without the role, every answer is that of a skill which lacks the tool', async () => {
  const ruled = await ticketDesk(RULES, { build: workflowOf('purge', 'deleteTicket') })
  const lacking = await ticketDesk({}, { build: { exclude: ['id:deleteTicket'] } })
  const ask = ({ catalogue, call, run }) =>
    Promise.all([
      catalogue.tools(VIEWER).map(({ id }) => id),
      catalogue.search('delete a ticket', 10, VIEWER).then(({ results }) => results.map(({ id }) => id).sort()),
      catalogue.describe('getTicket', undefined, VIEWER),
      catalogue.describe('deleteTicket', undefined, VIEWER).catch(({ code, message }) => [code, message]),
      catalogue.runWorkflow('purge', { ticketId: 'a' }, VIEWER).catch(({ code, message }) => [code, message]),
      ...['getTicket', 'deleteTicket', 'deleteTickets', 'DELETE /tickets/{id}'].map((name) =>
        call(name, { id: 'a' }, VIEWER),
      ),
      run("await api.deleteTicket({ id: 'a' })", VIEWER),
      run("return describe('delete' + 'Ticket')", VIEWER),
    ])
  expect(await ask(ruled)).toEqual(await ask(lacking))
  expect(ruled.writes()).toEqual([])
  expect((await ruled.call('purge', { ticketId: 'a' }, ADMIN)).error).toBeNull()
  expect((await ruled.catalogue.describe('deleteTicket', undefined, ADMIN)).desc).toContain('(for admin or owner)')
})

test("a caller's own roles replace the server's, and a text is one role", async () => {
  const { catalogue } = await ticketDesk(RULES, { roles: ['admin'] })
  const sees = (context) => catalogue.tools(context).some(({ effect }) => effect === 'delete')
  const inContext = ['owner', 'not admin', new Set(['owner']), []].map((roles) => ({ context: { roles } }))
  expect([{}, { roles: [] }, ...inContext].map(sees)).toEqual([true, false, true, false, true, false])
})

test.each([
  ['roles', { roles: ['a', 7] }, ['a']],
  ['realm_access.roles', { realm_access: { roles: ['a'] } }, ['a']],
  ['https://example.com/roles', { 'https://example.com/roles': 'Super Admin' }, ['Super Admin']],
  ['scope', { scope: 'a b' }, ['a', 'b']],
  ['roles', {}, []],
])('the claim %s of %j', (claim, claims, roles) => expect(readRoles(claims, claim)).toEqual(roles))

test('a name outweighs a pattern wherever it stands, and a document only narrows one', async () => {
  const wipe = (roles) => ({ '/wipe': { post: { ...onTicket('wipe', []), 'x-agent': { roles } } } })
  const operations = {
    deleteTicket: { roles: ['admin'] },
    listTickets: { roles: false },
    '*': { roles: ['agent', 'admin'] },
  }
  const ir = await ticketIr(operations, { paths: wipe(['admin', 'guest']) })
  expect(['deleteTicket', 'listTickets', 'getTicket', 'wipe'].map((name) => rolesIn(ir, name))).toEqual([
    ['admin'],
    undefined,
    ['agent', 'admin'],
    ['admin'],
  ])
  expect(rolesIn(await ticketIr(operations, { paths: wipe(false) }), 'wipe')).toEqual(['agent', 'admin'])
  await expect(ticketIr(operations, { paths: wipe(['guest']) })).rejects.toThrow('no role in common')
})

test.each(['wipeAll', 'wipe_all', 'POST /wipe/', 'POST /wipe', 'post  /wipe', 'ID: wipe_all'])(
  'the key "%s" names one tool, and so outweighs a later pattern',
  async (key) => {
    const paths = { '/wipe/': { post: onTicket('wipe_all', []) } }
    const ir = await ticketIr({ [key]: { roles: ['admin'] }, '*': { roles: ['agent'] } }, { paths })
    expect(rolesIn(ir, 'wipe_all')).toEqual(['admin'])
  },
)

test('the audit log names the rule, once', async () => {
  const entries = []
  const runtime = createRuntime({ skill: await ticketIr(RULES), audit: (entry) => entries.push(entry) })
  await toAiTools(runtime, { tools: 'search' }).read.execute({ id: 'deleteTicket', arguments: { id: 'a' } })
  expect(entries).toMatchObject([{ rule: 'roles', error: 'NOT_ALLOWED' }])
})

test('a plan and an undo need the role afresh, and do not name the tool', async () => {
  const { catalogue, run, writes } = await ticketDesk(RULES)
  const { meta } = await run("await api.deleteTicket({ id: 'a' })", { ...ADMIN, mode: 'plan' })
  expect((await catalogue.apply(meta.plan.id, VIEWER)).envelope.error).not.toBeNull()
  const undoable = [VIEWER, ADMIN].map(
    async (caller) =>
      (await run('await api.createTicket({ body: {} })', { ...caller, mode: 'plan' })).meta.plan.changes[0].undoable,
  )
  expect(await Promise.all(undoable)).toEqual([false, true])
  const created = await run("await api.createTicket({ body: { title: 't' } })", VIEWER)
  const { data } = await run(`return undo('${created.meta.run}')`, VIEWER)
  expect(data.skipped).toMatchObject([{ reason: 'That needs a role which this caller does not have.' }])
  expect(writes()).toEqual(['/tickets {"title":"t"}'])
})

test('one server gives each caller its own lists and pages', async () => {
  const runtime = createRuntime({ skill: await ticketIr(RULES), lean: true, mock: true })
  const context = (request) => ({ roles: [request.headers.get('x-role')] })
  const [mcp, gateway] = [createMcpHandler(runtime, { context }), createAgenticHandler(runtime, { context })]
  const get = (role, path, method = 'GET') =>
    gateway(new Request(`http://localhost${path}`, { method, headers: { 'x-role': role } }))
  const shown = async (role) => {
    const client = await clientOf(mcp, { modern: true, headers: { 'x-role': role } })
    const texts = [
      await client.listTools(),
      await client.readResource({ uri: 'skill://test-api/llms/tickets.txt' }),
      await (await get(role, '/llms/tickets.txt')).text(),
      await (await get(role, '/_describe?id=DELETE+/tickets/a')).json().then(({ data }) => data),
      Object.keys(toAiTools(runtime, { context: { roles: [role] } })),
    ]
    return texts.map((text) => /delete/i.test(JSON.stringify(text)))
  }
  for (const role of ['admin', 'viewer', 'admin']) expect(await shown(role)).toEqual(Array(5).fill(role === 'admin'))
  const [hidden, absent] = await Promise.all(['DELETE', 'PUT'].map((method) => get('viewer', '/tickets/a', method)))
  expect([hidden.status, await hidden.text()]).toEqual([405, await absent.text()])
})

test('a pattern gives roles to every kind of tool, and a saved script needs those of its calls', async () => {
  const files = {
    'cli.json': { tools: [{ name: 'say', command: 'echo' }] },
    'purge.js': "export const description = 'Purge'\nexport default (api) => api.deleteTicket({ id: 'a' })",
  }
  const build = { files, cliTools: 'cli.json', workflows: 'purge.js' }
  const { catalogue } = await ticketDesk({ '*': { roles: ['viewer'] }, ...RULES }, { build })
  const listLocal = (caller) => catalogue.tools(caller).flatMap(({ id, kind }) => (kind === 'endpoint' ? [] : id))
  expect([{}, VIEWER, ADMIN].map(listLocal)).toEqual([[], ['say'], ['say', 'purge']])
})
