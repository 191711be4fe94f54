// Takes a dashboard through its life over MCP. The runtime logs in and handles the CSRF token by itself.
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'

const { SUPERSET_URL = 'http://127.0.0.1:8088', SUPERSET_PASSWORD, OUT = 'out' } = process.env
const skill = `${OUT}/skill`

/** Superset shows its document only to a user who has logged in. */
async function fetchDocument() {
  const login = await fetch(`${SUPERSET_URL}/api/v1/security/login`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ username: 'demo', password: SUPERSET_PASSWORD, provider: 'db' }),
  })
  if (!login.ok) throw new Error(`The login failed with ${login.status}. Is SUPERSET_PASSWORD set?`)
  const headers = { authorization: `Bearer ${(await login.json()).access_token}` }
  return (await fetch(`${SUPERSET_URL}/api/v1/_openapi`, { headers })).text()
}

fs.mkdirSync(OUT, { recursive: true })
fs.writeFileSync(`${OUT}/openapi.json`, await fetchDocument())
// Three of its operations refer to schemas that the document lacks.
const mending = ['--allow-broken-refs']
execFileSync('x', ['emit', `${OUT}/openapi.json`, '--format', 'mcp', '--out', skill, ...mending], { stdio: 'inherit' })

const superset = new Client({ name: 'superset-demo', version: '1' })
const flags = ['--base-url', SUPERSET_URL, '--auth', 'superset.auth.yaml', '--downloads', `${OUT}/downloads`]
await superset.connect(
  new StdioClientTransport({ command: 'x', args: ['serve', '--skill', skill, '--mcp', ...flags], env: process.env }),
)

async function dashboards(operation, input) {
  const request = { name: 'call', arguments: { id: `Dashboards__${operation}`, arguments: input } }
  const { data, error } = JSON.parse((await superset.callTool(request)).content[0].text)
  if (error) throw new Error(error.message)
  console.log(operation, JSON.stringify(data))
  return data
}

const title = `销售 (R&D's C++, 100%!) ${Date.now()}`
const { id } = await dashboards('post__api_v1_dashboard_', { body: { dashboard_title: title } })
await dashboards('get__api_v1_dashboard_', {
  q: { filters: [{ col: 'dashboard_title', opr: 'eq', value: title }] },
  _select: ['count', 'result.id', 'result.dashboard_title'],
})
await dashboards('get__api_v1_dashboard_export_', { q: [id] })
await dashboards('delete__api_v1_dashboard_pk', { pk: id })

await superset.close()
