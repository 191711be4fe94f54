import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { openBoard, PIN, stopClock } from '../../../../../test/support/board.js'
import { json, operation, param, ref } from '../../../../../test/support/desk.js'
import { scratch } from '../../../../../test/support/files.js'
import { createMemoryStore } from '../../store/memory.js'
import { summarizePlan } from '../../views/lean/plan.js'
import { leanReply } from '../../views/lean/reply.js'
import { renderPlanTable } from './table.js'

const assign = (id, owner = 'ada') => `await api.updateTask({ id: '${id}', body: { owner: '${owner}' } })`
const HAND_OVER =
  "for (const t of await api.listTasks.all({})) if (t.owner === 'erin') await api.updateTask({ id: t.id, body: { owner: 'ada' } })"
const SLEEP = 'await new Promise((wake) => setTimeout(wake, 1))'
const CONFIRM_DELETES = { 'effect:delete': { confirm: true } }

async function open(setting) {
  const board = await openBoard(setting)
  const plan = async (code) => {
    const { error, meta } = await board.run(code, { mode: 'plan' })
    expect(error).toBeNull()
    return meta.plan
  }
  const apply = async (id, context) => (await board.catalogue.apply(id, { whole: true, ...context })).envelope
  return { ...board, plan, apply }
}

function person(...answers) {
  const asked = []
  async function elicit({ message }) {
    return { action: 'accept', content: { confirm: answers[asked.push(message) - 1] } }
  }
  return { asked, elicit }
}

