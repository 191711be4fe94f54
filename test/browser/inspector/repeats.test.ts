// A call is repeated on the backend that it went to, and no work is lost on the way.
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { xBin } from '../../support/commands.js'
import { json, operation, param, text } from '../../support/desk.js'
import { clinic, configOf, open, REX, sharedBackend, sharedInspector } from '../../support/inspector.js'

const optional = (name, schema = text) => param(name, 'query', { required: false, schema })
const integer = { type: 'integer' }
const paths = {
  '/notes': {
    get: {
      ...operation(
        'notes',
        [optional('max_tokens', integer), optional('cursor_token'), optional('page_access_token')],
        undefined,
        {},
      ),
      security: [],
    },
  },
  '/visits': {
    get: operation('visits', [optional('page', { ...integer, default: 1 })], undefined, json({ type: 'array' })),
  },
}
const version = { name: 'version', command: process.execPath, subcommand: ['-p', '1'], output: 'json' }
const admit = { name: 'admit', endpoint: 'admitPet', inputs: { body: { name: 'rex' } } }
const weigh = (petId) => ({ name: 'weigh', endpoint: 'weighPet', inputs: { path_params: { petId } } })

const api = sharedBackend()
const flagged = sharedBackend()
const args = [xBin, 'inspect', '--base-url']
const inspector = sharedInspector(() => {
  args.push(flagged.url)
  return {
    'openapi.json': clinic(api.url, { paths }),
    'cli.json': { tools: [version] },
    'flows/checkup.json': { name: 'checkup', steps: [admit, weigh('$steps.admit.response.body.id')] },
    'flows/stamp.json': { name: 'stamp', steps: [{ name: 'ask', cli: 'version' }, weigh('$steps.ask.output.id')] },
    ...configOf({
      openapi: 'openapi.json',
      outDir: 'skills',
      cliTools: 'cli.json',
      workflows: 'flows/*.json',
      operations: { deletePet: { confirm: true } },
    }),
  }
}, args)

async function copy(scope, label) {
  const shown = scope.locator('[aria-label=Copied]:visible')
  const readShown = async () => (await shown.allInnerTexts()).join()
  const before = await readShown()
  await scope.getByRole('button', { name: label, exact: true }).click()
  await expect.poll(readShown).not.toBe(before)
  return readShown()
}
const runShell = (command) => execa('sh', ['-c', command], { cwd: inspector.cwd })

