// What is sent is what the user typed and saw, once.
import { expect, onTestFinished, test } from 'vitest'
import { writeFiles } from '../../support/files.js'
import { clinic, configOf, holdBack, open, sharedBackend, sharedInspector } from '../../support/inspector.js'

const api = sharedBackend()
const inspector = sharedInspector(() => ({
  'openapi.json': clinic(api.url),
  ...configOf({ name: 'clinic', openapi: 'openapi.json' }),
}))

async function rebuildWith(document) {
  onTestFinished(async () => {
    writeFiles(inspector.cwd, { 'openapi.json': clinic(api.url) })
    const built = async () => (await fetch(`${inspector.url}api/overview`)).text()
    await expect.poll(built).not.toContain('Changed')
  })
  writeFiles(inspector.cwd, { 'openapi.json': { ...document, info: { title: 'Changed', version: '2' } } })
}

test('a typed id stays after the link under an error, another tool and a reload', async () => {
  const { page, field, send, choose, textOf } = await open(inspector, '#tool=weighPet')
  expect(await field('petId').inputValue()).toBe('')
  await field('petId').fill('p42')
  await field('weight').fill('heavy')
  await send()
  expect(await textOf('.outcome')()).toContain('INVALID_ARGUMENTS')
  await page.getByRole('link', { name: 'Correct the arguments' }).click()
  expect([await field('petId').inputValue(), await page.evaluate(() => document.activeElement.id)]).toEqual([
    'p42',
    'argument-weight',
  ])
  await choose('List pets')
  await choose('Weigh a pet')
  await page.reload()
  await field('weight').fill('9')
  await send()
  expect(api.sent()).toEqual(['PATCH /pets/p42?weight=9'])
})

test('a double click, a held key and a press during the call each send once', async () => {
  const { page, button, field, calling, send } = await open(inspector, '#tool=admitPet')
  await field('body').fill('{"name":"a"}')
  await calling(() => button('Send').dblclick())
  // The second click comes after the reply.
  await button('Send').evaluate((send) =>
    send.dispatchEvent(new MouseEvent('click', { detail: 2, cancelable: true, bubbles: true })),
  )
  await field('body').fill('{"name":"b"}')
  await button('Send').focus()
  await calling(() => page.keyboard.down('Enter'))
  await page.keyboard.down('Enter')
  await page.keyboard.up('Enter')

  await field('body').fill('{"name":"c"}')
  const release = await holdBack(page, /api\/call/)
  await page.keyboard.press('Control+Enter')
  await page.keyboard.press('Control+Enter')
  await calling(release)
  await field('body').fill('{"name":"d"}')
  await send()
  expect(api.sent()).toEqual([...'abcd'].map((name) => `POST /pets {"name":"${name}"}`))
})

test('while another tool loads, the old form is gone', async () => {
  const { page, field, textOf, send } = await open(inspector, '#tool=deletePet')
  await field('petId').fill('p1')
  const release = await holdBack(page, /api\/tool/)
  await page.locator('aside a', { hasText: 'List pets' }).click()
  await expect.poll(textOf('main')).toBe('Loading…')
  await page.locator('main').press('Control+Enter')
  release()
  await send()
  expect(api.sent()).toEqual(['GET /pets'])
})

test('the Base URL and the token stay as they were set', async () => {
  const { page, send, choose, textOf, button } = await open(inspector, '#tool=listPets')
  await page.getByLabel('Token or API key').fill('s3cret-token')
  await send()
  await page.getByLabel('Token or API key').fill('')
  await page.getByLabel('Base URL').fill(`${api.url}/staging`)
  await choose('Read a pet')
  await send()
  await page.getByLabel('Base URL').fill('')
  await send()
  expect(await textOf('[role=alert]')()).toContain('Type a Base URL')
  await button('Reset').click()
  await send()
  expect(api.seen.map(({ url, headers }) => [url, headers.authorization])).toEqual([
    ['/pets', 'Bearer s3cret-token'],
    ['/staging/pets/example-id', undefined],
    ['/pets/example-id', undefined],
  ])
})

