import { expect, test } from 'vitest'
import { decodeBody } from './reply.js'

const bytes = (content) => new Uint8Array(Buffer.from(content))

test.each([
  ['no bytes', '', 'application/json', null],
  ['JSON after a BOM', '\ufeff{"a":1}', 'Application/JSON; Charset="UTF-8"', { a: 1 }],
  ['+json', '[1]', 'application/problem+json', [1]],
  ['mislabelled JSON', '<p>down</p>', 'application/json', '<p>down</p>'],
  ['text that is valid JSON', '1.10', 'text/plain', '1.10'],
  ['XML', '<a/>', 'application/atom+xml', '<a/>'],
  ['GBK', [0xd6, 0xd0, 0xce, 0xc4], 'text/plain;charset=GBK', '中文'],
  ['an unknown charset', 'é', 'text/plain; charset=utf8mb4', 'é'],
  ['JSON lines', '{"a":1}\r\n\r\n2\n{"cut', 'application/x-ndjson', [{ a: 1 }, 2, '{"cut']],
  ['a JSON sequence', '\x1e{\n"a":1}\n\x1e2\n', 'application/json-seq', [{ a: 1 }, 2]],
  ['unlabelled JSON', '{"a":1}', undefined, { a: 1 }],
  ['unlabelled text', '1.10', null, '1.10'],
  ['a file', [0xff, 0], 'application/zip', bytes([0xff, 0])],
  ['a workbook', [1], 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet', bytes([1])],
])('decodes %s', (_name, content, type, value) => {
  expect(decodeBody(bytes(content), type)).toEqual(value)
})
