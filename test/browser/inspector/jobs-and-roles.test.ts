// The jobs of `x test`, and the page as a caller with one role, under the Vite dev server.
import { expect, onTestFinished, test } from 'vitest'
import { boardBackend, boardDocument } from '../../support/board.js'
import { writeFiles } from '../../support/files.js'
import { configOf, open, sharedInspector, viteArguments } from '../../support/inspector.js'

const document = boardDocument()
const solution = "await api.createTask({ body: { title: 'Cook' } })"
const jobs = [
  { name: 'add a task', solution, writes: { createTask: 1 } },
  { name: 'add <b>two</b>', solution, writes: { createTask: 2 } },
]
const inspector = sharedInspector(
  () => ({
    'openapi.json': {
      ...document,
      servers: [{ url: 'http://127.0.0.1:9' }],
      security: [{ bearer: [] }],
      components: { ...document.components, securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } } },
    },
    'jobs/tasks.json': jobs,
    ...configOf({
      name: 'board',
      openapi: 'openapi.json',
      jobs: 'jobs',
      operations: { closeTask: { roles: ['admin'] }, updateTask: { roles: ['admin', 'editor'] } },
    }),
  }),
  viteArguments,
)

test('jobs run on a mock although the bar says real, and on the backend only after a question', async () => {
  const board = await boardBackend()
  const before = board.snapshot()
  const { page, button, textOf } = await open(inspector, '#page=jobs')
  await page.getByLabel('Base URL').fill(board.api.url)
  await page.getByLabel('Token or API key').fill('typed-token-1')
  await button('Run all on the mock').click()
  await expect.poll(textOf('output')).toBe('1 passed, 1 failed, 0 not run')
  expect(await page.getByRole('article', { name: 'add <b>two</b>' }).innerText()).toMatch(
    /Failed.*tasks\.json:\d+.*createTask/s,
  )
  await button('Run all on the real backend…').click()
  expect(await textOf('dialog')()).toContain(board.api.url)
  await page.keyboard.press('Enter')
  expect(board.sent()).toEqual([])

  await button('Run all on the real backend…').click()
  await button('Allow').click()
  await expect.poll(() => page.getByText('1 write undone').count()).toBe(2)
  expect(board.writes()).toHaveLength(4)
  expect(board.api.seen[0].headers.authorization).toBe('Bearer typed-token-1')
  expect(board.snapshot()).toEqual(before)
})

test('a mistake in a job file is shown with its line, and the fix clears the old results', async () => {
  const { textOf } = await open(inspector, '#page=jobs')
  const restore = () => writeFiles(inspector.cwd, { 'jobs/tasks.json': jobs })
  onTestFinished(restore)
  writeFiles(inspector.cwd, { 'jobs/tasks.json': [{ ...jobs[0], writes: { createTusk: 1 } }] })
  await expect.poll(textOf('.problems')).toMatch(/jobs\/tasks\.json:\d+.*createTusk/s)
  restore()
  await expect.poll(textOf('output')).toBe('0 passed, 0 failed, 2 not run')
})

test('a role gets only its own tools, search results, relates and calls', async () => {
  const board = await boardBackend()
  const { page, field, send, goTo, textOf } = await open(inspector, '#tool=getTask')
  await page.getByLabel('Base URL').fill(board.api.url)
  await field('id').fill('t1')
  await send()
  expect(await textOf('.outcome')()).toContain('/close')

  await page.getByLabel('View as').selectOption({ label: 'editor' })
  await page.reload()
  await send()
  expect(await textOf('.outcome')()).not.toMatch(/\/close|closeTask/)
  expect(await textOf('aside')()).toContain('PATCH')
  expect(await textOf('aside')()).not.toContain('/close')
  await page.getByRole('searchbox').fill('close task')
  await page.getByText("What the agent's search answers").click()
  await expect.poll(textOf('[aria-label="Full search"]')).toContain('reopen')
  expect(await textOf('.answer')()).not.toMatch(/\/close|closeTask/)

  await page.getByLabel('View as').selectOption({ label: 'no role' })
  await goTo('Script')
  await page.getByLabel('Code').fill("await api.updateTask({ id: 't1', body: { title: 'New' } })")
  await send()
  expect(await textOf('.outcome .heading')()).toMatch(/SCRIPT_FAILED.*no role/s)
  expect(await textOf('.outcome > .failure')()).toContain('updateTask')
  expect(board.writes()).toEqual([])
  await page.goto(`${inspector.url}#tool=closeTask`)
  await expect.poll(textOf('.notice')).toContain('closeTask does not exist')
})
