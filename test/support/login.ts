import { once } from 'node:events'
import path from 'node:path'
import { execa } from 'execa'
import { x } from './commands.js'
import { scratch } from './files.js'
import { ADA, startGuardedApi } from './openid.js'
import { visit } from './person.js'

/** A skill whose API asks for a login at a real OpenID provider, and its shell client. */
export async function guardedSkill(token) {
  const { idp, api, files, expire } = await startGuardedApi(token)
  const cwd = scratch(files)
  await x(['emit', 'openapi.json', '--format', 'mcp', '--out', 'skill'], { cwd, reject: true })
  const env = { X_CLI_HOME: path.join(cwd, 'state') }
  const flags = ['--auth', 'auth.json', '--base-url', api.url]
  const shell = (...words) =>
    execa('node', ['skill/scripts/api.mjs', ...words.toSpliced(1, 0, ...flags)], { cwd, env, reject: false })
  async function logIn(person = (url) => visit(url, ADA), ...words) {
    const running = shell('login', '--no-browser', ...words)
    const [said] = await once(running.stderr, 'data')
    await person(/http:\S+/.exec(String(said))[0])
    return running
  }
  return { idp, api, cwd, env, flags, shell, logIn, expire, me: (...words) => shell('call', 'me', ...words) }
}
