import { PassThrough, Readable, Writable } from 'node:stream'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { linePeer, MAX_LINE_BYTES } from './lines.js'
import { serveRpc } from './server.js'

const ping = (id) => JSON.stringify({ jsonrpc: '2.0', id, method: 'ping' })
const seeded = { seed: 20_261_225, numRuns: 200 }

/** The lines that the server writes for these chunks of input. */
async function answersTo(chunks, catalogue = {}) {
  const output = new PassThrough()
  const written = output.toArray()
  await serveRpc({ catalogue }, linePeer(Readable.from(chunks.map((chunk) => Buffer.from(chunk))), output))
  output.end()
  const text = Buffer.concat(await written).toString()
  return text.split('\n').slice(0, -1)
}
const parsedAnswersTo = async (...args) => (await answersTo(...args)).map((line) => JSON.parse(line))

function cutAt(bytes, cuts) {
  const ends = [...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b), bytes.length]
  return ends.map((end, index) => bytes.subarray(ends[index - 1] ?? 0, end))
}

test('each request is answered once and in order, wherever the chunks are cut and however lines end', async () => {
  const request = fc.tuple(fc.string({ unit: 'grapheme' }), fc.constantFrom('\n', '\r\n', '\n\n', ' \r\n\t\r\n'))
  const property = fc.asyncProperty(fc.array(request), fc.array(fc.nat()), async (requests, cuts) => {
    const bytes = Buffer.from(requests.map(([id, end]) => ping(id) + end).join(''))
    const answers = await parsedAnswersTo(cutAt(bytes, cuts))
    expect(answers).toEqual(requests.map(([id]) => ({ jsonrpc: '2.0', id, result: { pong: true } })))
  })
  await fc.assert(property, seeded)
})

test('no bytes break the framing: noise gets errors, and the next request its answer', async () => {
  const damaged = fc.tuple(fc.nat(38), fc.nat(255)).map(([at, byte]) => Buffer.from(ping(1)).fill(byte, at, at + 1))
  const member = fc.oneof(fc.jsonValue(), fc.constantFrom('2.0', 'ping', 'call', 'search', '__proto__'))
  const nearly = fc.dictionary(fc.constantFrom('jsonrpc', 'id', 'method', 'params'), member)
  const json = fc.oneof(fc.jsonValue(), nearly).map((value) => JSON.stringify(value))
  const property = fc.asyncProperty(fc.array(fc.oneof(fc.uint8Array(), damaged, json)), async (noise) => {
    const answers = await parsedAnswersTo([...noise.flatMap((bytes) => [bytes, '\n']), ping('last')])
    expect(answers.pop()).toEqual({ jsonrpc: '2.0', id: 'last', result: { pong: true } })
    for (const { result, error } of answers) {
      if (!result) expect([-32700, -32600, -32601, -32602]).toContain(error.code)
    }
  })
  await fc.assert(property, seeded)
})

test.each([
  ['{oops', null, -32700],
  ['[]', null, -32600],
  [`[${ping(1)}]`, null, -32600],
  ['null', null, -32600],
  ['{"id":1,"method":"ping"}', 1, -32600],
  ['{"jsonrpc":"2.0","id":"a"}', 'a', -32600],
  ['{"jsonrpc":"2.0","id":{},"method":"ping"}', null, -32600],
  ['{"jsonrpc":"2.0","id":0,"method":"constructor"}', 0, -32601],
  ['{"jsonrpc":"2.0","id":1,"method":"call","params":[]}', 1, -32602],
  ['{"jsonrpc":"2.0","id":1,"method":"call","params":{"endpoint_id":"a","query":"b=1"}}', 1, -32602],
  ['{"jsonrpc":"2.0","id":1,"method":"search","params":{"query":"a","limit":0}}', 1, -32602],
])('%s is answered under the id %s with %i', async (line, id, code) => {
  expect(await parsedAnswersTo([line])).toMatchObject([{ id, error: { code } }])
})

test('a misspelt parameter is refused, with the one that was meant', async () => {
  const line = '{"jsonrpc":"2.0","id":1,"method":"call","params":{"endpoint_id":"a","pathParams":{}}}'
  const [{ error }] = await parsedAnswersTo([line])
  expect(error.message).toContain('Did you mean "path_params"?')
})

test('a byte order mark is skipped, and other encodings are refused by name', async () => {
  const gbk = Buffer.concat([Buffer.from('{"jsonrpc":"2.0","method":"ping","id":"'), Buffer.of(0xc3, 0xa8, 0xb9, 0xb7)])
  const [first, second] = await parsedAnswersTo([`\uFEFF${ping(1)}\r\n`, gbk, '"}\n'])
  expect(first.result).toEqual({ pong: true })
  expect(second.error).toMatchObject({ code: -32700, message: expect.stringContaining('not UTF-8') })
})

test('a parse error does not quote the line', async () => {
  const [answer] = await answersTo(['{"token": s3cret}'])
  expect(answer).toContain('-32700')
  expect(answer).not.toContain('s3cret')
})

test('a line past the limit is refused once, and the next one is served', async () => {
  const half = ' '.repeat(MAX_LINE_BYTES / 2)
  const answers = await parsedAnswersTo([half, half, 'x', half, `${ping(1)}\n${ping(2).padEnd(MAX_LINE_BYTES)}\n`])
  expect(answers).toMatchObject([{ id: null, error: { code: -32600 } }, { id: 2 }])
})

test('a notification runs in its turn and is not answered', async () => {
  const queries = []
  const search = (id, query) => `${JSON.stringify({ jsonrpc: '2.0', id, method: 'search', params: { query } })}\n`
  const catalogue = { search: async (query) => queries.push(query) }
  const answers = await parsedAnswersTo([search(undefined, 'first'), search(7, 'second')], catalogue)
  expect([queries, answers.map(({ id }) => id)]).toEqual([['first', 'second'], [7]])
})

test('an id beyond 2^53 keeps its digits', async () => {
  const [answer] = await answersTo(['{"jsonrpc":"2.0","id":9007199254740993,"method":"ping"}'])
  expect(answer).toContain('"id":9007199254740993')
})

test('when the output fails, nothing more is run', async () => {
  const input = new PassThrough()
  const output = new Writable({ highWaterMark: 0, write: (_chunk, _encoding, done) => done(new Error('EPIPE')) })
  const queries = []
  input.write('{"jsonrpc":"2.0","id":1,"method":"search","params":{"query":"a"}}\n'.repeat(3))
  await serveRpc({ catalogue: { search: async (query) => queries.push(query) } }, linePeer(input, output))
  expect(queries).toEqual(['a'])
})
