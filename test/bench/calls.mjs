// What the parts that serve share: a skill, a backend on loopback, and a call to make.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import { readData } from './documents.mjs'
import { runNode, X } from './processes.mjs'

const ITEMS = Array.from({ length: 10 }, (_, id) => ({ id, title: `Item ${id}`, state: 'open', note: 'n'.repeat(50) }))

/** Answers any request with about 1 kB of JSON, which names the request's URL. */
export async function startBackend() {
  const server = http.createServer((req, res) => {
    backend.requests++
    res.setHeader('content-type', 'application/json')
    res.end(JSON.stringify({ id: 7, url: req.url, items: ITEMS }))
  })
  server.on('connection', (socket) => socket.unref())
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  const backend = { url: `http://127.0.0.1:${server.address().port}`, requests: 0 }
  return backend
}

/** The large document's MCP folder, with its IR. */
export async function largeSkill({ documents, scratch }) {
  const document = documents.get('large')
  const dir = path.join(scratch, 'large-skill')
  if (!fs.existsSync(dir)) await runNode([X, 'emit', document.file, '--format', 'mcp', '--out', dir], scratch)
  return { document, dir, ir: readData(dir, '.x-cli/ir.json') }
}

/** A GET with one integer in its query. It has no path parameter, since the peer's dynamic mode fills in none. */
export function sampleCall(ir) {
  for (const { id, method, path: route, params } of Object.values(ir.endpoints)) {
    const param = params.find(({ schema }) => schema.type === 'integer')
    if (method !== 'GET' || !param || params.some(({ required }) => required)) continue
    return { id, path: route, args: { [param.name]: 2 }, target: `${route}?${param.name}=2` }
  }
  assert.fail('The large document has no GET whose parameters are optional and include an integer.')
}

/** Checks that a result of tools/call holds the backend's reply to the sample call. */
export function checkToolResult(result, sample) {
  const reply = JSON.parse(result.content[0].text)
  assert.equal((reply.data ?? reply).url, sample.target, result.content[0].text)
}

export async function fetchJson(pool, request) {
  const { statusCode, body } = await pool.request({ method: 'GET', ...request })
  const text = await body.text()
  assert.equal(statusCode, 200, text)
  return JSON.parse(text)
}
