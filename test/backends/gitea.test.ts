import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import fs from 'node:fs'
import { execa } from 'execa'
import { unzipSync } from 'fflate'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { envelopeOf, mcpClient } from '../support/commands.js'
import { scratch } from '../support/files.js'
import { visit } from '../support/person.js'
import { freePort } from '../support/terminal.js'
import { expectJobsToPass } from './jobs.js'
import { listGitea, seedGitea } from './listings/gitea.js'
import { connectScripts, expectListings } from './scripts.js'
import { startServer } from './server.js'

const gitea = await startServer('examples/gitea', '/api/healthz')
afterAll(gitea.stop)
const token = gitea.secret('token')
const printed = []
beforeAll(async () => void printed.push(...(await gitea.demo({ GITEA_URL: gitea.url, GITEA_TOKEN: token }))))

async function bytesAt(url) {
  const response = await fetch(url, { headers: { authorization: `token ${token}` } })
  return Buffer.from(await response.arrayBuffer())
}

async function connect(flags = ['--auth', gitea.file('gitea.auth.yaml')], env = { GITEA_TOKEN: token }) {
  const client = await mcpClient(gitea.skill, ['--base-url', `${gitea.url}/api/v1`, ...flags], { env })
  return async (id, args) => envelopeOf(await client.callTool({ name: 'call', arguments: { id, arguments: args } }))
}

async function openIssue(call, repo, title) {
  await call('repository__post__user_repos', { body: { name: repo } })
  return call('issue__post__repos_owner_repo_issues', { owner: 'demo', repo, body: { title } })
}

test('the demo creates an issue, uploads its attachment and downloads the archive, byte for byte', async () => {
  const [repository, issue, attachment, archive] = printed
  expect(issue).toEqual({ number: 1, title: '登录页无法打开' })
  expect(await bytesAt(attachment.browser_download_url)).toEqual(fs.readFileSync(gitea.file('attachments/error.txt')))
  const saved = fs.readFileSync(archive.path)
  expect(saved).toEqual(await bytesAt(`${gitea.url}/api/v1/repos/demo/${repository.name}/archive/main.zip`))
  expect(Object.keys(unzipSync(saved))).toContain(`${repository.name}/README.md`)
})

test("uploads binary under a Chinese name, with the token in the scheme's variable", async () => {
  const bytes = randomBytes(1_000_000)
  const env = { X_CLI_GITEA_API_AUTHORIZATION_HEADER_TOKEN: `token ${token}` }
  const call = await connect(['--files', scratch({ '日志.zip': bytes })], env)
  await openIssue(call, 'uploads', 'Logs')
  const args = { owner: 'demo', repo: 'uploads', index: 1, body: { attachment: { $file: '日志.zip' } } }
  const { data } = await call('issue__post__repos_owner_repo_issues_index_assets', args)
  expect(data.name).toBe('日志.zip')
  expect((await bytesAt(data.browser_download_url)).equals(bytes)).toBe(true)
})

test("an issue's relates lead to that issue, whose id is not its number", async () => {
  const call = await connect()
  const follow = (envelope, method, path, more) => {
    const { id, args } = envelope.relates.find((relate) => relate.method === method && relate.path === path)
    return call(id, { ...args, ...more })
  }
  const issuePath = '/repos/{owner}/{repo}/issues/{index}'
  await openIssue(call, 'first', 'In the first')
  const created = await openIssue(call, 'second', 'In the second')
  expect(created.data.id).not.toBe(created.data.number)

  const read = await follow(created, 'GET', issuePath)
  expect(read.data).toMatchObject({ id: created.data.id, title: 'In the second' })
  const closed = await follow(read, 'PATCH', issuePath, { body: { state: 'closed' } })
  expect(closed.data).toMatchObject({ id: created.data.id, state: 'closed' })
  expect((await follow(read, 'DELETE', issuePath)).meta.status).toBe(204)

  const gone = await follow(created, 'GET', issuePath)
  expect(gone.error.code).toBe('NOT_FOUND')
  expect((await follow(gone, 'GET', '/repos/{owner}/{repo}/issues', { state: 'all' })).data).toEqual([])
})

test('a wrong token is a 401 that does not show it', async () => {
  const wrong = randomBytes(20).toString('hex')
  const envelope = await (await connect(undefined, { GITEA_TOKEN: wrong }))('user__get__user', {})
  expect(envelope.error.code).toBe('UNAUTHORIZED')
  expect(JSON.stringify(envelope)).not.toContain(wrong)
})

