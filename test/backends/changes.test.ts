// Plans, applies and undoes jobs on real backends with no rule, and reads each backend's state between the steps.
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { plainClient, range } from './listings/measure.js'
import { prefectClient } from './listings/prefect.js'
import { connectScripts } from './scripts.js'
import { startServer } from './server.js'

const CHANGES_BY_ITSELF = /^(updated|updated_at|closed_at|size|estimated_.*|repository|content_version|version_id)$/
const removeDrift = (value) =>
  JSON.parse(JSON.stringify(value), (name, inner) => (CHANGES_BY_ITSELF.test(name) ? undefined : inner))

/** A case gives a script, how many writes its undo restores, and the fields that the backend really ignores. */
function testUndo(cases, open) {
  test.each(cases)('%s', async (_, code, restored, ignored = []) => {
    const { run, readState } = await open()
    const before = removeDrift(await readState())
    const { plan } = (await run(code, { plan: true })).meta
    expect(plan.complete).toBe(true)
    // A model gets only a summary of a long plan.
    expect.soft(plan.changes?.filter(({ undoable }) => !undoable) ?? []).toEqual([])
    expect(removeDrift(await readState())).toEqual(before)
    const { error, meta } = await run(undefined, { apply: plan.id })
    expect(error).toBeNull()
    expect.soft(meta.not_applied?.map(({ field }) => field) ?? [], JSON.stringify(meta.not_applied)).toEqual(ignored)
    expect(removeDrift(await readState())).not.toEqual(before)
    expect.soft((await run(`return undo('${meta.run}')`)).data).toEqual({ restored, skipped: [] })
    expect(removeDrift(await readState())).toEqual(before)
  })
}

function serve(folder, healthPath, prepare) {
  let server
  beforeAll(async () => {
    server = await startServer(folder, healthPath)
    await prepare(server)
  })
  afterAll(() => server?.stop())
  return () => server
}

describe('Django REST framework', () => {
  const started = serve('test/backends/servers/drf', '/api/schema/', (drf) => drf.buildSkill('/api/schema/'))
  testUndo(
    [
      [
        'a bulk edit',
        `for (const { id, country } of await api.customersList.all({}))
          if (country === 'DE') await api.customersPartialUpdate({ id, body: { country: 'FR', referrer: 1 } })`,
        22,
      ],
      [
        'decimals, times, spaces and JSON',
        `await api.productsPartialUpdate({ id: 1, body: { title: ' Lamp ', price: '7.5', attributes: { size: 2 } } })
        await api.ordersPartialUpdate({ id: 1, body: { shipped_at: '2027-01-05T10:00:00+08:00', status: 'shipped' } })
        await api.ordersPartialUpdate({ id: 3, body: { shipped_at: null, placed_at: '2027-01-05T10:00:00.5Z' } })`,
        3,
      ],
      [
        'a PUT and a merge',
        `await api.productsUpdate({ id: 5, body: { title: 'Only', price: '1', category: 2 } })
        await api.customersUpdate.merge({ id: 2, body: { is_active: false } })`,
        2,
      ],
      [
        'a record and its child',
        `const { id } = await api.categoriesCreate({ body: { name: '新的' } })
        await api.productsCreate({ body: { title: 'New', price: '2.0', category: id } })`,
        2,
      ],
    ],
    async () => {
      const drf = started()
      const authorization = `Token ${drf.secret('token')}`
      const send = plainClient(`${drf.url}/api`, { authorization })
      const paths = ['/categories/', '/products/?limit=100', '/orders/1/', '/orders/3/']
      const customers = range(67).map((n) => `/customers/${n + 1}/`)
      return {
        run: await connectScripts(drf.skill, [
          '--base-url',
          drf.url,
          '--auth-header',
          `Authorization=${authorization}`,
        ]),
        async readState() {
          const state = []
          for (const path of [...paths, ...customers]) state.push(await send('GET', path))
          return state
        },
      }
    },
  )
})

