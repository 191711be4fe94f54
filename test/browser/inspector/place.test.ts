// The user keeps their place, and is told where they are.
import http from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { writeFiles } from '../../support/files.js'
import {
  clinic,
  configOf,
  holdBack,
  open,
  sharedBackend,
  sharedInspector,
  startInspector,
} from '../../support/inspector.js'

const MARKUP = '<img src=x onerror=alert(1)>'
const LONG = `${MARKUP} and a summary that is much too long for any list`
const things = Array.from({ length: 1227 }, (_, at) => [
  `/things${at}`,
  { get: { tags: ['things'], summary: at === 0 ? LONG : `Count thing ${at}`, responses: {} } },
])
const workflow = {
  name: 'checkup',
  steps: [
    { name: 'admit', endpoint: 'admitPet', inputs: { body: { name: 'rex' } } },
    { name: 'weigh', endpoint: 'weighPet', inputs: { path_params: { petId: '$steps.admit.response.body.id' } } },
  ],
}
const api = sharedBackend()
const inspector = sharedInspector(() => ({
  'openapi.json': clinic(api.url, { paths: Object.fromEntries(things) }),
  'checkup.json': workflow,
  ...configOf({ openapi: 'openapi.json', workflows: 'checkup.json' }),
}))
const scrollOf = (page, selector) => () => page.locator(selector).evaluate(({ scrollTop }) => Math.round(scrollTop))

test('Back and reload keep the search text, the format and the place in a long list', async () => {
  const { page, choose, goTo, textOf } = await open(inspector)
  await page.getByRole('searchbox').fill('thing')
  await page.getByRole('button', { name: /^MCP/ }).click()
  await expect.poll(textOf('aside h2')).toMatch(/agent finds/i)
  await expect.poll(() => page.locator('aside a').count()).toBe(200)
  await page.locator('aside a').last().scrollIntoViewIfNeeded()
  await choose('Count thing 345')
  const top = await scrollOf(page, 'aside ul')()
  const place = async () => [
    await page.getByRole('searchbox').inputValue(),
    (await textOf('.tabs [aria-pressed=true]')()).slice(0, 3),
    await scrollOf(page, 'aside ul')(),
  ]
  expect(top).toBeGreaterThan(10_000)
  await goTo('files')
  await page.getByLabel('Filter files').first().waitFor()
  await page.goBack()
  await expect.poll(place).toEqual(['thing', 'MCP', top])
  await page.reload()
  await expect.poll(place).toEqual(['thing', 'MCP', top])
})

test('a relate fills the next form, and Back gives the call and its reply again', async () => {
  const { page, field, send, textOf } = await open(inspector, '#tool=admitPet')
  await field('body').fill('{"name": "rex"}')
  await send()
  await page.locator('.next a', { hasText: 'GET /pets/{petId}' }).click()
  await expect.poll(() => field('petId').inputValue()).toBe('p7')
  for (const step of [() => page.goBack(), () => page.reload()]) {
    await step()
    await expect.poll(textOf('[aria-label="Full reply"]')).toContain('"id": "p7"')
    expect(await field('body').inputValue()).toBe('{"name": "rex"}')
  }
  expect(api.sent()).toHaveLength(1)
})

test('at 800 px the reply comes into view, and the next tool starts at the top', async () => {
  const { page, field, send, choose } = await open(inspector, '#tool=weighPet', {
    viewport: { width: 800, height: 500 },
  })
  await field('petId').fill('p7')
  await send()
  const isInView = () =>
    page.locator('[aria-label="Lean reply"]').evaluate((reply) => reply.getBoundingClientRect().top < innerHeight - 20)
  await expect.poll(isInView).toBe(true)
  const top = await scrollOf(page, 'main')()
  expect(top).toBeGreaterThan(0)
  const widths = await page
    .locator('html, main')
    .evaluateAll((all) => all.map((one) => one.scrollWidth - one.clientWidth))
  expect(widths).toEqual([0, 0])
  await choose('Read a pet')
  expect(await scrollOf(page, 'main')()).toBe(0)
  await page.goBack()
  await expect.poll(scrollOf(page, 'main')).toBe(top)
})

test('by keyboard alone: Enter opens a result of what was typed, and Ctrl+Enter sends', async () => {
  const { page, textOf, calling } = await open(inspector)
  await page.keyboard.press('/')
  await page.keyboard.insertText('保险')
  await expect.poll(textOf('aside li:first-child')).toMatch(/agent finds[\s\S]*修改保险状态/i)
  const release = await holdBack(page, /api\/search\?/)
  await page.keyboard.press('Control+A')
  await page.keyboard.insertText('discharging')
  await page.keyboard.press('Enter')
  release()
  await expect.poll(textOf('.lead')).toContain('Discharge a pet')
  await page.keyboard.press('Tab')
  await page.keyboard.press('Tab')
  await page.keyboard.type('p9')
  await calling(() => page.keyboard.press('Control+Enter'))
  expect(api.sent()).toEqual(['DELETE /pets/p9'])
})

