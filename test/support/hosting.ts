// x-cli-serve over HTTP, as a real process, and the clients that talk to it.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import http from 'node:http'
import readline from 'node:readline'
import { Client as ModernClient, StreamableHTTPClientTransport as ModernHttp } from '@modelcontextprotocol/client'
import { StdioClientTransport as ModernStdio } from '@modelcontextprotocol/client/stdio'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { onTestFinished } from 'vitest'
import { listen } from './backend.js'
import { emit, serveBin } from './commands.js'
import { fixture, readText, scratch } from './files.js'

/** A fresh folder with the petstore's IR: four endpoints, a workflow and a CLI tool. */
export async function petstoreSkill() {
  const file = (name) => fixture('petstore', `${name}.yaml`)
  const sources = [file('openapi'), '--workflow', file('adopt'), '--cli-tools', file('cli-tools')]
  const ir = readText(await emit(...sources, '--format', 'openai'), '.x-cli/ir.json')
  return scratch({ '.x-cli/ir.json': ir })
}

/** A backend that answers `/pets/slow` only when the test does: `held` has those responses. A new pet is that one. */
export async function holdingBackend() {
  const held = []
  const url = await listen((req, res) => {
    res.setHeader('content-type', 'application/json')
    if (req.url.endsWith('/slow')) held.push(res)
    else res.end(JSON.stringify({ id: req.method === 'POST' ? 'slow' : req.url.split('/').pop(), name: 'rex' }))
  })
  return { url, held }
}

/** Starts a server on a free port of loopback. `url` is the one that it logs; `logs` are its parsed lines. */
export async function hosted(skill, args, options = {}) {
  const child = spawn(process.execPath, [serveBin, '--skill', skill, '--http', ':0', ...args], options)
  onTestFinished(() => void child.kill('SIGKILL'))
  const exited = once(child, 'close').then(([code]) => code)
  const logs = []
  const url = await new Promise((resolve, reject) => {
    readline.createInterface({ input: child.stderr }).on('line', (line) => {
      logs.push(line.startsWith('{') ? JSON.parse(line) : { text: line })
      if (logs.at(-1).event === 'listening') resolve(logs.at(-1).url)
    })
    exited.then(() => reject(new Error(`x-cli-serve ended: ${JSON.stringify(logs)}`)))
  })
  return { child, url, logs, exited }
}

/** Unlike fetch, this can set Host. A `body` that is not text goes as JSON. */
export async function send(url, { body, headers, ...options } = {}) {
  const method = body === undefined ? 'GET' : 'POST'
  const req = http.request(url, { method, headers: { 'content-type': 'application/json', ...headers }, ...options })
  req.end(typeof body === 'object' ? JSON.stringify(body) : body)
  const [res] = await once(req, 'response')
  const text = Buffer.concat(await res.toArray()).toString()
  const json = res.headers['content-type']?.includes('json') ? JSON.parse(text) : undefined
  return { status: res.statusCode, headers: res.headers, text, json }
}

export const toolCall = (name, args, id = 1) => ({
  jsonrpc: '2.0',
  id,
  method: 'tools/call',
  params: { name, arguments: args },
})
export const getPet = (petId, id) => toolCall('pet__get__pets_petId', { petId }, id)

async function connected(client, transport) {
  await client.connect(transport)
  onTestFinished(() => client.close())
  return client
}

const info = { name: 'test', version: '1' }
const modernClient = () => new ModernClient(info, { versionNegotiation: { mode: { pin: '2026-07-28' } } })

export const legacyHttpClient = (url, headers) =>
  connected(new Client(info), new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }))

export const modernHttpClient = (url, headers) =>
  connected(modernClient(), new ModernHttp(new URL(url), { requestInit: { headers } }))

/** A client of that revision whose user answers each question with `decide(message)`. */
export function askingClient(url, revision, decide, headers?) {
  const options = { capabilities: { elicitation: {} } }
  const answer = async ({ params }) => ({ action: 'accept', content: { confirm: await decide(params.message) } })
  if (revision === '2026-07-28') {
    const client = new ModernClient(info, { ...options, versionNegotiation: { mode: { pin: revision } } })
    client.setRequestHandler('elicitation/create', answer)
    return connected(client, new ModernHttp(new URL(url), { requestInit: { headers } }))
  }
  const client = new Client(info, options)
  client.fallbackRequestHandler = answer
  const transport = new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } })
  const post = transport.send.bind(transport)
  // This client has no option for the revision that it offers.
  transport.send = (message, ...rest) =>
    post(
      message.method === 'initialize'
        ? { ...message, params: { ...message.params, protocolVersion: revision } }
        : message,
      ...rest,
    )
  return connected(client, transport)
}

export const modernStdioClient = (skill, args) =>
  connected(
    modernClient(),
    new ModernStdio({ command: process.execPath, args: [serveBin, '--skill', skill, '--mcp', ...args] }),
  )
