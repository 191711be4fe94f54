import fs from 'node:fs'
import path from 'node:path'
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { execa } from 'execa'
import { expect, onTestFinished, test } from 'vitest'
import { envelopeOf, x } from '../support/commands.js'
import { filesIn, readText, repoRoot, scratch } from '../support/files.js'
import { hosted, send } from '../support/hosting.js'

const env = {
  TENANT: 'acme',
  X_CLI_SUPPORT_DESK_CRM_TOKEN: 'crm-token',
  X_CLI_SUPPORT_DESK_BILLING_TOKEN: 'billing-token',
}

async function startExample() {
  const cwd = scratch()
  fs.cpSync(path.join(repoRoot, 'examples/support-desk'), cwd, { recursive: true })
  const services = execa(process.execPath, ['services.mjs'], { cwd, env: { PORT: '0' }, reject: false })
  onTestFinished(() => void services.kill())
  const lines = services[Symbol.asyncIterator]()
  const flags = ['--base-url', (await lines.next()).value, '--base-url', (await lines.next()).value]
  await x(['emit', '--strict'], { cwd, reject: true })
  return { cwd, flags, out: path.join(cwd, 'dist/skills') }
}

test("the README's commands give what it says, and no page shows what the rules keep back", async () => {
  const { cwd, flags, out } = await startExample()
  const rows = [...readText(cwd, 'README.md').matchAll(/^\| `api (.*?)` \| `(.*?)`/gm)]
  expect(rows.length).toBeGreaterThan(8)
  for (const [, command, expected] of rows) {
    const args = [
      path.join(out, 'anthropic/support-desk/scripts/api.mjs'),
      '--roles',
      'agent',
      ...command.split(' '),
      ...flags,
    ]
    const { all, failed } = await execa(process.execPath, args, { env, all: true, reject: false })
    expect([command, all, failed]).toEqual([command, expect.stringContaining(expected), /^[A-Z_]+$/.test(expected)])
    expect(all).not.toMatch(/QQ\d|4111|Ada Other/)
  }
  const pages = filesIn(out).filter((file) => /\.(md|txt|json)$/.test(file) && !file.includes('.x-cli'))
  expect(pages.filter((page) => readText(out, page).includes('tenantId'))).toEqual([])
}, 120_000)

test('over HTTP, a person is asked before a delete, and relates lead from one service to the other', async () => {
  const { flags, out } = await startExample()
  const { url } = await hosted(
    path.join(out, 'mcp/support-desk'),
    ['--mcp', '--confirm', 'elicit', '--roles', 'admin', ...flags],
    { env },
  )
  const client = new Client(
    { name: 'test', version: '1' },
    { capabilities: { elicitation: {} }, versionNegotiation: { mode: { pin: '2026-07-28' } } },
  )
  const asked = []
  client.setRequestHandler('elicitation/create', ({ params }) => ({
    action: 'accept',
    content: { confirm: asked.push(params.message) > 1 },
  }))
  await client.connect(new StreamableHTTPClientTransport(new URL(url)))
  onTestFinished(() => client.close())
  const call = async (name, args) => envelopeOf(await client.callTool({ name, arguments: args }))

  expect(client.getInstructions()).toContain("Acme's support desk")
  const { relates } = await call('crm.getCustomer', { id: 'c1' })
  expect(relates).toContainEqual(expect.objectContaining({ path: '/billing/invoices', args: { customerId: 'c1' } }))
  const remove = async () => (await call('crm.deleteCustomer', { id: 'c2', _confirm: true })).error?.code
  expect([await remove(), await remove()]).toEqual(['CONFIRMATION_DECLINED', undefined])
  expect(asked[0]).toMatch(/Delete a customer for good.*"c2".*"acme"/s)
  expect((await call('crm.getCustomer', { id: 'c2' })).error.code).toBe('NOT_FOUND')
}, 120_000)

test('a viewer, an agent and an admin get different pages and next steps from one server', async () => {
  const { cwd, flags, out } = await startExample()
  await execa(process.execPath, ['tokens.mjs'], { cwd })
  const jwtFlags = readText(cwd, 'README.md')
    .match(/--(public-url|jwt-\S+) \S+/g)
    .flatMap((flag) => flag.split(' '))
  const { url } = await hosted(path.join(out, 'mcp/support-desk'), ['--agentic', ...jwtFlags, ...flags], { env, cwd })
  async function viewAs(role) {
    const headers = { authorization: `Bearer ${readText(cwd, `dist/tokens/${role}`)}` }
    const get = (target) => send(new URL(target, url), { headers })
    const index = (await get('/api/llms.txt')).text
    const linked = await Promise.all([...index.matchAll(/\]\((llms\/.*?)\)/g)].map(([, page]) => get(`/api/${page}`)))
    const pages = [index, ...linked.map(({ text }) => text)].join('\n')
    const writesAfter = async (target) =>
      (await get(target)).json.relates.flatMap(({ method, path, args }) =>
        method === 'GET' || path.endsWith('/search') || path.startsWith('/crm') !== target.startsWith('/crm')
          ? []
          : `${method} ${path.split('/').at(-1)} ${Object.values(args ?? {})}`,
      )
    return {
      pages: ['GET', 'PATCH', 'DELETE', 'refund-invoice', 'discount'].filter((word) => pages.includes(word)),
      customer: (await writesAfter('/crm/customers/c1')).sort(),
      paid: await writesAfter('/billing/invoices/i2'),
      open: await writesAfter('/billing/invoices/i3'),
    }
  }
  const ofInvoices = { paid: ['POST refund-invoice i2'], open: ['POST discount i3'] }
  expect(await Promise.all(['admin', 'viewer', 'agent'].map(viewAs))).toEqual([
    {
      pages: ['GET', 'PATCH', 'DELETE', 'refund-invoice', 'discount'],
      customer: ['DELETE {id} c1', 'PATCH {id} c1'],
      ...ofInvoices,
    },
    { pages: ['GET'], customer: [], paid: [], open: [] },
    { pages: ['GET', 'PATCH', 'refund-invoice', 'discount'], customer: ['PATCH {id} c1'], ...ofInvoices },
  ])
}, 120_000)

test('its jobs pass on the mock and on the services', async () => {
  const { cwd, flags } = await startExample()
  expect((await x(['test'], { cwd })).stdout).toContain('5 jobs: 5 passed.')
  const { stdout } = await x(['test', ...flags], { cwd, env })
  expect(stdout).toContain('5 jobs: 5 passed. 2 writes undone, and 1 could not be.')
})