test('with eight tabs open, each still answers', async () => {
  const { page, send } = await open(inspector, '#tool=listPets')
  for (let tabs = 1; tabs < 8; tabs++) {
    const tab = await page.context().newPage()
    await tab.goto(`${inspector.url}#page=problems`)
    await tab.getByText('Up to date').waitFor({ timeout: 60_000 })
  }
  await page.bringToFront()
  await send()
  expect(api.sent()).toEqual(['GET /pets'])
})

test('a bad link says what is wrong with it', async () => {
  const { page, textOf } = await open(inspector)
  const messages = {
    '#tool=admitPets': /no tool "admitPets".*admitPet/,
    '#skill=zoo': /no skill "zoo"/,
    '#page=settings': /no page "settings"/,
    '#tool=getPet&fill=%7B%22petId': /damaged/,
    '#page=files&file=mcp/none.md': /no file "mcp\/none.md"/,
    '#page=history&call=1': /no longer in the history/,
  }
  for (const [fragment, message] of Object.entries(messages)) {
    await page.goto(inspector.url + fragment)
    await expect.poll(textOf('[role=alert]')).toMatch(message)
  }
})

test('a graph names routes and has a legend, cut text has a tooltip, and markup stays text', async () => {
  api.answer = () => ({ json: { name: MARKUP } })
  const { page, textOf, choose, send } = await open(inspector, '#tool=checkup')
  expect(await page.locator('.graph a code').allInnerTexts()).toEqual(['POST /pets', 'PATCH /pets/{petId}'])
  expect(await textOf('[aria-label=Legend]')()).toContain('needs the earlier step')
  await choose(LONG)
  await send()
  const tooltipsOfCut = await page
    .locator('body *')
    .evaluateAll((all) =>
      all
        .filter((one) => getComputedStyle(one).textOverflow === 'ellipsis' && one.scrollWidth > one.clientWidth)
        .map((one) => one.closest('[title]')?.title),
    )
  expect(tooltipsOfCut).toContain(`GET /things0\n${LONG}`)
  expect(tooltipsOfCut).not.toContain(undefined)
  expect([await textOf('[aria-label="Full reply"]')(), await page.locator('img').count()]).toEqual([
    expect.stringContaining(MARKUP),
    0,
  ])
})

test('files show their cost, in light and in dark', async () => {
  const { page, goTo, textOf } = await open(inspector)
  await goTo('files')
  await page.getByRole('link', { name: 'llms.txt' }).click()
  await expect.poll(textOf('main')).toMatch(/\d+ tokens[\s\S]*## Domains/)
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor)
  const light = await background()
  await page.emulateMedia({ colorScheme: 'dark' })
  expect(await background()).not.toBe(light)
})

test('it follows saves, and says so when the server has stopped', async () => {
  const document = JSON.stringify(clinic(api.url))
  const own = await startInspector({ 'openapi.yaml': document, ...configOf({ openapi: 'openapi.yaml' }) })
  onTestFinished(own.stop)
  const { page, textOf, goTo } = await open(own)
  writeFiles(own.cwd, { 'openapi.yaml': document.replace('List pets', 'Roll call') })
  await expect.poll(textOf('aside')).toContain('Roll call')
  writeFiles(own.cwd, { 'openapi.yaml': 'openapi: 3.1.0\npaths: [\n' })
  await expect.poll(textOf('[role=status]')).toContain('Build failed')
  expect(await textOf('aside')()).toContain('Roll call')
  await goTo('problems')
  await expect.poll(textOf('main')).toMatch(/openapi\.yaml:\d+:\d+/)
  writeFiles(own.cwd, { 'openapi.yaml': document })
  await expect.poll(textOf('main')).toContain('No problems')

  await goTo('tools')
  await own.stop()
  await page.getByRole('searchbox').fill('zebra')
  await expect.poll(textOf('[role=status]')).toBe('The server has stopped')
  await expect.poll(textOf('aside')).toContain('does not answer')
  expect(await textOf('aside')()).not.toContain('Nothing matches')
})

test.each([{ origin: 'https://elsewhere.example' }, { host: 'elsewhere.example' }])(
  'it refuses %j',
  async (headers) => {
    const reply = await new Promise((resolve) => http.get(`${inspector.url}api/history`, { headers }, resolve))
    expect(reply.resume().statusCode).toBe(403)
  },
)
