// The built commands, run as real processes.
import { spawn } from 'node:child_process'
import path from 'node:path'
import readline from 'node:readline'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { execa } from 'execa'
import { onTestFinished } from 'vitest'
import { fixture, readFiles, readJson, repoRoot, scratch } from './files.js'

const { bin } = readJson(repoRoot, 'package.json')
export const xBin = path.join(repoRoot, bin.x)
export const serveBin = path.join(repoRoot, bin['x-cli-serve'])

/** Resolves to `{exitCode, stdout, stderr}`, whatever the exit code. */
export const x = (args, options = {}) => execa(process.execPath, [xBin, ...args], { reject: false, ...options })

const builtFixtures = new Map()

/** Runs `x emit` into a scratch folder, and returns that. Fixtures do not change, so each build of them is run once. */
export async function emit(...args) {
  const key = JSON.stringify(args)
  if (builtFixtures.has(key)) return scratch(builtFixtures.get(key))
  const out = scratch()
  await x(['emit', ...args, '--out', out], { reject: true })
  const sources = args.filter((arg) => path.isAbsolute(arg))
  if (sources.length > 0 && sources.every((source) => source.startsWith(fixture())))
    builtFixtures.set(key, readFiles(out))
  return out
}

/** `x-cli-serve` as a JSON-RPC peer. `send` takes a raw line; replies carry theirs as `raw`. */
export function rpcPeer(skill, args = [], options = {}) {
  const child = spawn(process.execPath, [serveBin, '--skill', skill, ...args], options)
  onTestFinished(() => void child.kill('SIGKILL'))
  const lines = readline.createInterface({ input: child.stdout })[Symbol.asyncIterator]()
  let stderr = ''
  let lastId = 0
  child.stderr.on('data', (chunk) => {
    stderr += chunk
  })
  async function send(line) {
    child.stdin.write(`${line}\n`)
    const { value: raw, done } = await lines.next()
    if (done) throw new Error(`x-cli-serve ended: ${stderr}`)
    return { ...JSON.parse(raw), raw }
  }
  const request = (method, params) => send(JSON.stringify({ jsonrpc: '2.0', id: ++lastId, method, params }))
  return { child, send, request, stderr: () => stderr }
}

/** The real MCP client, connected to `x-cli-serve --mcp` on stdio. */
export async function mcpClient(skill, args = [], options = {}) {
  const client = new Client({ name: 'test', version: '1' })
  const serverArgs = [serveBin, '--skill', skill, '--mcp', ...args]
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: serverArgs, stderr: 'ignore', ...options }),
  )
  onTestFinished(() => client.close())
  return client
}

export const envelopeOf = (result) => JSON.parse(result.content[0].text)
