import fs from 'node:fs'
import path from 'node:path'
import type { ServeFlags } from '../flags.js'

const quoted = (word: string): string => (/^[\w./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)

/** The command that logs in for a server with these flags, from any folder. It repeats no flag that may hold a secret. */
export function loginCommandFor({ skill, auth, baseUrl = {}, account, ca }: ServeFlags): string {
  const client = path.resolve(skill, 'scripts/api.mjs')
  const urls = typeof baseUrl === 'string' ? [baseUrl] : Object.entries(baseUrl).map((entry) => entry.join('='))
  const words = [
    ...(fs.existsSync(client) ? ['node', client] : ['x-cli-serve', 'api', '--skill', path.resolve(skill)]),
    'login',
    ...(auth ? ['--auth', path.resolve(auth)] : []),
    ...(ca ? ['--ca', path.resolve(ca)] : []),
    ...urls.flatMap((url) => ['--base-url', url.replace(/\/\/[^/]*@|\?.*/g, (cut) => (cut[0] === '/' ? '//' : ''))]),
    ...(account ? ['--account', account] : []),
  ]
  return words.map(quoted).join(' ')
}
