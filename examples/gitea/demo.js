// Compiles the document that Gitea serves, then makes over MCP the calls that an agent would.
import { execFileSync } from 'node:child_process'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'

const { GITEA_URL = 'http://127.0.0.1:3000', OUT = 'out' } = process.env

execFileSync('x', ['emit', `${GITEA_URL}/swagger.v1.json`, '--format', 'mcp', '--out', `${OUT}/skill`], {
  stdio: 'inherit',
})

const backend = ['--base-url', `${GITEA_URL}/api/v1`, '--auth', 'gitea.auth.yaml']
const files = ['--files', 'attachments', '--downloads', `${OUT}/downloads`]
const args = ['serve', '--skill', `${OUT}/skill`, '--mcp', ...backend, ...files]
const gitea = new Client({ name: 'gitea-demo', version: '1' })
await gitea.connect(new StdioClientTransport({ command: 'x', args, env: process.env }))

async function call(id, input) {
  const { content, isError } = await gitea.callTool({ name: 'call', arguments: { id, arguments: input } })
  if (isError) throw new Error(content[0].text)
  const { data } = JSON.parse(content[0].text)
  console.log(id, JSON.stringify(data))
  return data
}

const repository = await call('repository__post__user_repos', {
  body: { name: `notes-${Date.now()}`, auto_init: true },
  _select: ['name', 'owner.login', 'default_branch'],
})
const where = { owner: repository.owner.login, repo: repository.name }

const issue = await call('issue__post__repos_owner_repo_issues', {
  ...where,
  body: { title: '登录页无法打开' },
  _select: ['number', 'title'],
})
await call('issue__post__repos_owner_repo_issues_index_assets', {
  ...where,
  index: issue.number,
  body: { attachment: { $file: 'error.txt' } },
  _select: ['name', 'size', 'browser_download_url'],
})
await call('repository__get__repos_owner_repo_archive_archive', {
  ...where,
  archive: `${repository.default_branch}.zip`,
})

await gitea.close()
