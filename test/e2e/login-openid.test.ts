import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { backend } from '../support/backend.js'
import { filesIn } from '../support/files.js'
import { guardedSkill } from '../support/login.js'

test('a login lasts across processes, is private, belongs to one account and backend, and is revoked by logout', async () => {
  const { idp, api, env, shell, logIn, me } = await guardedSkill()
  expect((await me()).stderr).toMatch(/LOGIN_REQUIRED.*node \S+api\.mjs login --auth \S+auth\.json --base-url http/)
  expect((await logIn()).stdout).toBe('Logged in.')
  expect(JSON.parse((await me()).stdout)).toEqual({ user: 'ada', echo: '[redacted]' })
  expect((await shell('status')).stdout).toContain('Logged in')
  const logins = path.join(env.X_CLI_HOME, 'logins')
  const modes = filesIn(logins).map((file) => fs.statSync(path.join(logins, file)).mode & 0o777)
  if (process.platform !== 'win32') expect(modes).toEqual([0o600])

  const other = await backend()
  expect((await me('--account', 'work')).stderr).toContain('LOGIN_REQUIRED')
  expect((await me('--base-url', other.url)).stderr).toContain('LOGIN_REQUIRED')
  expect([other.seen, api.seen.length]).toEqual([[], 1])

  expect((await shell('logout')).stdout).toContain('revoked')
  expect(await idp.provider.AccessToken.find(api.seen[0].headers.authorization.slice(7))).toBeUndefined()
  expect([(await shell('status')).exitCode, filesIn(logins)]).toEqual([1, []])
})
