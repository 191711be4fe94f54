// A plan is shown as a table, applied once on its own backend, and undone.
import { expect, test } from 'vitest'
import { boardBackend, boardDocument, PIN } from '../../support/board.js'
import { configOf, open, sharedInspector } from '../../support/inspector.js'

const handOver = {
  name: 'hand-over',
  description: 'Give a task to bob',
  steps: [{ name: 'give', endpoint: 'updateTask', inputs: { path_params: { id: 't2' }, body: { owner: 'bob' } } }],
}
const inspector = sharedInspector(() => ({
  'openapi.json': { ...boardDocument(), servers: [{ url: 'http://127.0.0.1:9' }] },
  'hand-over.json': handOver,
  ...configOf({
    name: 'board',
    openapi: 'openapi.json',
    workflows: ['hand-over.json'],
    operations: { '*': { mask: ['**.pin'] }, deleteTask: { confirm: true } },
  }),
}))

async function openOnBoard(fragment = '#page=script') {
  const board = await boardBackend()
  const view = await open(inspector, fragment)
  const { page, button, calling } = view
  await page.getByLabel('Base URL').fill(board.api.url)
  const press = (name) => calling(() => button(name).click())
  async function plan(code) {
    await page.getByLabel('Code').fill(code)
    await press('Plan')
  }
  const rows = async () =>
    (await page.locator('.rows tbody').allInnerTexts()).map((row) => row.replace(/\s+/g, ' ').trim())
  return { ...view, board, press, plan, rows }
}

const REASSIGN =
  "for (const { id } of await api.listTasks.all({})) await api.updateTask({ id, body: { owner: 'bob' } })"

test('500 changes are counted and filtered, with the odd one first, then applied once and undone', async () => {
  const { page, board, button, calling, press, plan, rows, textOf } = await openOnBoard()
  for (let n = 4; n <= 500; n++) board.tasks.set(`t${n}`, { ...board.tasks.get('t1'), id: `t${n}`, title: `Task ${n}` })
  board.tasks.get('t321').owner = 'zoe'
  const before = board.snapshot()
  await plan(REASSIGN)
  expect(board.writes()).toEqual([])
  expect(await page.locator('.subsets button').allInnerTexts()).toEqual(['All 500', 'Unusual 1'])
  expect((await rows())[0]).toBe('321 updateTask id="t321" "Task 321" Unusual owner "zoe" "bob"')
  await page.getByRole('button', { name: 'Show more' }).click()
  expect(await rows()).toHaveLength(500)
  await page.getByLabel('Filter changes').fill('t499')
  expect(await rows()).toEqual(['499 updateTask id="t499" "Task 499" owner "erin" "bob"'])

  await calling(() => button('Apply all 500 changes').dblclick())
  expect(board.writes()).toHaveLength(500)
  board.tasks.get('t7').owner = before.t7.owner = 'kim'
  await press('Undo')
  expect(await textOf('.outcome h3')()).toContain('499 writes undone')
  expect(await textOf('[aria-label="Not undone"]')()).toMatch(/updateTask.*"t7".*changed/s)
  expect(board.snapshot()).toEqual(before)
}, 180_000)

test('Apply and Undo go to the backend of the plan, whatever the bar says, also from History', async () => {
  const { page, board, button, field, press, goTo, textOf } = await openOnBoard('#tool=updateTask')
  const other = await boardBackend()
  await field('id').fill('t1')
  await field('body').fill('{"title":"New"}')
  await press('Plan')
  expect(await textOf('.outcome > .heading > .health')()).toBe('OK')
  await page.getByLabel('Base URL').fill(other.api.url)
  await button('Mock').click()
  await page.reload()
  await expect.poll(textOf('.follow-up')).toContain(board.api.url)
  await press('Apply 1 change')
  expect(board.tasks.get('t1').title).toBe('New')
  await goTo('History')
  await button('Undo').click()
  await expect.poll(textOf('.outcome h3')).toContain('1 write undone')
  expect([board.tasks.get('t1').title, other.sent()]).toEqual(['Task 1', []])
})

test("a workflow's plan that has changed is shown anew, and nothing is written until that is applied", async () => {
  const { board, press, rows, textOf } = await openOnBoard('#tool=hand-over')
  await press('Plan')
  board.tasks.get('t2').owner = 'zoe'
  await press('Apply 1 change')
  expect(await textOf('.outcome .heading')()).toContain('PLAN_CHANGED')
  expect(await rows()).toEqual(['1 updateTask id="t2" "Task 2" Not in the earlier plan owner "zoe" "bob"'])
  expect(board.writes()).toEqual([])
  await press('Apply 1 change')
  expect(board.writes()).toEqual(['PATCH /tasks/t2 {"owner":"bob"}'])
})

test('it says that a plan is incomplete, and which fields the backend ignored', async () => {
  const { press, plan, textOf } = await openOnBoard()
  await plan("if ((await api.closeTask({ id: 't1' })).closed) await api.closeTask({ id: 't2' })")
  expect(await textOf('.changes .warning')()).toContain('This plan is incomplete')
  await plan("await api.updateTask({ id: 't1', body: { owner: 'ghost' } })")
  await press('Apply 1 change')
  expect(await textOf('.findings')()).toMatch(/did not take.*updateTask\s+owner\s+"ghost"\s+"erin"/s)
})

test('the question for consent has the table, where masks hold and markup stays text', async () => {
  const { page, board, field, send, press, rows } = await openOnBoard('#tool=deleteTask')
  board.tasks.get('t3').title = '<img src=x>'
  await field('id').fill('t3')
  await send()
  expect((await rows())[0]).toMatch(/deleteTask id="t3" "<img src=x>" Cannot be undone.*"pin":"\[masked\]".* deleted$/)
  expect([await page.locator('dialog .rows').count(), await page.locator('img').count()]).toEqual([1, 0])
  expect(board.writes()).toEqual([])
  await press('Allow')
  expect(board.writes()).toEqual(['DELETE /tasks/t3'])
  expect(await page.content()).not.toContain(PIN)
  expect(await page.locator('.follow-up').count()).toBe(0)
})

test('on the mock, Apply is consent to its plan, and an undo that needs consent asks with its own table', async () => {
  const { page, board, button, press, plan, rows, textOf } = await openOnBoard()
  await button('Mock').click()
  await plan(
    "await api.deleteTask({ id: (await api.listTasks({}))[0].id })\nawait api.createTask({ body: { title: 'Cook' } })",
  )
  await button('Real backend').click()
  await press('Apply all 2 changes')
  await press('Undo')
  expect(await textOf('dialog')()).toMatch(/to the mock.*deleteTask.*"Cook"/s)
  await button('Cancel').click()
  expect(await rows()).toHaveLength(2)
  await press('Undo')
  await press('Allow')
  expect(await textOf('.outcome')()).toMatch(/1 write undone\s+Not undone \(1\)/)
  expect([await page.locator('.follow-up').count(), board.sent()]).toEqual([0, []])
})
