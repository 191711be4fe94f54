import { expect, test } from 'vitest'
import { serveOperation } from '../../../../test/support/operation.js'

const LIMIT = 3000
const long = Array.from({ length: 900 }, (_, at) => `第${at}行 "😀"\n`).join('')
const serving = (route, answer) => serveOperation(route, {}, { answer, options: { maxReplyChars: LIMIT } })

test.each([
  ['the whole reply', { headers: { 'content-type': 'text/plain' }, body: long }, {}, (data) => data],
  ['a field', { json: { id: 1, file: { content: long } } }, {}, (data) => data.file.content],
  ['under a name with a dot', { json: { id: 1, 'a.txt': { content: long } } }, {}, (data) => data['a.txt'].content],
  ["a row's field", { json: [{ text: 'a' }, { text: long }] }, { _select: ['1.text'] }, (data) => data[0].text],
])('a text that is %s is read to its end, in parts that fit by bytes', async (_name, answer, first, textIn) => {
  const api = await serving('GET /a', answer)
  let read = ''
  for (let args = first; args; ) {
    const envelope = await api.call(args)
    expect(Buffer.byteLength(JSON.stringify(envelope))).toBeLessThanOrEqual(LIMIT)
    args = envelope.relates[0]?.args
    if (args) expect(envelope.meta.truncated).toContain(`"_shown":${args._shown}}`)
    read += textIn(envelope.data).slice(0, args ? -1 : undefined)
  }
  expect(read).toBe(long)
})

test('a write is not offered again for the rest of its text', async () => {
  const { meta, relates } = await (await serving('POST /a', { json: { content: long } })).call()
  expect([meta.truncated.includes('_shown'), relates]).toEqual([false, []])
})

test.each(['a, b', 'notes[1]', '*', ''])(
  'the rest of a text is not offered where _select cannot name %j',
  async (name) => {
    const { meta, relates } = await (await serving('GET /a', { json: { id: 1, [name]: long } })).call()
    expect([meta.truncated.includes('_shown'), relates]).toEqual([false, []])
  },
)