describe('a plan', () => {
  test('shows old and new values, and is written once however often it is applied', async () => {
    const { plan, apply, writes } = await open()
    const { id, complete, changes } = await plan(HAND_OVER)
    expect([complete, changes.length, writes()]).toEqual([true, 3, []])
    expect(changes[0]).toMatchObject({ before: { owner: 'erin' }, after: { owner: 'ada' }, undoable: true })
    const outcomes = [...(await Promise.all([apply(id), apply(id)])), await apply(id)]
    expect(outcomes.map(({ meta }) => [meta.writes, meta.run])).toEqual(
      Array(3).fill([{ updateTask: 3 }, outcomes[0].meta.run]),
    )
    expect(writes()).toHaveLength(3)
  })

  test.each([
    ['another record matches', (tasks) => tasks.set('t4', { id: 't4', owner: 'erin' }), HAND_OVER, 4],
    ['none matches', (tasks) => tasks.clear(), HAND_OVER, 0],
    ['an old value differs', (tasks) => Object.assign(tasks.get('t1'), { owner: 'bo' }), assign('t1'), 1],
  ])('writes nothing where %s', async (_, change, code, count) => {
    const { plan, apply, writes, tasks } = await open()
    const { id } = await plan(code)
    change(tasks)
    const { error, meta } = await apply(id)
    expect([error.code, meta.plan.changes.length, writes()]).toEqual(['PLAN_CHANGED', count, []])
  })

  test('stops before a write that it does not show, though the script catches that', async () => {
    const intercept = ({ url, method }, answer) =>
      method === 'PATCH' && url.endsWith('t2') ? { status: 409 } : answer()
    const { plan, apply, writes } = await open({ intercept })
    const { id } = await plan(
      `${assign('t1')}; try { ${assign('t2')} } catch { try { ${assign('t3', 'bo')} } catch {} }; ${assign('t3')}`,
    )
    for (const { error, meta } of [await apply(id), await apply(id)])
      expect([error.code, meta.writes]).toEqual(['PLAN_CHANGED', { updateTask: 1 }])
    expect(writes()).toHaveLength(2)
  })

  test('keeps its clock and its random numbers, also among calls made at once', async () => {
    const { plan, apply, tasks } = await open()
    const { id, changes } = await plan(`await Promise.all(['t1', 't2', 't3'].map(async (id) => {
      await api.getTask({ id })
      await api.updateTask({ id, body: { title: [Date.now(), new Date().toISOString(), Math.random()].join() } })
    }))`)
    expect((await apply(id)).error).toBeNull()
    const titles = [...tasks.values()].map(({ title }) => title)
    expect([titles, new Set(titles).size]).toEqual([changes.map(({ after }) => after.title), 3])
  })

  test.each([
    ['a refusal', 'try { await write(n, n === 30 ? {} : "a") } catch { await write(n, "refused") }', 'refused'],
    ['a field', 'made.push(await write(n, n === 30 ? made[20].title : "of " + n))', 'of 20'],
    ['a printed stand-in', 'made.push(await write(n, "a")); if (n === 30) console.log(made[20])', 'a'],
  ])('that has run ahead of its held writes goes back for %s', async (_, step, title) => {
    const { run, writes } = await open()
    const { meta } = await run(
      `const made = [], write = (n, title) => api.updateTask({ id: 't1', body: { title, owner: 'o' + n } })
      for (let n = 0; n < 40; n++) { console.log(n); ${step} }`,
      { mode: 'plan' },
    )
    const bodies = meta.plan.changes.map((change) => change.arguments.body)
    const counted = Array.from({ length: 40 }, (_, n) => String(n))
    expect([meta.plan.complete, bodies[30].title, writes()]).toEqual([true, title, []])
    expect(bodies.map(({ owner }) => owner.slice(1))).toEqual(counted)
    expect(meta.logs.filter((line) => !line.includes('"owner":"o20"'))).toEqual(counted)
  })

  const create = "const made = await api.createTask({ body: { title: 'New' } })"
  test.each([
    [
      "passes a new record's id on",
      `${create}; await api.updateTask({ id: made.id, body: { title: 'Of ' + made.id } })`,
      true,
      2,
      2,
    ],
    ['returns and prints a stand-in', `${create}; console.log(made); return [made]`, true, 1, 1],
    ['reads a field that was not sent', `${create}; if (!made.closed) ${assign('t1')}`, false, 1, 2],
    ['copies a stand-in', `${create}; const copy = { ...made }; ${assign('t1')}`, false, 1, 2],
    ['reads the new record', `${create}; await api.getTask({ id: made.id }); ${assign('t1')}`, false, 1, 2],
    ['waits after a write', `${SLEEP}; ${assign('t1')}; ${SLEEP}; ${assign('t2')}`, false, 1, 2],
    ['polls', `${assign('t1')}; while ((await api.getTask({ id: 't1' })).owner !== 'ada');`, false, 1, 1],
    [
      'empties a list',
      'for (let all; (all = await api.listTasks({})).length; ) await api.deleteTask({ id: all[0].id })',
      false,
      1,
      3,
    ],
  ])('of a script that %s', async (_, code, complete, shown, made) => {
    const { plan, apply, writes } = await open()
    const planned = await plan(code)
    expect([planned.complete, planned.changes.length, writes()]).toEqual([complete, shown, []])
    expect([(await apply(planned.id)).error, writes().length]).toEqual([null, made])
    expect(writes().join()).not.toContain('new-')
  })

  test('of a call or a workflow is applied in the same way, and none is made inside a script', async () => {
    const steps = [
      { name: 'made', endpoint: 'createTask', inputs: { body: { title: '$input.title' } } },
      { name: 'close', endpoint: 'closeTask', inputs: { path_params: { id: '$steps.made.response.body.id' } } },
    ]
    const workflows = [{ name: 'add-closed', inputs: [{ name: 'title', type: 'string' }], steps }]
    const { call, apply, writes, run } = await open({ workflows })
    const single = await call('deleteTask', { id: 't1', _plan: true })
    const flow = await call('add-closed', { title: 'New', _plan: true })
    expect([single.meta.plan.changes[0].before.title, flow.meta.plan.complete, writes()]).toEqual(['Task 1', true, []])
    expect((await run("await api.deleteTask({ id: 't2', _plan: true })")).error.message).toContain('_plan')
    for (const { meta } of [single, flow, single, flow]) expect((await apply(meta.plan.id)).error).toBeNull()
    expect(writes()).toEqual(['DELETE /tasks/t1', 'POST /tasks {"title":"New"}', 'POST /tasks/t4/close'])
  })

  test("is its caller's alone, is stored unreadably, and outlasts a refusal", async () => {
    const [store, lines] = [createMemoryStore(), []]
    const watched = { ...store, create: (key, line, ms) => lines.push(key, line) && store.create(key, line, ms) }
    const { plan, apply, writes } = await open({ ownStore: watched })
    const { id } = await plan(`await api.updateTask({ id: 't1', body: { pin: '${PIN}x' } })`)
    expect(lines.join()).not.toMatch(new RegExp(`${PIN}|${id}`))
    expect((await apply(id, { subject: 'bo' })).error.code).toBe('PLAN_NOT_FOUND')
    expect((await apply(id, { permits: ({ effect }) => effect === 'read' })).error.message).toContain('policy')
    expect([writes().length, (await apply(id)).error, writes().length]).toEqual([0, null, 1])
  })

  test('sends If-Match and an Idempotency-Key, and lists a POST that it sent as a read', async () => {
    const paths = {
      '/tasks/search': { post: operation('searchTasks', [], { type: 'object' }, json({ type: 'array' })) },
      '/tasks/{id}/pay': {
        post: operation(
          'pay',
          [param('id', 'path'), param('Idempotency-Key', 'header', { required: false })],
          undefined,
          json(ref('Task')),
        ),
      },
    }
    const intercept = ({ url }, answer) =>
      url.endsWith('search') ? { json: [] } : { ...answer(), headers: { etag: '"v1"' } }
    const { plan, apply, api } = await open({ paths, intercept })
    const planned = await plan(
      `await api.searchTasks({ body: {} }); await api.getTask({ id: 't1' }); ${assign('t1')}; await api.pay({ id: 't1' })`,
    )
    expect([planned.sent_as_reads, planned.changes.length]).toEqual([{ searchTasks: 1 }, 2])
    await apply(planned.id)
    const find = (method, url) => api.seen.find((seen) => seen.method === method && seen.url === url).headers
    expect(find('PATCH', '/tasks/t1')['if-match']).toBe('"v1"')
    expect(find('POST', '/tasks/t1/pay')['idempotency-key']).toMatch(/^\w{8}-\w{4}-4\w{3}-8\w{3}-\w{12}$/)
  })
})