test('a copy runs from the project, with nothing built, and goes where the call went', async () => {
  const { page, field, send, goTo } = await open(inspector, '#tool=admitPet')
  await field('body').fill('{"name":"a"}')
  await send()
  await runShell(await copy(page, 'Shell'))
  for (const label of ['Script', 'Client']) expect((await copy(page, label)).split('\n')[0]).toContain(flagged.url)

  await goTo('script')
  await page.getByLabel('Base URL').fill(`${flagged.url}/typed`)
  await page.getByLabel('Token or API key').fill('s3cret-token')
  await page.getByLabel('Code').fill("await api.admitPet({ body: { name: 'a' } })")
  await send()
  const command = await copy(page, 'Shell')
  expect([command, command.includes('s3cret')]).toEqual([expect.stringMatching(/^# The token/), false])
  await runShell(command)
  const writes = ['/pets', '/pets', '/typed/pets', '/typed/pets'].map((path) => `POST ${path} {"name":"a"}`)
  expect([flagged.sent(), api.sent()]).toEqual([writes, []])
})

test("a plan's shell copy writes nothing", async () => {
  const { page, button, calling } = await open(inspector, '#page=script')
  await page.getByLabel('Code').fill("await api.admitPet({ body: { name: 'a' } })")
  await calling(() => button('Plan').click())
  const { stdout } = await runShell(await copy(page, 'Shell'))
  expect([stdout, flagged.sent()]).toEqual([expect.stringContaining('admitPet'), []])
})

test('a link opens in a new tab with the backend of its own tab', async () => {
  const { page, field, send } = await open(inspector, '#tool=admitPet')
  await page.getByLabel('Base URL').fill(`${flagged.url}/first`)
  await field('body').fill('{"name":"a"}')
  await send()
  async function openRelate() {
    const link = page.locator('.next a', { hasText: 'GET /pets/{petId}' })
    const [tab] = await Promise.all([page.context().waitForEvent('page'), link.click({ modifiers: ['Control'] })])
    await tab.bringToFront()
    expect(await tab.getByLabel('Base URL').inputValue()).toBe(`${flagged.url}/first`)
    return tab
  }
  await (await openRelate()).getByLabel('Base URL').fill(`${flagged.url}/second`)
  await page.bringToFront()
  const tab = await openRelate()
  await tab.locator('[type=submit]').click()
  await expect.poll(() => flagged.sent().at(-1)).toBe('GET /first/pets/p7')
})

test('a slow write finishes beside calls to other Base URLs', async () => {
  let release
  flagged.answer = () =>
    new Promise((resolve) => {
      release = resolve
    })
  const { page, field, send, choose, textOf } = await open(inspector, '#tool=admitPet')
  await field('body').fill('{"name":"slow"}')
  await page.locator('[type=submit]').click()
  await expect.poll(flagged.sent).toHaveLength(1)
  await choose('List pets')
  for (let other = 0; other < 10; other++) {
    await page.getByLabel('Base URL').fill(`${api.url}/${other}`)
    await send()
  }
  release({ status: 201 })
  await choose('Admit a pet')
  await expect.poll(textOf('.outcome .heading')).toContain('201')
  expect(api.sent()).toHaveLength(10)
})

test("a workflow's call shows its reply, and is copied and reopened from History", async () => {
  flagged.answer = () => ({ json: { ...REX, access_token: 'issued-token' } })
  const { page, field, send, goTo } = await open(inspector, '#tool=checkup')
  await send()
  await goTo('history')
  await page.locator('.lead', { hasText: 'Reopen' }).waitFor()
  const call = page.locator('.calls details').last()
  await call.locator('summary').click()
  expect(JSON.parse(await call.getByLabel('Reply').innerText())).toEqual({ ...REX, access_token: '[redacted]' })
  await runShell(await copy(call, 'Shell'))
  await call.getByRole('link', { name: 'Reopen' }).click()
  expect(await field('petId').inputValue()).toBe('p7')
  await send()
  expect(flagged.sent().slice(1)).toEqual(Array(3).fill('PATCH /pets/p7'))
})

test('what was typed and not sent is offered after a relate and after Reopen, also over a reload', async () => {
  const { page, field, send, choose, goTo } = await open(inspector, '#tool=getPet')
  const back = page.getByRole('link', { name: 'Back to what you typed' })
  await field('petId').fill('unsent')
  await choose('Admit a pet')
  await field('body').fill('{"name":"a"}')
  await send()
  await page.locator('.next a', { hasText: 'GET /pets/{petId}' }).click()
  await back.click()
  await expect.poll(() => field('petId').inputValue()).toBe('unsent')

  const code = page.getByLabel('Code')
  await goTo('script')
  await code.fill('return 1')
  await send()
  await code.fill('return 2')
  await goTo('history')
  await page.locator('pre.card', { hasText: 'return 1' }).waitFor()
  await page.getByRole('link', { name: 'Reopen' }).click()
  await page.reload()
  expect(await code.inputValue()).toBe('return 1')
  await back.click()
  await expect.poll(() => code.inputValue()).toBe('return 2')
})

test('only a secret is hidden, and an open operation gets no typed token', async () => {
  const { page, field, send, textOf } = await open(inspector, '#tool=notes')
  await page.getByLabel('Token or API key').fill('s3cret-token')
  const values = { max_tokens: '50', cursor_token: 'c1', page_access_token: 's3cret-page' }
  for (const [name, value] of Object.entries(values)) await field(name).fill(value)
  await send()
  expect(await textOf('[aria-label=Request]')()).toContain('max_tokens=50&cursor_token=c1&page_access_token=[redacted]')
  expect(flagged.seen.map(({ headers }) => headers.authorization)).toEqual([undefined])
  await page.reload()
  const kept = await Promise.all(Object.keys(values).map((name) => field(name).inputValue()))
  expect(kept).toEqual(['50', 'c1', '[redacted]'])
})

test('"Next page" fills the form again where it equals the address', async () => {
  const rows = Array.from({ length: 20 }, (_, id) => ({ id }))
  flagged.answer = () => ({ json: rows, headers: { link: `<${flagged.url}/visits?page=2>; rel="next"` } })
  const { page, field, send } = await open(inspector, '#tool=visits')
  for (let turn = 0; turn < 2; turn++) {
    await field('page').fill('1')
    await send()
    await page.getByRole('link', { name: 'Next page' }).click()
    await expect.poll(() => field('page').inputValue()).toBe('2')
  }
})

test('"Correct the arguments" goes to the field that the backend names', async () => {
  flagged.answer = () => ({ status: 422, json: { detail: [{ loc: ['query', 'note'], msg: 'Too short' }] } })
  const { page, field, send } = await open(inspector, '#tool=weighPet')
  await field('petId').fill('p1')
  await send()
  await page.getByRole('link', { name: 'Correct the arguments' }).click()
  expect(await page.evaluate(() => document.activeElement.id)).toBe('argument-note')
})

test("History's rows have the record's id, and its filter knows tools by name", async () => {
  flagged.answer = () => ({ json: { id: 'p88' } })
  const { page, field, send, goTo, textOf } = await open(inspector, '#page=script')
  await page.getByLabel('Code').fill("await api.insure({ petId: 'p1', body: true })")
  await send()
  await page.goto(`${inspector.url}#tool=insure`)
  await field('petId').fill('p77')
  await field('body').selectOption('true')
  await send()
  await page.goto(`${inspector.url}#tool=admitPet`)
  await page.locator('.lead', { hasText: 'Admit' }).waitFor()
  await send()
  await goTo('history')
  await expect.poll(textOf('aside li:first-child')).toMatch(/POST[\s\S]*p88/)
  await page.getByRole('searchbox').fill('insure')
  await expect.poll(textOf('aside a')).toMatch(/^PUT[^/]*\/pets\/\{petId\}\/insured[\s\S]*p77[\s\S]*Script/)
  await page.getByRole('searchbox').fill('admitPet')
  await expect.poll(textOf('aside a')).toMatch(/^POST/)
})

test('a script asks for a computed name, also after it has written, and repeats nothing', async () => {
  const { page, button, send, calling, textOf } = await open(inspector, '#page=script')
  const writes = () => flagged.sent().filter((line) => !line.startsWith('GET'))
  await page.getByLabel('Code').fill("await api['delete' + 'Pet']({ petId: 'p1' })")
  await send()
  await calling(() => button('Allow').click())
  expect(writes()).toEqual(['DELETE /pets/p1'])

  flagged.answer = () => ({ json: { ...REX, nickname: 'delete' } })
  await page.getByLabel('Code').fill(`const { nickname } = await api.admitPet({ body: { name: 'a' } })
    for (const petId of ['p2', 'p3']) await api[nickname + 'Pet']({ petId })`)
  await send()
  expect(await textOf('dialog')()).toMatch(/Allow deletePet\?[\s\S]*earlier calls have been made[\s\S]*"p2"/)
  expect(await textOf('dialog table')()).toMatch(/deletePet.*"p2"[\s\S]*"rex"[\s\S]*deleted/)
  await calling(() => button('Allow').click())
  await expect.poll(textOf('dialog')).toContain('"p3"')
  await calling(() => button('Cancel').click())
  expect(await textOf('.calls')()).toContain('CONFIRMATION_DECLINED')
  expect(writes().slice(1)).toEqual(['POST /pets {"name":"a"}', 'DELETE /pets/p2'])
})

test("a workflow that needs a CLI tool's output says that the mock runs none", async () => {
  const { button, send, textOf } = await open(inspector, '#tool=stamp')
  await button('Mock').click()
  await send()
  expect(await textOf('.outcome .failure')()).toMatch(/The mock runs no CLI tools\..*Run this on the real backend\.$/)
})
