// A reader's terminal: one POSIX shell, with the built commands on its path and a home folder of its own.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import path from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { serveBin, xBin } from './commands.js'
import { repoRoot, scratch } from './files.js'

const PROGRAMS = { x: xBin, 'x-cli-serve': serveBin, vite: path.join(repoRoot, 'node_modules/vite/bin/vite.js') }
const DONE = /\0(\d+)\n$/

export async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

const isListening = (port) =>
  new Promise((resolve) => {
    const socket = net.connect(port, '127.0.0.1', () => resolve(Boolean(socket.destroy())))
    socket.on('error', () => resolve(false))
  })

export function terminal(cwd) {
  const home = scratch()
  for (const [name, file] of Object.entries(PROGRAMS)) {
    fs.writeFileSync(path.join(home, name), `#!/bin/sh\nexec node "${file}" "$@"\n`, { mode: 0o755 })
  }
  const PATH = [home, path.dirname(process.execPath), process.env.PATH].join(path.delimiter)
  const shell = spawn('sh', { cwd, env: { PATH, HOME: home, NO_COLOR: '1' }, detached: true })
  // The shell leads a process group, which holds the servers that it started.
  onTestFinished(() => void process.kill(-shell.pid, 'SIGKILL'))
  shell.stdout.setEncoding('utf8')
  const chunks = shell.stdout[Symbol.asyncIterator]()

  async function enter(line) {
    shell.stdin.write(`{ ${line}\n} </dev/null 2>&1; printf '\\000%s\\n' $?\n`)
    let text = ''
    while (!DONE.test(text)) {
      const { value, done } = await chunks.next()
      if (done) throw new Error(`The shell ended at: ${line}\n${text}`)
      text += value
    }
    return { output: text.replace(DONE, '').trimEnd(), exitCode: Number(DONE.exec(text)[1]) }
  }

  /** A command that ends in `&` starts a server, and is done when the port that it names last is open. */
  return async function run(command) {
    const line = command.replace(/^npx (--no )?/, '')
    if (!line.endsWith('&')) return enter(line)
    const result = await enter(line.replace(/&$/, '>/dev/null 2>&1 &'))
    await expect.poll(() => isListening(Number(line.match(/\d+/g).at(-1))), { message: command }).toBe(true)
    return result
  }
}