describe('a rehearsal', () => {
  test.each([
    ['a bad argument', "await api.updateTask({ id: 't2', body: JSON.parse('{\"title\":{}}') })"],
    ['a name that it computes', "await api['close' + 'Tusk']({ id: 't2' })"],
    ['a variable that does not exist', 'missing.length'],
    [
      'a bad argument after reading another record',
      "await api.getTask({ id: 't2' }); await api.closeTask(JSON.parse('{}'))",
    ],
    ['a fault after a read that may fail', "try { await api.getTask({ id: 't2' }) } catch {}; (missing as any).length"],
    [
      'a bad argument in a loop',
      "for (const title of ['a', 'b', {}, 'c']) await api.updateTask({ id: 't2', body: { title } })",
    ],
    ...[
      `try { ${assign('t2')} } catch {}`,
      `const failed = []; for (const id of ['t2', 't3']) await api.closeTask({ id }).catch((e) => failed.push(e.message))`,
      `try { ${assign('t2')} } catch (e) { console.log(e); throw e }`,
      "await Promise.allSettled([api.closeTask({ id: 't2' })])",
    ].map((start) => [`a bad argument after ${start}`, `${start}; await api.closeTask(JSON.parse('{}'))`]),
    ['a bad argument before any handler', `await api.closeTask(JSON.parse('{}')); try { ${assign('t2')} } catch {}`],
    ['too many calls', "for (let n = 0; ; n++) await api.closeTask({ id: 't' + n })"],
  ])('stops the first write for %s in a later one', async (_, rest) => {
    const { run, writes } = await open({ scriptCalls: 20 })
    const { error, meta } = await run(`${assign('t1')}; ${rest}`)
    expect([error.message, meta.writes, writes()]).toEqual([expect.stringContaining('nothing was written'), {}, []])
  })

  test.each([
    [
      "counts on a write's failure",
      `let failure; try { ${assign('t9')} } catch (e) { failure = e }; return failure.status`,
      404,
      1,
    ],
    [
      'reads what it wrote',
      `${assign('t1')}; return (await api.listTasks({})).find((t) => t.owner === 'ada').id`,
      't1',
      1,
    ],
    [
      'writes until a write fails',
      "for (let n = 1; ; n++) try { await api.closeTask({ id: 't' + n }) } catch { return n }",
      4,
      4,
    ],
    ...[
      `try { ${assign('t9')} } catch { return 'kept' }`,
      `const write = async () => { ${assign('t9')} }; try { await write() } catch { return 'kept' }`,
      `try { ${assign('t9')} } catch (e) { if (e.status === 404) return 'kept'; throw e }`,
      `try { ${assign('t9')} } catch (e) { if (/404/.test(e)) return 'kept' }`,
      `if (${assign('t9')}.then(() => false, () => true)) return 'kept'`,
      `let ok = true; ${assign('t9')}.catch(() => { ok = false }); if (!ok) return 'kept'`,
    ].map((start) => [
      `falls back before a fault: ${start}`,
      `${start}; await api.closeTask(JSON.parse('{}'))`,
      'kept',
      1,
    ]),
    [
      'gives up after two failures',
      `let n = 0; for (const id of ['t8', 't9']) await api.closeTask({ id }).catch(() => n++)
      if (n === 2) return 'kept'; await api.closeTask(JSON.parse('{}'))`,
      'kept',
      2,
    ],
    ['uses the real reply', `return (${assign('t1')}).tags.length`, 1, 1],
    [
      'races a time limit',
      `const limit = new Promise((_, fail) => setTimeout(fail, 60000)); return (await Promise.race([api.closeTask({ id: 't1' }), limit])).closed`,
      true,
      1,
    ],
  ])('leaves the result of a script that %s', async (_, code, result, count) => {
    const { run, writes } = await open({ scriptCalls: 20, writes: { maxPerRun: 10 } })
    expect([(await run(code)).data, writes().length]).toEqual([result, count])
  })

  test('repeats no read before the first write, no POST that seems to read, and no line of the audit', async () => {
    stopClock()
    const paths = {
      '/tasks/search': { post: operation('searchTasks', [], { type: 'object' }, json({ type: 'array' })) },
    }
    const intercept = ({ url }, answer) => (url.endsWith('search') ? { json: [] } : answer())
    const auditFile = path.join(scratch({}), 'audit.jsonl')
    const { run, sent } = await open({ paths, intercept, auditFile })
    const { meta } = await run(`${HAND_OVER}; await api.searchTasks({ body: {} })`)
    expect([sent().length, meta.calls]).toEqual([5, 5])
    await expect.poll(() => fs.readFileSync(auditFile, 'utf8').trim().split('\n')).toHaveLength(6)
  })
})