test.each([
  ['a public client', 'erin', false],
  ['a client with a secret', 'finn', true],
])(
  "a person logs in through Gitea's own pages with %s, and the shell acts as that person",
  async (_, name, isConfidential) => {
    const call = await connect()
    const person = { user_name: name, password: randomBytes(12).toString('hex'), granted: 'true' }
    const account = {
      username: name,
      email: `${name}@example.com`,
      password: person.password,
      must_change_password: false,
    }
    expect((await call('adminCreateUser', { body: account })).error).toBeNull()
    // Gitea lets only a public client choose its port.
    const redirect_uri = `http://127.0.0.1${isConfidential ? `:${await freePort()}` : ''}/callback`
    const application = { name, redirect_uris: [redirect_uri], confidential_client: isConfidential }
    const { client_id, client_secret } = (await call('userCreateOAuth2Application', { body: application })).data
    const cwd = scratch({
      'auth.json': {
        token: {
          kind: 'oauth2',
          grant: 'authorization_code',
          client_id,
          issuer: gitea.url,
          ...(isConfidential && { client_secret, redirect_uri }),
        },
      },
    })
    const flags = ['--auth', 'auth.json', '--base-url', `${gitea.url}/api/v1`]
    const env = { X_CLI_HOME: scratch() }
    const shell = (...words) => execa('node', [`${gitea.skill}/scripts/api.mjs`, ...words, ...flags], { cwd, env })

    const login = shell('login', '--no-browser')
    const [said] = await once(login.stderr, 'data')
    expect(await visit(/http:\S+/.exec(String(said))[0], person)).toContain('You are logged in')
    await login
    expect((await shell('call', 'userGetCurrent', '--select', 'login')).stdout).toBe(`{"login":"${name}"}`)

    // An access token that Gitea refuses makes the next call refresh.
    const logins = `${env.X_CLI_HOME}/logins`
    const [file] = fs.readdirSync(logins).map((name) => `${logins}/${name}`)
    const kept = JSON.parse(fs.readFileSync(file, 'utf8'))
    fs.writeFileSync(file, JSON.stringify({ ...kept, current: { ...kept.current, token: 'expired' } }))
    expect((await shell('call', 'userGetCurrent', '--select', 'login')).stdout).toBe(`{"login":"${name}"}`)
  },
)

test('a script reads every page although the server caps their size, and closes some of the issues', async () => {
  const flags = [
    '--base-url',
    `${gitea.url}/api/v1`,
    '--auth',
    gitea.file('gitea.auth.yaml'),
    '--script-timeout',
    '500',
  ]
  const client = await mcpClient(gitea.skill, flags, { env: { GITEA_TOKEN: token } })
  const code = `const at = { owner: 'demo', repo: 'paged' }
    await api.createCurrentUserRepo({ body: { name: at.repo } })
    for (let n = 0; n < 60; n++) await api.issueCreateIssue({ ...at, body: { title: '问题 ' + n } })
    for (let n = 0; n < 35; n++) await api.issueCreateLabel({ ...at, body: { name: 'l' + n, color: '#00aabb' } })
    const open = await api.issueListIssues.all({ ...at, limit: 100 })
    for (const { number } of open.slice(0, 5)) await api.issueEditIssue({ ...at, index: number, body: { state: 'closed' } })
    const lists = [open, api.issueListIssues.all(at), api.issueListLabels.all(at), api.issueListIssues.all({ ...at, q: 'none' })]
    return (await Promise.all(lists)).map(({ length }) => length)`
  const result = await client.callTool({ name: 'run_script', arguments: { code } }, undefined, { timeout: 500_000 })
  expect(envelopeOf(result)).toMatchObject({
    error: null,
    data: [60, 55, 35, 0],
    meta: { writes: { issueEditIssue: 5 } },
  })
})

let seeded
const seed = () => (seeded ??= seedGitea(gitea.url, token, scratch()))

test('every listing is whole without a rule', async () => {
  await seed()
  const flags = ['--base-url', `${gitea.url}/api/v1`, '--auth', gitea.file('gitea.auth.yaml')]
  const run = await connectScripts(gitea.skill, flags, { GITEA_TOKEN: token })
  await expectListings(await listGitea(gitea.url, token), run, { whole: 124 })
})

const backend = {
  name: 'gitea',
  document: `${gitea.url}/swagger.v1.json`,
  baseUrl: `${gitea.url}/api/v1`,
  authorization: `token ${token}`,
}

test('x test passes every job', async () => {
  await seed()
  await expectJobsToPass(backend)
})
