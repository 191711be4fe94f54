// The owner sees the API as an agent will: under Vite, with rules, a login and two APIs.
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { execa } from 'execa'
import { expect, onTestFinished, test } from 'vitest'
import { documentWith } from '../../support/compile.js'
import { operation, param, SSN, variable } from '../../support/desk.js'
import { clinic, configOf, open, REX, sharedBackend, sharedInspector, viteArguments } from '../../support/inspector.js'

const ENV = { TENANT: 'tenant-acme' }
const charge = operation(
  'charge',
  [param('tenantId'), param('account', 'query', { schema: { type: 'integer' } })],
  { type: 'object' },
  {},
)
const login = {
  kind: 'login',
  request: { url: '/session', body: { password: 'configured-password' } },
  response: { token_path: 'token' },
}

const api = sharedBackend()
const inspector = sharedInspector(
  () => ({
    'pets.json': clinic(`${api.url}/clinic`),
    'billing.json': documentWith(
      { '/charges': { post: charge }, '/plans': { get: operation('plans', [], undefined, {}) } },
      { servers: [{ url: `${api.url}/billing` }] },
    ),
    'auth.json': { apis: { pets: { token: login } } },
    ...configOf({
      name: 'ops',
      devServer: { auth: 'auth.json' },
      apis: {
        pets: { openapi: 'pets.json', operations: { 'method:DELETE': { confirm: true }, '*': { mask: ['**.ssn'] } } },
        billing: { openapi: 'billing.json', operations: { charge: { fixed: { tenantId: variable('TENANT') } } } },
      },
    }),
  }),
  viteArguments,
  ENV,
)
let logins = 0
const isLogin = ({ url }) => url.endsWith('/session')
function answering(answer = () => undefined) {
  api.answer = (request) => (isLogin(request) ? { json: { token: `session-token-${++logins}` } } : answer(request))
}
const sent = () => api.seen.filter((request) => !isLogin(request)).map(({ line }) => line)
const tokensIn = (text) =>
  [...text.matchAll(/(Lean|Full)\s+([\d,]+) tokens/g)].map(([, form, count]) => [form, Number(count.replace(',', ''))])

test('a search, a description and a reply are each shown lean beside full, with their tokens', async () => {
  answering()
  const { page, textOf, send } = await open(inspector, '#tool=pets.getPet')
  await page.getByRole('searchbox').fill('weigh a pet')
  await page.getByText("What the agent's search answers").click()
  await page.getByRole('button', { name: /^describe/ }).click()
  await send()
  await expect.poll(textOf('[aria-label="Lean search"]')).toMatch(/^pets\.weighPet \(PATCH\)/)
  expect(JSON.parse(await textOf('[aria-label="Full search"]')()).data.results[0].method).toBe('PATCH')
  expect(await textOf('[aria-label="Lean description"]')()).toMatch(/^pets\.getPet \(GET\)/)
  expect(await textOf('[aria-label="Lean reply"]')()).toContain('Left out: empty fields')
  expect(JSON.parse(await textOf('[aria-label="Full reply"]')()).data).toEqual(REX)
  for (const card of ['.reads', '.outcome']) {
    const [[, lean], [, full]] = tokensIn(await textOf(card)())
    expect(lean).toBeLessThan(full)
  }
  expect(tokensIn(await textOf('.answer summary')()).map(([form]) => form)).toEqual(['Lean', 'Full'])
})

test('a script shows its result, its logs and each call, also when it fails', async () => {
  answering(({ url }) =>
    url.endsWith('/pets') ? { json: [REX] } : url.endsWith('/none') ? { status: 404 } : undefined,
  )
  const { page, textOf, send } = await open(inspector, '#page=script')
  const code =
    "const [pet] = await api.pets.listPets({})\nconsole.log('found', pet.id)\nawait api.pets.weighPet({ petId: pet.id, weight: 3 })\n"
  await page.getByLabel('Code').fill(`${code}return pet.name`)
  await send()
  expect([JSON.parse(await textOf('[aria-label="Full reply"]')()).data, await textOf('[aria-label=Logs]')()]).toEqual([
    'rex',
    'found p7',
  ])
  await page.locator('.calls summary').last().click()
  expect(await textOf('.calls')()).toMatch(
    /200\s+pets\.listPets[\s\S]*200\s+pets\.weighPet[\s\S]*PATCH \S+\/clinic\/pets\/p7\?weight=3/,
  )

  await page.getByLabel('Refuse writes').check()
  await send()
  expect(await textOf('.outcome')()).toMatch(
    /SCRIPT_FAILED[\s\S]*Line 3[\s\S]*found p7[\s\S]*NOT_ALLOWED\s+pets\.weighPet/,
  )
  expect(sent()).toEqual(['GET /clinic/pets', 'PATCH /clinic/pets/p7?weight=3', 'GET /clinic/pets'])
})

test('the mock takes the place of the backend, on every page, after a reload and in a new tab', async () => {
  answering()
  const { page, button, field, send, choose, goTo, textOf } = await open(inspector, '#tool=pets.admitPet')
  await button('Mock').click()
  await field('body').fill('{"name": "only in the mock"}')
  await send()
  await button('Shell').click()
  await expect.poll(textOf('[aria-label=Copied]')).toContain('--mock call')
  await page.reload()
  await choose('List pets')
  await send()
  expect(await textOf('.outcome')()).toMatch(/mock[\s\S]*only in the mock/)
  await goTo('script')
  expect([await textOf('.switch [aria-pressed=true]')(), api.seen]).toEqual(['Mock', []])
  const tab = await page.context().newPage()
  await tab.goto(inspector.url)
  expect(await tab.locator('.switch [aria-pressed=true]').innerText()).toBe('Mock')

  await goTo('tools')
  await button('Real backend').click()
  await send()
  expect(sent()).toEqual(['GET /clinic/pets'])
})