test("an untouched Base URL follows the document's servers, and no call goes to an address that was not shown", async () => {
  const { page, send, textOf } = await open(inspector, '#tool=listPets')
  await send()
  const release = await holdBack(page, /api\/overview/)
  const asked = page.waitForRequest(/api\/overview/)
  await rebuildWith(clinic(`${api.url}/v2`))
  await asked
  await send()
  expect(await textOf('[role=alert]')()).toContain(`changed to ${api.url}/v2. Nothing was sent`)
  release()
  await expect.poll(() => page.getByLabel('Base URL').inputValue()).toBe(`${api.url}/v2`)
  await send()
  expect(api.sent()).toEqual(['GET /pets', 'GET /v2/pets'])
})

test('a dropdown sends null, and whitespace is sent as typed', async () => {
  const { field, send, choose } = await open(inspector, '#tool=insure')
  await field('petId').fill('p1')
  await field('body').selectOption('null')
  await send()
  await choose('Weigh a pet')
  await field('petId').fill('p1')
  await field('note').fill('  ')
  await field('mood').selectOption({ index: 2 })
  await send()
  await field('note').fill('')
  await field('mood').selectOption({ index: 0 })
  await send()
  expect(api.sent()).toEqual([
    'PUT /pets/p1/insured null',
    'PATCH /pets/p1?note=%20%20&mood=%20very%20%20shy%20',
    'PATCH /pets/p1',
  ])
})

test('a dropdown shows a value that a rebuild took from its choices', async () => {
  const { field, textOf } = await open(inspector, '#tool=weighPet')
  await field('mood').selectOption({ index: 1 })
  await rebuildWith(clinic(api.url, { moods: ['wild'] }))
  await expect.poll(textOf('option:checked')).toBe('"calm" (not one of the choices)')
})

test('the requests shown are those sent, with the token masked', async () => {
  const replies = [{ status: 503 }, { status: 307, headers: { location: '/moved' } }]
  api.answer = () => replies.shift()
  const { page, send, textOf } = await open(inspector, '#tool=listPets')
  await page.getByLabel('Token or API key').fill('s3cret-token')
  await send()
  expect(await page.locator('[aria-label=Request] h3').allInnerTexts()).toEqual([
    'Request\n503',
    'Retry\n307',
    'Redirect\n200',
  ])
  expect(await page.locator('[aria-label=Request] pre').allInnerTexts()).toEqual(
    api.seen.map(({ url }) => expect.stringMatching(`^GET ${api.url}${url}\n[^]*authorization: \\[redacted\\]`)),
  )
  expect(await textOf('body')()).not.toContain('s3cret-token')
})

test('no credential is stored over a reload, and its marker cannot be sent', async () => {
  const { page, field, send, textOf } = await open(inspector, '#tool=admitPet')
  await page.getByLabel('Token or API key').fill('s3cret-token')
  await field('body').fill('{"name": "rex", "password": "s3cret"}')
  await page.reload()
  await send()
  expect(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage, history.state]))).not.toContain(
    's3cret',
  )
  expect([await textOf('[role=alert]')(), api.sent()]).toEqual([expect.stringContaining('Type the real value'), []])
})

test('Ctrl+Enter sends from the row of the open tool, and never from the search box', async () => {
  const { page, choose, calling, textOf } = await open(inspector, '#tool=admitPet')
  await page.getByRole('searchbox').fill('read a pet')
  await page.keyboard.press('Control+Enter')
  await expect.poll(textOf('.lead')).toContain('Read a pet')
  await page.getByRole('searchbox').fill('')
  await choose('List pets')
  await calling(() => page.keyboard.press('Control+Enter'))
  expect(api.sent()).toEqual(['GET /pets'])
})

test("an operation's own server is named beside Send, until a Base URL is typed", async () => {
  const { page, send, textOf } = await open(inspector, '#tool=status')
  expect(await textOf('form .actions')()).toContain(`${api.url}/elsewhere`)
  await send()
  await page.getByLabel('Base URL').fill(`${api.url}/staging`)
  await send()
  expect(api.sent()).toEqual(['GET /elsewhere/status', 'GET /staging/status'])
})
