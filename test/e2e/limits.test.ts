// The limits that take seconds to reach. test/compiler/limits.test.ts has the others.
import fs from 'node:fs'
import path from 'node:path'
import { Readable } from 'node:stream'
import zlib from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { backend, listen } from '../support/backend.js'
import { rpcPeer } from '../support/commands.js'
import { documentWith } from '../support/compile.js'
import { scratch } from '../support/files.js'
import { documentTaking, object, ref } from '../support/formats.js'
import { capped, emitIn, expectRefusal, named, times } from '../support/limits.js'

async function built(document) {
  const dir = scratch({ 'api.json': JSON.stringify(document) })
  const { exitCode, stderr } = await emitIn(dir, 'api.json', '--client', 'client')
  expect(exitCode, stderr.slice(-1000)).toBe(0)
  return { skill: path.join(dir, 'out/mcp/test-api'), stderr }
}

async function served(document, url) {
  const peer = rpcPeer((await built(document)).skill, ['--base-url', url], capped)
  return { ...peer, call: (body) => peer.request('tool.call', { name: TOOL, arguments: { body } }) }
}

const TOOL = 'things__post__things'

describe('a build refuses', () => {
  const chain = named(5000, (at) => ({ allOf: [ref(`S${(at + 1) % 5000}`)] }))
  const paths = Object.fromEntries(times(100_001, (at) => [`/${at}`, { get: {} }]))
  test.each([
    ['a long chain of allOf', 'api.json', documentTaking(ref('S0'), chain), /200 levels.*\[too-deep]/],
    ['too many operations', 'api.json', documentWith(paths), /100,000 operations\. \[too-large]/],
  ])('%s', (_, file, content, message) => expectRefusal(file, content, message))
})

describe('a build copes with', () => {
  test('schemas that fan out, which calls are still checked against in full', async () => {
    const level = (next) => object({ a: next, b: next, c: { anyOf: [next, { type: 'array', items: next }] } })
    const schemas = named(61, (at) => (at < 60 ? level(ref(`S${at + 1}`)) : { type: 'integer' }))
    const { skill, stderr } = await built(documentTaking(ref('S0'), schemas))
    expect(stderr).toContain('[tool-schema-shortened]')
    expect(fs.statSync(path.join(skill, 'mcp-tools.json')).size).toBeLessThan(200_000)

    const peer = rpcPeer(skill, ['--base-url', (await backend()).url], capped)
    const call = (leaf) => {
      const body = times(60, () => 'c').reduce((inner, key) => ({ [key]: inner }), leaf)
      return peer.request('tool.call', { name: TOOL, arguments: { body } })
    }
    expect((await call(1)).result).toMatchObject({ error: null })
    expect((await call('x')).result.error.code).toBe('INVALID_ARGUMENTS')
  })

  test('a union of thousands of schemas that share a field', async () => {
    const schemas = named(9000, () => object({ kind: { type: 'string' } }))
    const { stderr } = await built(documentTaking({ oneOf: Object.keys(schemas).map(ref) }, schemas))
    expect(stderr).toContain('1 operation')
  })
})

describe('a server goes on after', () => {
  test('a line that is far larger than its heap', async () => {
    const { child, send, request } = await served(documentTaking({}), (await backend()).url)
    const megabyte = Buffer.alloc(2 ** 20, 'x')
    for (let count = 0; count < 300; count++) await new Promise((done) => child.stdin.write(megabyte, done))
    expect((await send('')).error).toMatchObject({ code: -32600, message: expect.stringContaining('16777216 bytes') })
    expect((await request('ping')).result).toEqual({ pong: true })
  })

  test('arguments that nest without end', async () => {
    const api = await backend()
    const { send, call } = await served(documentTaking({}), api.url)
    const params = `{"name":"${TOOL}","arguments":{"body":${'['.repeat(200_000)}${']'.repeat(200_000)}}}`
    const { result } = await send(`{"jsonrpc":"2.0","id":1,"method":"tool.call","params":${params}}`)
    expect(result.error).toMatchObject({ code: 'INVALID_ARGUMENTS', message: expect.stringContaining('100 levels') })
    await call([])
    expect(api.seen.map(({ text }) => text)).toEqual(['[]'])
  })

  function* endlessList() {
    yield '['
    while (true) yield '1,'.repeat(50_000)
  }
  test.each(['identity', 'gzip'])('a reply that never ends, encoded as %s', async (encoding) => {
    const url = await listen((_, res) => {
      res.writeHead(200, { 'content-type': 'application/json', 'content-encoding': encoding })
      const list = Readable.from(endlessList())
      res.on('close', () => list.destroy())
      const body = encoding === 'gzip' ? list.pipe(zlib.createGzip()) : list
      body.pipe(res)
    })
    const { call, request } = await served(documentTaking({}), url)
    expect((await call({})).raw).toContain('REPLY_TOO_LARGE')
    expect((await request('ping')).result).toEqual({ pong: true })
  })

  test('patterns that would backtrack for years', async () => {
    const api = await backend()
    const fields = {
      plain: { type: 'string', pattern: '^(a+)+$' },
      looking: { type: 'string', pattern: '^(?=(a+)+$)' },
    }
    const { call } = await served(documentTaking(object(fields)), api.url)
    const text = `${'a'.repeat(100)}!`
    expect((await call({ plain: text })).result.error.code).toBe('INVALID_ARGUMENTS')
    await call({ looking: text })
    expect(api.seen.map((request) => request.text)).toEqual([JSON.stringify({ looking: text })])
  })
})