describe('writes that follow each other without waking the script', () => {
  const loop = (step) =>
    `const write = async (n) => { await api.updateTask({ id: 't1', body: { title: 'n' + n } }) }
    for (let n = 0; n < 40; n++) { ${step} }`
  const upTo = (count) => Array.from({ length: count }, (_, n) => `n${n}`)
  const listTitles = (writes) => writes().map((line) => /n\d+/.exec(line)[0])

  test.each([0, 1, 16, 17, 18, 39])('end at a failure of write %i, which the script catches there', async (at) => {
    const intercept = ({ text }, answer) => (text?.includes(`"n${at}"`) ? { status: 409 } : answer())
    const { run, writes } = await open({ intercept })
    const { data } = await run(loop('try { await write(n) } catch (e) { return [n, e.status] }'))
    expect([data, listTitles(writes)]).toEqual([[at, 409], upTo(at + 1)])
  })

  test('end at a cancellation, with all printed that came before', async () => {
    const stop = new AbortController()
    const intercept = ({ text }, answer) => (text?.includes('"n9"') && stop.abort()) || answer()
    const { run, writes } = await open({ intercept })
    const { meta } = await run(loop('await write(n); if (n % 4 === 3) console.log(n)'), { signal: stop.signal })
    expect([listTitles(writes), meta.logs]).toEqual([upTo(10), ['3', '7']])
  })

  test.each([
    ['a read', "if (n === 20 && (await api.getTask({ id: 't1' })).title === 'n19') break; await write(n)", 20],
    ['a reply', "if (!(await api.updateTask({ id: 't1', body: { title: 'n' + n } }))) break", 1],
    ['the clock', 'await write(n); const now = Date.now(); if (n && now - start > 20) break; var start = now', 2],
    ['a timer', 'var late; if (!n) setTimeout(() => { late = true }, 1); await write(n); if (n && late) break', 2],
  ])('are not made where %s ends the real loop', async (_, step, count) => {
    async function intercept({ method, text }, answer) {
      if (text?.includes('"n1"')) await new Promise((wake) => setTimeout(wake, 30))
      return method === 'GET' ? answer() : answer() && { status: 204, body: '' }
    }
    const { run, writes } = await open({ intercept })
    expect([(await run(loop(step))).error, listTitles(writes)]).toEqual([null, upTo(count)])
  })
})

