// Starts a real backend with its `start.sh`. An example's scripts are run as its README tells a user to.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { execa } from 'execa'
import { x } from '../support/commands.js'
import { readText, repoRoot } from '../support/files.js'
import { freePort } from '../support/terminal.js'

// Under root, Gitea runs as nobody, who may not be let into root's own temporary folder.
const TEMPORARY = process.getuid() === 0 ? '/tmp' : os.tmpdir()

/** Starts the folder's server with fresh data, and waits until `healthPath` answers. */
export async function startServer(folder, healthPath) {
  const dir = path.join(repoRoot, folder)
  const name = path.basename(dir)
  const state = fs.mkdtempSync(path.join(TEMPORARY, `x-cli-test-${name}-`))
  const port = await freePort()
  const url = `http://127.0.0.1:${port}`
  const server = execa('sh', ['start.sh'], {
    cwd: dir,
    env: { PORT: String(port), STATE: state },
    all: true,
    reject: false,
  })
  const stop = async () => {
    server.kill()
    await server
    fs.rmSync(state, { recursive: true, force: true, maxRetries: 3 })
  }
  while (!(await fetch(url + healthPath).catch(() => undefined))?.ok) {
    const ended = await Promise.race([server, sleep(250)])
    if (!ended) continue
    await stop()
    throw new Error(`${name} did not start:\n${ended.all}`)
  }
  const out = path.join(state, 'out')
  const skill = path.join(out, 'skill')
  return {
    url,
    stop,
    skill,
    file: (file) => path.join(dir, file),
    secret: (file) => readText(state, file).trim(),
    /** Builds the skill from the document that the server gives, with no rule. */
    async buildSkill(documentPath, headers) {
      const document = path.join(state, 'openapi.yaml')
      fs.writeFileSync(document, await (await fetch(url + documentPath, { headers })).text())
      await x(['emit', document, '--format', 'mcp', '--out', skill], { reject: true })
    },
    /** Resolves to the data of each call that the demo prints. */
    async demo(env) {
      const { stdout } = await execa(process.execPath, ['demo.js'], {
        cwd: dir,
        preferLocal: true,
        env: { ...env, OUT: out },
      })
      return stdout.split('\n').map((line) => JSON.parse(line.slice(line.indexOf(' '))))
    },
  }
}