describe('Gitea', () => {
  const repo = '/repos/demo/web'
  const connect = (gitea) => plainClient(`${gitea.url}/api/v1`, { authorization: `token ${gitea.secret('token')}` })
  const started = serve('examples/gitea', '/api/healthz', async (gitea) => {
    await gitea.buildSkill('/swagger.v1.json')
    const send = connect(gitea)
    // With a second repository, an issue's id is not its number.
    for (const name of ['first', 'web']) {
      await send('POST', '/user/repos', { name })
      for (const title of ['v1', 'v2']) await send('POST', `/repos/demo/${name}/milestones`, { title })
      await send('POST', `/repos/demo/${name}/labels`, { name: 'bug', color: '#00aabb' })
      for (const n of range(6)) await send('POST', `/repos/demo/${name}/issues`, { title: `问题 ${n}` })
    }
    await send('PATCH', `${repo}/issues/2`, { milestone: 3, assignees: ['demo'] })
    await send('POST', `${repo}/issues/1/comments`, { body: 'First' })
  })
  const at = "owner: 'demo', repo: 'web'"
  testUndo(
    [
      [
        'a bulk edit',
        `for (const { number, title } of await api.issueListIssues.all({ ${at} }))
          await api.issueEditIssue({ ${at}, index: number, body: { state: 'closed', title: title + '!', body: 'Done' } })`,
        6,
      ],
      [
        'ids and names that come back as objects',
        `await api.issueEditIssue({ ${at}, index: 2, body: { milestone: 4, assignees: [] } })
        await api.issueEditIssue({ ${at}, index: 3, body: { milestone: 4, assignees: ['DEMO'] } })`,
        2,
      ],
      [
        'a colour, a comment and a milestone',
        `await api.issueEditLabel({ ${at}, id: 2, body: { color: '#FF0000', description: 'Broken' } })
        await api.issueEditComment({ ${at}, id: (await api.issueGetComments({ ${at}, index: 1 }))[0].id, body: { body: 'Edited' } })
        await api.issueEditMilestone({ ${at}, id: '3', body: { title: 'v1.1', state: 'closed' } })`,
        3,
      ],
      [
        'new records',
        `const label = await api.issueCreateLabel({ ${at}, body: { name: 'new', color: '#ABC' } })
        const body = { title: 'New', labels: [label.id], milestone: 3, due_date: '2027-03-01T10:00:00Z' }
        const { number } = await api.issueCreateIssue({ ${at}, body })
        await api.issueCreateComment({ ${at}, index: number, body: { body: 'Hello' } })`,
        3,
      ],
      ['a repository that is renamed', `await api.repoEdit({ ${at}, body: { name: 'site', has_wiki: false } })`, 1],
      [
        'a label that the backend drops',
        `await api.issueCreateIssue({ ${at}, body: { title: 'New', labels: [999] } })`,
        1,
        ['labels'],
      ],
    ],
    async () => {
      const gitea = started()
      const flags = ['--base-url', `${gitea.url}/api/v1`, '--auth', gitea.file('gitea.auth.yaml')]
      const paths = ['', '/issues?state=all', '/labels', '/milestones?state=all', '/issues/comments']
      return {
        run: await connectScripts(gitea.skill, flags, { GITEA_TOKEN: gitea.secret('token') }),
        readState: () => Promise.all(paths.map((path) => connect(gitea)('GET', repo + path))),
      }
    },
  )
})

describe('Prefect', () => {
  const started = serve('test/backends/servers/prefect', '/api/health', async (prefect) => {
    await prefect.buildSkill('/api/openapi.json')
    const send = prefectClient(prefect.url)
    for (const n of range(5)) {
      const flow = await send('POST', '/flows/', { name: `flow${n}`, tags: n % 2 ? ['etl'] : [] })
      await send('POST', '/deployments/', { name: `deployment${n}`, flow_id: flow.id })
    }
    await send('POST', '/variables/', { name: 'retries', value: { count: 1 } })
    await send('POST', '/work_pools/', { name: 'pool', type: 'process' })
  })
  async function open() {
    const prefect = started()
    const kinds = ['flows', 'deployments', 'variables', 'work_pools']
    const list = async (kind) =>
      (await prefectClient(prefect.url)('POST', `/${kind}/filter`, {})).sort((a, b) => a.id.localeCompare(b.id))
    return {
      run: await connectScripts(prefect.skill, ['--base-url', `${prefect.url}/api`]),
      readState: () => Promise.all(kinds.map(list)),
    }
  }
  testUndo(
    [
      [
        'a bulk edit whose replies are empty',
        `for (const { id, tags } of await api['POST /flows/filter'].all({}))
          await api['PATCH /flows/{id}']({ id, body: { tags: [...tags, 'moved'] } })`,
        5,
      ],
      [
        'records that are picked by id and by name',
        `const [{ id }] = await api['POST /deployments/filter'].all({})
        await api['PATCH /deployments/{id}']({ id, body: { paused: true, description: 'Held' } })
        await api['PATCH /variables/name/{name}']({ name: 'retries', body: { value: 3 } })
        await api['PATCH /work_pools/{name}']({ name: 'pool', body: { concurrency_limit: 2 } })`,
        3,
      ],
      [
        'new records',
        `const flow = await api['POST /flows/']({ body: { name: 'new', tags: ['b', 'a'] } })
        await api['POST /deployments/']({ body: { name: 'new', flow_id: flow.id, parameters: { n: 1 } } })
        await api['POST /variables/']({ body: { name: 'limit', value: 1.5 } })
        await api['POST /work_pools/']({ body: { name: 'other', type: 'process' } })`,
        4,
      ],
    ],
    open,
  )

  test('a create that answers with an existing flow is reported, and its undo deletes nothing', async () => {
    const { run, readState } = await open()
    const before = await readState()
    const { meta } = await run("await api['POST /flows/']({ body: { name: 'flow1', tags: ['other'] } })")
    expect(meta.not_applied).toMatchObject([{ field: 'tags', sent: ['other'], got: ['etl'] }])
    expect((await run(`return undo('${meta.run}')`)).data.restored).toBe(0)
    expect(removeDrift(await readState())).toEqual(removeDrift(before))
  })
})
