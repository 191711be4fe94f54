import { spawn } from 'node:child_process'
import http from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { backend } from '../support/backend.js'
import { newPage } from '../support/browser.js'
import { xBin } from '../support/commands.js'
import { documentWith } from '../support/compile.js'
import { fixture, readText, scratch, writeFiles } from '../support/files.js'

const petstore = readText(fixture('petstore/openapi.yaml'))

async function inspect(document = petstore, args = []) {
  const api = await backend(() => ({ json: { id: 'p7', name: 'rex' } }))
  const cwd = scratch({ 'openapi.yaml': document })
  const child = spawn(process.execPath, [xBin, 'inspect', 'openapi.yaml', '--base-url', api.url, ...args], { cwd })
  onTestFinished(() => void child.kill())
  let said = ''
  child.stderr.on('data', (chunk) => {
    said += chunk
  })
  await expect.poll(() => said).toContain('The inspector is at')
  const [url] = said.match(/http:\S+__x-cli\//)
  const page = await newPage()
  const requested = []
  const errors = []
  page.on('request', (request) => requested.push(request.url()))
  page.on('pageerror', (error) => errors.push(error))
  await page.goto(url)
  const textOf = (selector) => () => page.locator(selector).first().innerText()
  return { page, url, api, cwd, requested, errors, textOf }
}

test('a tool is found and called by keyboard, and a relate fills the next form', async () => {
  const { page, url, api, requested, errors, textOf } = await inspect()
  await page.locator('h1').waitFor()
  await page.keyboard.press('/')
  await page.keyboard.type('admit')
  await expect.poll(textOf('aside li')).toMatch(/agent finds[\s\S]*Admit a pet/i)
  await page.keyboard.press('ArrowDown')
  await page.keyboard.press('Enter')
  await expect.poll(textOf('h1')).toMatch(/POST\s+\/pets/)
  expect(await page.locator('.tabs button').allInnerTexts()).toEqual(
    ['Markdown', 'Anthropic', 'OpenAI', 'MCP', 'describe'].map((label) =>
      expect.stringMatching(`^${label}\\s+\\d+ tokens$`),
    ),
  )

  await page.getByLabel('body').fill('{"name": "rex"}')
  await page.getByLabel('Token or API key').fill('s3cret-token')
  await page.keyboard.press('Enter')
  await expect.poll(textOf('[aria-label=Reply]')).toContain('"id": "p7"')
  expect(await textOf('[aria-label=Request]')()).toContain(`POST ${api.url}/pets`)
  expect([api.seen[0].text, api.seen[0].headers.authorization]).toEqual(['{"name":"rex"}', 'Bearer s3cret-token'])
  expect(await textOf('main')()).not.toContain('s3cret-token')

  await page.getByRole('link', { name: 'GET /pets/{petId}', exact: true }).click()
  await expect.poll(() => page.getByLabel('petId').inputValue()).toBe('p7')
  expect([requested.filter((address) => !address.startsWith(url)), errors]).toEqual([[], []])
})

test('it follows saves: an edit, a fault with its line, and the mending', async () => {
  const { page, cwd, textOf } = await inspect()
  writeFiles(cwd, { 'openapi.yaml': petstore.replace('List pets', 'Roll call') })
  await expect.poll(textOf('aside')).toContain('Roll call')
  writeFiles(cwd, { 'openapi.yaml': 'openapi: 3.1.0\npaths: [\n' })
  await expect.poll(textOf('[role=status]')).toContain('Build failed')
  expect(await textOf('aside')()).toContain('Roll call')
  await page.getByRole('link', { name: 'problems' }).click()
  await expect.poll(textOf('main')).toMatch(/openapi\.yaml:\d+:\d+/)
  writeFiles(cwd, { 'openapi.yaml': petstore })
  await expect.poll(textOf('main')).toContain('No problems')
})

test('a workflow is drawn as a graph, and files show their cost', async () => {
  const { page, textOf } = await inspect(petstore, ['--workflow', fixture('petstore/adopt.yaml')])
  await expect.poll(() => page.locator('.graph b').allInnerTexts()).toEqual(['adopt', 'confirm'])
  expect(await page.locator('.edge').count()).toBe(1)
  await page.getByRole('link', { name: 'files' }).click()
  await page.getByRole('link', { name: 'llms.txt' }).click()
  await expect.poll(textOf('main')).toMatch(/\d+ tokens[\s\S]*## Entry APIs/)
})

test("a document's markup stays text, in light and in dark", async () => {
  const markup = '<img src=x onerror=alert(1)>'
  const { page, textOf } = await inspect(petstore.replace('List pets', markup))
  await expect.poll(textOf('aside')).toContain(markup)
  expect(await page.locator('img').count()).toBe(0)
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor)
  const light = await background()
  await page.emulateMedia({ colorScheme: 'dark' })
  expect(await background()).not.toBe(light)
})

test('a long list is drawn as it is scrolled, and searched whole', async () => {
  const paths = Array.from({ length: 1234 }, (_, at) => [`/things${at}`, { get: { tags: ['things'], responses: {} } }])
  const { page, textOf } = await inspect(documentWith(Object.fromEntries(paths)))
  const drawn = () => page.locator('aside a').count()
  await expect.poll(drawn).toBe(200)
  await page.locator('aside a').last().scrollIntoViewIfNeeded()
  await expect.poll(drawn).toBe(400)
  await page.getByRole('searchbox').fill('things1233')
  await expect.poll(textOf('aside')).toContain('/things1233')
})

test.each([{ origin: 'https://elsewhere.example' }, { host: 'elsewhere.example' }])(
  'it refuses %j',
  async (headers) => {
    const { url } = await inspect()
    const reply = await new Promise((resolve) => http.get(`${url}api/overview`, { headers }, resolve))
    expect(reply.resume().statusCode).toBe(403)
  },
)
