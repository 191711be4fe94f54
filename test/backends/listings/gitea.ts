import { execa } from 'execa'
import { fillPath, pickPathValues, plainClient, range, readPages } from './measure.js'

/** A page holds 30 rows by default. */
const ROWS = range(33)
const REPO = '/repos/acme/app'

/** One push is far quicker than a request for each commit, branch and tag. */
async function pushHistory(url, token, cwd) {
  const file = (name, text) => `M 644 inline ${name}\ndata ${text.length}\n${text}\n`
  const commit = (branch, n, from = '') =>
    `commit refs/heads/${branch}\ncommitter Dev ${n % 3} <dev${n % 3}@example.com> ${1772323200 + n * 18000} +0000\n` +
    `data <<END\nChange ${n}\nEND\n${from}${file('Home.md', `v${n}`)}${file(`${branch}${n}.md`, 'text')}\n`
  const history = [
    ...ROWS.map((n) => commit('main', n)),
    ...ROWS.map(
      (n) => `reset refs/heads/b${n}\nfrom refs/heads/main\n\nreset refs/tags/v${n}\nfrom refs/heads/main\n\n`,
    ),
    ...ROWS.map((n) => commit('feature', n + ROWS.length, n === 0 ? 'from refs/heads/main\n' : '')),
  ]
  const env = { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'http.extraHeader' }
  const git = execa({ cwd, env: { ...env, GIT_CONFIG_VALUE_0: `Authorization: token ${token}` } })
  await git`git init --bare .`
  await git({ input: history.join('') })`git fast-import`
  await git`git push --mirror ${url}/acme/app.git`
  await git`git push --force ${url}/acme/app.wiki.git main`
}

export async function seedGitea(url, token, emptyFolder) {
  const send = plainClient(`${url}/api/v1`, { authorization: `token ${token}` })
  await send('POST', '/orgs', { username: 'acme' })
  await send('POST', '/orgs/acme/repos', { name: 'app', default_branch: 'main' })
  await send('POST', `${REPO}/wiki/new`, { title: 'Home', content_base64: btoa('Hello') })
  await pushHistory(url, token, emptyFolder)
  const labels = []
  const milestones = []
  for (const n of ROWS) {
    const name = `u${n}`
    const account = { username: name, email: `${name}@example.com`, password: token, must_change_password: false }
    await send('POST', '/admin/users', account)
    await send('POST', '/orgs', { username: `org${n}` })
    await send('POST', '/orgs/acme/repos', { name: `repo${n}` })
    await send('POST', '/orgs/acme/teams', { name: `team${n}`, permission: 'read', units: ['repo.code'] })
    await send('POST', '/orgs/acme/labels', { name: `shared${n}`, color: '#00aabb' })
    await send('POST', `/orgs/acme/actions/variables/V${n}`, { value: 'x' })
    labels.push(await send('POST', `${REPO}/labels`, { name: `label${n}`, color: '#00aabb' }))
    milestones.push(await send('POST', `${REPO}/milestones`, { title: `m${n}` }))
    await send('POST', `${REPO}/statuses/main`, { context: `check${n}`, state: n % 8 ? 'success' : 'failure' })
    for (const path of [`${REPO}/collaborators/${name}`, `/user/following/${name}`, `/user/starred/acme/repo${n}`])
      await send('PUT', path, {})
    for (const path of ['/user/following/demo', '/user/starred/acme/app', `${REPO}/subscription`])
      await send('PUT', path, {}, { sudo: name })
  }
  for (const n of range(65)) {
    const issue = { title: `问题 ${n}`, closed: n % 5 === 4, labels: range(n % 3).map((at) => labels[at].id) }
    if (n % 2) issue.milestone = milestones[n % 3].id
    if (n % 4 === 1) issue.assignees = [`u${n % 3}`]
    await send('POST', `${REPO}/issues`, issue, { sudo: `u${n % 4}` })
  }
  for (const n of ROWS) {
    await send('POST', `${REPO}/issues/1/comments`, { body: `Comment ${n}` }, { sudo: `u${n % 5}` })
    await send('POST', `${REPO}/issues/1/reactions`, { content: '+1' }, { sudo: `u${n}` })
    await send('POST', `${REPO}/issues/1/times`, { time: 60 + n })
    await send('POST', `${REPO}/issues/1/dependencies`, { owner: 'acme', repo: 'app', index: n + 2 })
  }
  await send('PUT', `${REPO}/topics`, { topics: range(25).map((n) => `topic${n}`) })
  await send('POST', `${REPO}/pulls`, { title: 'Feature', head: 'feature', base: 'main' })
}

/** Each GET whose reply is a list, or wraps one. */
export async function listGitea(url, token) {
  const send = plainClient(`${url}/api/v1`, { authorization: `token ${token}` })
  const document = await plainClient(url)('GET', '/swagger.v1.json')
  const resolve = (node) => (node?.$ref ? resolve(document[node.$ref.split('/')[1]][node.$ref.split('/')[2]]) : node)
  const [team] = await send('GET', '/orgs/acme/teams')
  const [comment] = await send('GET', `${REPO}/issues/1/comments`)
  const { commit } = await send('GET', `${REPO}/branches/main`)
  const common = {
    owner: 'acme',
    repo: 'app',
    org: 'acme',
    username: 'demo',
    user: 'demo',
    ref: 'main',
    sha: commit.id,
  }
  return Object.entries(document.paths).flatMap(([path, { get }]) => {
    const schema = resolve(resolve(get?.responses[200])?.schema)
    const fields = Object.entries(schema?.properties ?? {})
    const lists = fields.filter(([, field]) => field.type === 'array').map(([name]) => name)
    const parameters = get?.parameters?.map(({ name }) => name) ?? []
    const isWrapper = lists.length === 1 && (parameters.includes('page') || fields.length <= 2)
    const values = pickPathValues(path, {
      ...common,
      index: path.includes('/pulls/') ? 66 : 1,
      id: path.startsWith('/teams/') ? team.id : comment.id,
      pageName: 'Home',
      basehead: 'main...feature',
      ...(path.includes('/git/refs') && { ref: 'heads' }),
      ...(path.startsWith('/label') && { name: 'Default' }),
    })
    if (!values || !(schema?.type === 'array' || isWrapper)) return []
    const query = path === '/topics/search' ? { q: 'topic' } : {}
    const readPage = async (n) => {
      const reply = await send(
        'GET',
        `${fillPath(path, values)}?${new URLSearchParams({ ...query, page: n + 1, limit: 50 })}`,
      )
      return Array.isArray(reply) ? reply : Object.values(reply ?? {}).find(Array.isArray)
    }
    return { route: `GET ${path}`, args: { ...values, ...query }, readTruth: () => readPages(readPage) }
  })
}