describe('consent', () => {
  const DELETE_ALL = 'for (const { id } of await api.listTasks.all({})) await api.deleteTask({ id })'

  test('is asked of a person once, about records, and an apply does not count as it', async () => {
    const { run, plan, apply, writes } = await open({ operations: CONFIRM_DELETES })
    const { asked, elicit } = person(false, true)
    expect((await apply((await plan(DELETE_ALL)).id, { elicit })).error.code).toBe('CONFIRMATION_DECLINED')
    expect([writes().length, (await run(DELETE_ALL, { elicit })).error, writes().length]).toEqual([0, null, 3])
    expect(asked).toEqual(Array(2).fill(expect.stringMatching(/! deleteTask +id="t3" "Task 3" +deleted/)))
  })

  test('does not cover what changed while the person thought', async () => {
    const { run, writes, tasks } = await open({ operations: CONFIRM_DELETES })
    const elicit = async () => tasks.set('t4', { id: 't4' }) && { action: 'accept', content: { confirm: true } }
    expect([(await run(DELETE_ALL, { elicit })).error.code, writes()]).toEqual(['PLAN_CHANGED', []])
  })

  test('is asked for the same plan when the client repeats its call', async () => {
    const { run } = await open({ operations: { updateTask: { confirm: true } } })
    const keys = []
    for (const _ of [1, 2]) {
      const asking = new AbortController()
      const elicit = async ({ key }) => void (keys.push(key) && asking.abort())
      const code = "await api.updateTask({ id: 't1', body: { title: Date.now() + ' ' + Math.random() } })"
      await run(code, { elicit, asksByRepeating: true, signal: asking.signal })
    }
    expect(keys).toEqual([expect.any(String), keys[0]])
  })

  test('is needed again past the end of an incomplete plan', async () => {
    const { run, plan, apply, writes } = await open({ operations: CONFIRM_DELETES })
    const code = (one, other) =>
      `await api.deleteTask({ id: '${one}' }); ${SLEEP}; await api.deleteTask({ id: '${other}' })`
    const { data } = await apply((await plan(code('t1', 't2'))).id)
    expect([data.code, writes()]).toEqual(['CONFIRMATION_REQUIRED', ['DELETE /tasks/t1']])
    const { asked, elicit } = person(true, false)
    await run(code('t2', 't3'), { elicit })
    expect([asked.length, writes().length]).toEqual([2, 2])
  })

  test("from the owner's function holds for the plan that it saw, and for no other", async () => {
    const plans = []
    const confirm = ({ plan }) => plans.push(plan) > 1 || Boolean(tasks.set('t4', { id: 't4' }))
    const { run, tasks, writes } = await open({ operations: CONFIRM_DELETES, confirm })
    const code = 'for (const { id } of await api.listTasks.all({})) await api.deleteTask({ id })'
    expect([(await run(code)).error.code, writes()]).toEqual(['PLAN_CHANGED', []])
    expect([(await run(code)).error, writes().length]).toEqual([null, 4])
    expect(plans.map(({ changes }) => changes.length)).toEqual([3, 4])
  })

  test('is not given by an apply under --confirm elicit, and a plan holds a read that needs it', async () => {
    const operations = { ...CONFIRM_DELETES, getTask: { confirm: true } }
    const { plan, apply, sent } = await open({ operations, confirm: 'elicit' })
    const { id } = await plan("await api.getTask({ id: 't1' }); await api.deleteTask({ id: 't2' })")
    expect([(await apply(id)).error.code, sent()]).toEqual(['CONFIRMATION_REQUIRED', []])
  })
})

