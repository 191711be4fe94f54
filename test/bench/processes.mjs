// Starts the measured processes, and sees to it that none outlives its part.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import path from 'node:path'
import readline from 'node:readline'
import { text } from 'node:stream/consumers'
import { pathToFileURL } from 'node:url'

export const X = path.join(import.meta.dirname, '../../packages/unplugin-x-cli/bin/x.cjs')
export const SERVE = path.join(import.meta.dirname, '../../packages/x-cli-serve/bin/x-cli-serve.js')

export const importBuilt = (file) => import(pathToFileURL(path.join(import.meta.dirname, '../../packages', file)).href)

/** In the folder where a process starts, so that the user's own stays as it is. */
export const STATE_FOLDER = 'state'

const PROBE = path.join(import.meta.dirname, 'probe.cjs')
const LONGEST_LIFE_MS = 600_000
/** A proxy would take calls away from loopback, and settings such as NODE_EXTRA_CA_CERTS slow every start. */
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/_proxy$|^NODE_/i.test(name)))
const running = new Set()

function startNode(args, cwd, channel) {
  const stdio = ['pipe', 'pipe', 'pipe', channel]
  const options = {
    cwd,
    env: { ...env, X_CLI_HOME: STATE_FOLDER },
    stdio,
    timeout: LONGEST_LIFE_MS,
    killSignal: 'SIGKILL',
  }
  const child = spawn(process.execPath, ['--require', PROBE, ...args], options)
  running.add(child)
  return child.on('exit', () => running.delete(child))
}

export function stopAll() {
  for (const child of running) child.kill('SIGKILL')
}

/** Resolves to the peak memory and processor time of a process once it has ended well. */
async function usageOf(child) {
  const [[code], log, usage] = await Promise.all([once(child, 'close'), text(child.stderr), text(child.stdio[3])])
  assert.equal(code, 0, `${child.spawnargs.join(' ')} failed:\n${log.slice(-2000)}`)
  return JSON.parse(usage)
}

/** Runs Node to its end. */
export async function runNode(args, cwd) {
  const started = performance.now()
  const child = startNode(args, cwd, 'pipe')
  const [chunks, usage] = await Promise.all([child.stdout.toArray(), usageOf(child)])
  return { ms: performance.now() - started, ...usage, stdout: Buffer.concat(chunks).toString() }
}

/** A server that speaks JSON-RPC on stdio, asked one thing at a time. `close` gives its peak memory. */
export function startRpc(args, cwd) {
  const child = startNode(args, cwd, 'pipe')
  const peak = usageOf(child).then((usage) => usage.peak)
  const lines = readline.createInterface({ input: child.stdout })[Symbol.asyncIterator]()
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
  let id = 0
  return {
    notify: (method) => send({ method }),
    async request(method, params) {
      send({ id: ++id, method, params })
      const { value, done } = await lines.next()
      if (done) assert.fail(`The server ended during ${method}, having used ${await peak} bytes.`)
      const answer = JSON.parse(value)
      assert.ok(answer.id === id && answer.result, value)
      return answer.result
    },
    close() {
      child.stdin.end()
      return peak
    },
  }
}

/** A process that stays, and logs to stderr. `vitals` gives its processor time and memory. */
export function startDaemon(args, cwd) {
  const child = startNode(['--expose-gc', ...args], cwd, 'ipc')
  const log = readline.createInterface({ input: child.stderr })
  const lines = log[Symbol.asyncIterator]()
  return {
    async lineMatching(pattern) {
      const skipped = []
      for (let next = await lines.next(); !next.done; next = await lines.next()) {
        if (pattern.test(next.value)) return next.value
        skipped.push(next.value)
      }
      assert.fail(`${args.join(' ')} ended:\n${skipped.join('\n')}`)
    },
    discardLog() {
      log.close()
      child.stderr.resume()
    },
    async vitals() {
      child.send('vitals')
      return (await once(child, 'message'))[0]
    },
  }
}
