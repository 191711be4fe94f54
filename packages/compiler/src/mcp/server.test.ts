import { expect, test } from 'vitest'
import { findServer } from './server.js'

const VALUE = 'abcdefgh1234'
const findFaults = (mcp) => findServer(mcp.url ? mcp : { command: 'node', ...mcp }, import.meta.dirname).faults

test.each([
  [{ env: { PGPASSWORD: VALUE } }, 'PGPASSWORD'],
  [{ env: { MYSQL_PWD: VALUE } }, 'MYSQL_PWD'],
  [{ env: { DB_PASS: VALUE } }, 'DB_PASS'],
  [{ env: { GITHUB_PAT: VALUE } }, 'GITHUB_PAT'],
  [{ env: { STRIPE_KEY: VALUE } }, 'STRIPE_KEY'],
  [{ args: ['--accessToken', VALUE] }, '--accessToken'],
  [{ args: ['-e', `clientSecret=${VALUE}`] }, 'clientSecret'],
  [{ args: ['--header', `Authorization: Bearer ${VALUE}`] }, 'Authorization'],
  [{ args: [`--header=X-Api-Key:${VALUE}`] }, 'X-Api-Key'],
  [{ args: [`http://127.0.0.1/mcp?apiKey=${VALUE}`] }, 'apiKey'],
  [{ env: { DATABASE_URL: `postgres://127.0.0.1/db?password=${VALUE}` } }, 'password'],
  [{ url: `http://127.0.0.1/mcp?authToken=${VALUE}` }, 'authToken'],
])('%j would write a secret into the skill', (mcp, name) => {
  expect(findFaults(mcp)).toEqual([expect.stringContaining(`the value of ${name} would be written`)])
})

test.each([
  { env: { SORT_KEY: 'created_at', TOKEN_URL: 'http://127.0.0.1/token', BYPASS: 'everything' } },
  // biome-ignore lint/suspicious/noTemplateCurlyInString: mcp-remote's own syntax
  { args: ['--header', 'Authorization:${AUTH_HEADER}'] },
  { args: ['--project-key', 'PLATFORM', '--token-file', '/run/secrets/token'] },
  { args: ['--header', 'Authorization: Bearer {{ $secret.PATH }}', 'http://127.0.0.1/?key={{ $secret.PATH }}'] },
])('%j holds none', (mcp) => {
  expect(findFaults(mcp)).toEqual([])
})