test('a tool shows its rules and where they were set, and confirm asks first', async () => {
  answering()
  const { page, button, field, send, calling, goTo, textOf } = await open(inspector, '#tool=pets.deletePet')
  expect(await textOf('[aria-label=Rules]')()).toMatch(
    /confirm\s+true\s+method:DELETE\s+x-cli\.config\.mjs:\d+[\s\S]*mask\s+\["\*\*\.ssn"\]/,
  )
  await field('petId').fill('p7')
  await calling(() => page.keyboard.press('Enter'))
  expect(await textOf('dialog')()).toMatch(/Allow pets\.deletePet\?[\s\S]*"p7"/)
  await page.keyboard.press('Enter')
  await expect.poll(textOf('[role=alert]')).toContain('Nothing was written')
  expect(await field('petId').evaluate((input) => input === document.activeElement)).toBe(true)
  expect(sent()).toEqual(['GET /clinic/pets/p7'])
  await send()
  await calling(() => button('Allow').click())

  await goTo('script')
  await page.getByLabel('Code').fill("await api.pets.deletePet({ petId: 'p8' })")
  await send()
  expect(await textOf('dialog')()).toMatch(/All 1[\s\S]*pets\.deletePet petId="p8"/)
  const writes = () => sent().filter((line) => !line.startsWith('GET'))
  expect(writes()).toEqual(['DELETE /clinic/pets/p7'])
  await calling(() => button('Allow').click())
  expect(writes()).toEqual(['DELETE /clinic/pets/p7', 'DELETE /clinic/pets/p8'])
})

test('each API has its own address and credentials', async () => {
  answering()
  const { page, send } = await open(inspector, '#page=script')
  await page.getByLabel('Base URL of billing').fill(`${api.url}/sandbox`)
  await page.getByLabel('Token or API key of billing').fill('billing-token')
  await page.getByLabel('Code').fill('await api.billing.plans({}); await api.pets.listPets({})')
  await send()
  expect(api.seen.filter((one) => !isLogin(one)).map(({ url, headers }) => [url, headers.authorization])).toEqual([
    ['/sandbox/plans', 'Bearer billing-token'],
    ['/clinic/pets', `Bearer session-token-${logins}`],
  ])
})

test('a request that is sent again after a new login is shown', async () => {
  const replies = [undefined, { status: 401 }]
  answering(() => replies.shift())
  const { send, textOf } = await open(inspector, '#tool=pets.listPets')
  await send()
  await send()
  expect(await textOf('[aria-label=Request] h3')()).toMatch(/Request\s+401\s+Again, with renewed credentials\s+200/)
  expect(await textOf('main')()).not.toContain('session-token')
})

test("an agent's calls are in the history, to reopen or copy, without secrets", async () => {
  answering(({ url }) => ({ json: { ...REX, url, ssn: SSN, access_token: 'issued-token' } }))
  const { page, button, field, goTo, send, textOf } = await open(inspector)
  await goTo('history')
  const client = new Client({ name: 'test', version: '1' })
  await client.connect(new StreamableHTTPClientTransport(new URL(`${inspector.url}mcp`)))
  onTestFinished(() => client.close())
  const call = (name, args) => client.callTool({ name, arguments: args })
  async function copies() {
    const texts = []
    for (const label of ['Shell', 'Script', 'Client']) {
      const before = await textOf('[aria-label=Copied]')()
      await button(label).click()
      await expect.poll(textOf('[aria-label=Copied]')).not.toBe(before)
      texts.push(await page.evaluate(() => navigator.clipboard.readText()))
    }
    return texts
  }

  const body = { name: 'rex', ssn: SSN, password: 'typed-password' }
  const { content } = await call('pets.admitPet', { body, _unchecked: true })
  expect(content[0].text).toContain('issued-token')
  await expect.poll(textOf('main')).toMatch(/POST\s+\/pets\/pets[\s\S]*agent/)
  const shown = [
    await textOf('body')(),
    ...(await copies()),
    await page.getByRole('link', { name: 'Reopen' }).getAttribute('href'),
  ]
  for (const secret of [SSN, 'typed-password', 'issued-token', 'session-token'])
    expect(shown.join()).not.toContain(secret)
  expect(shown[1]).toMatch(/^# Secrets were left out/)

  await call('billing.charge', { account: '9007199254740993', body: { note: "it's $5" } })
  await expect.poll(textOf('[aria-label=Request]')).toContain('tenantId=[fixed]')
  expect(await textOf('body')()).not.toContain(ENV.TENANT)
  const [shell, script, typed] = await copies()
  expect(typed).toMatch(
    /add "tenantId"\.\nawait api\.charge\(\{ account: 9007199254740993n, body: \{ note: "it's \$5" \} \}\)$/,
  )
  await execa('sh', ['-c', shell], { cwd: inspector.cwd, env: ENV })
  await page.getByRole('link', { name: 'Reopen' }).click()
  expect(await field('account').inputValue()).toBe('9007199254740993')
  await send()
  await goTo('script')
  await page.getByLabel('Code').fill(script)
  await send()
  const charged = `POST /billing/charges?account=9007199254740993&tenantId=${ENV.TENANT} {"note":"it's $5"}`
  expect(sent().slice(1)).toEqual(Array(4).fill(charged))

  await page.getByLabel('Code').fill("await api.pets.getPet({ petId: 'p9' })")
  await send()
  expect(await page.locator('.calls').textContent()).toContain('"ssn": "[masked]"')
  expect(await page.content()).not.toMatch(new RegExp(`${SSN}|issued-token`))
})
