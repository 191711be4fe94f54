// The job that the README compares with other tools, on a real Gitea.
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base'
import { afterAll, expect, test } from 'vitest'
import { mcpClient } from '../support/commands.js'
import { blocksOf, proseOf } from '../support/manual.js'
import { plainClient, range } from './listings/measure.js'
import { startServer } from './server.js'

const gitea = await startServer('examples/gitea', '/api/healthz')
afterAll(gitea.stop)
const token = gitea.secret('token')
const baseUrl = `${gitea.url}/api/v1`
const AUTHORS = ['ada', 'bo', 'erin']
const REPO = '/repos/acme/web'

/** Erin opens 35 of 106 issues, and a pull request, which Gitea lists among the issues unless it is told not to. */
async function seed() {
  const as = (sudo) => plainClient(baseUrl, { authorization: `token ${token}`, sudo })
  const send = as('demo')
  await send('POST', '/orgs', { username: 'acme' })
  await send('POST', '/orgs/acme/repos', { name: 'web', auto_init: true, default_branch: 'main' })
  for (const username of AUTHORS) {
    const email = `${username}@example.com`
    await send('POST', '/admin/users', { username, email, password: token, must_change_password: false })
  }
  for (const n of range(106)) await as(AUTHORS[n % 3])('POST', `${REPO}/issues`, { title: `Issue ${n}` })
  await send('POST', `${REPO}/contents/fix.md`, { content: btoa('Fixed'), new_branch: 'fix' })
  await send('PUT', `${REPO}/collaborators/erin`, {})
  await as('erin')('POST', `${REPO}/pulls`, { title: 'Fix', base: 'main', head: 'fix' })
}

test("the README's script counts Erin's issues, for the tokens that it says", async () => {
  await seed()
  await gitea.buildSkill('/swagger.v1.json')
  const client = await mcpClient(gitea.skill, ['--lean', '--base-url', baseUrl, '--auth-bearer', token])
  const call = async (name, args) => (await client.callTool({ name, arguments: args })).content[0].text
  const search = { query: 'list the issues of a repository' }
  const script = {
    code: blocksOf('README.md')
      .find(({ text }) => text.includes('issueListIssues'))
      .text.trim(),
  }
  const listed = JSON.stringify((await client.listTools()).tools) + (client.getInstructions() ?? '')
  const found = await call('search', search)
  const answer = await call('run_readonly_script', script)

  for (const word of ['issueListIssues', 'owner', 'state', 'type', 'user']) expect(found).toContain(word)
  expect(answer).toMatch(/^35\b/)
  const counts = [listed, JSON.stringify(search), found, JSON.stringify(script), answer].map((text) =>
    countTokens(text),
  )
  const [, total, parts] = /\| x-cli \| (\d+) \|.*Ours are (.*?)\./s.exec(proseOf('README.md'))
  expect(parts.match(/\d+/g).map(Number)).toEqual(counts)
  expect(Number(total)).toBe(counts.reduce((sum, count) => sum + count))
})