describe('limits', () => {
  test('refuse before the first write, or else at the one that would pass them', async () => {
    const { run, writes } = await open({ writes: { maxPerRun: 2 } })
    expect([(await run(HAND_OVER)).error.code, writes()]).toEqual(['NOT_ALLOWED', []])
    const { error } = await run(
      `for (const id of ['t1', 't2', 't3']) try { await api.closeTask({ id }); ${SLEEP} } catch {}`,
    )
    expect([error.code, writes().length]).toEqual(['NOT_ALLOWED', 2])
    const hourly = await open({ writes: { maxPerHour: 2 } })
    expect([(await hourly.run(HAND_OVER)).error.code, hourly.writes()]).toEqual(['NOT_ALLOWED', []])
  })

  test('ask past confirmAfter, also where a wait hides the count', async () => {
    const { run, apply, writes } = await open({ writes: { confirmAfter: 2 } })
    const { error, meta } = await run(HAND_OVER)
    expect([error.code, writes().length]).toEqual(['CONFIRMATION_REQUIRED', 0])
    expect([(await apply(meta.plan.id)).error, writes().length]).toEqual([null, 3])
    const slow = `for (const id of ['t1', 't2', 't3']) { await api.closeTask({ id }); ${SLEEP} }`
    expect([(await run(slow)).error.code, writes().length]).toEqual(['CONFIRMATION_REQUIRED', 5])
    expect([(await run(slow, { confirm: ['closeTask'] })).error, writes().length]).toEqual([null, 8])
  })
})

test("a backend's own meta.plan is not taken for a plan", async () => {
  const { call, ir } = await open({ intercept: () => ({ json: { data: [], relates: [], meta: { plan: 'pro' } } }) })
  const envelope = await call('listTasks', {})
  expect(leanReply({ envelope }, { ir, nameOf: ({ id }) => id })).toContain('plan: pro')
})

describe('the views of 500 changes', () => {
  const changes = Array.from({ length: 500 }, (_, n) => ({
    tool: n === 300 ? 'deleteTask' : 'updateTask',
    effect: n === 300 ? 'delete' : 'write',
    arguments: { id: `t${n}` },
    label: n === 0 ? 'Fine\n! deleteTask \u202e\u001b[2J' : `Task ${n}`,
    before: { owner: n === 77 ? 'bo' : 'erin' },
    ...(n !== 300 && { after: { owner: 'ada' } }),
    undoable: n !== 300,
  }))
  const plan = { id: 'plan-0123456789abcdef0123', complete: true, changes }

  test('give a model counts, examples and the odd ones out', () => {
    const summary = summarizePlan(plan)
    expect(summary).toMatch(/updateTask ×499 \(owner\).*odd.*"t77".*deleteTask ×1 \(no undo\)/s)
    expect(summary.length).toBeLessThan(750)
  })

  test("give a person each kind of change, with the backend's text on its own row", () => {
    const table = renderPlanTable(plan, 'zh')
    expect(table.split('\n').filter((line) => line.startsWith('!'))).toEqual([expect.stringMatching(/t300.*删除/)])
    expect(table).not.toMatch(/\u202e|[^\P{Cc}\n]/u)
    expect(table).toContain('另有 460 项')
  })
})

test("a plan's table names a record once, where its id is in the path and in the body", () => {
  const change = { tool: 'put', effect: 'write', before: { n: 1 }, after: { n: 2 }, undoable: true }
  const render = (args) => renderPlanTable({ id: 'p', complete: true, changes: [{ ...change, arguments: args }] }, 'en')
  expect(render({ id: 7, body: { id: 7, n: 2 } }).match(/id=7/g)).toHaveLength(1)
  expect(render({ body: { id: 7, n: 2 } })).toContain('id=7')
})

test("a plan's table says which changes are final once they are made", () => {
  const changes = [{ tool: 'drop', effect: 'delete', arguments: { id: 7 }, undoable: false }]
  expect(renderPlanTable({ complete: true, changes }, 'en')).toContain('once made, 1 cannot be taken back (!)')
})
