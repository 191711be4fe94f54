import fc from 'fast-check'
import { findNodeAtLocation, parseTree } from 'jsonc-parser'
import { expect, test } from 'vitest'
import { formatProblems } from '../problems/format.js'
import { linesOf } from '../problems/lines.js'
import { createFinder } from './positions.js'
import { createReporter } from './reporter.js'

async function placed(file, text, where) {
  const reporter = createReporter(() => text)
  for (const _ of ['once', 'again']) reporter.error('slip', 'Wrong.', { file, ...where })
  return reporter.problems()
}

test.each([
  ['a.yaml', 'a:\r\n  200:\r\n    - x\r\n    - y/z: 1\r\n', { pointer: ['a', '200', 1, 'y/z'] }, [4, 12]],
  ['a.yaml', 'a:\n  b: 1\n', { pointer: ['a', 'b'], atKey: true }, [2, 3]],
  ['a.yaml', 'a:\n  b: 1\n', { pointer: ['a', 'absent', 0] }, [2, 3]],
  ['a.yaml', 'a:\n  - { b: 1, c: }\n', { pointer: ['a', 0, 'c'] }, [2, 13]],
  ['a.yaml', 'z: 1\na:\n  -\n  - 1\n', { pointer: ['a', 0] }, [3, 3]],
  ['a.yaml', 'a: &x { "b c": \'d\' }\ne: *x\n', { pointer: ['a', 'b c'] }, [1, 16]],
  ['a.yaml', 'a: &x { b: 1 }\ne: *x\n', { pointer: ['e', 'b'] }, [2, 4]],
  ['a.yaml', 'a:\n  b: [\n1, 2\n]\n', { pointer: ['a', 'b', 1] }, [3, 4]],
  ['a.json', '{ // "a": {\n\t"b": "}", /* ] */ "a": [1,\n {"c": 2}] }', { pointer: ['a', 1, 'c'] }, [3, 8]],
  ['a.json', '{"a": 1,\n"a": [2,]}', { pointer: ['a'], atKey: true }, [2, 1]],
  ['a.json', '{"a": {"b": 1},\n"\\u0061": {"b": 2}}', { pointer: ['a'], atKey: true }, [2, 1]],
  ['a.json', '{"s": ":{", "t": "\\"a\\":{\\"",\n"a": {"b": {"c": 1}}}', { pointer: ['a', 'b'] }, [2, 12]],
  ['a.json', '[{"a": {"b": 1}}]', { pointer: [0, 'a', 'b'] }, [1, 14]],
  ['a.json', '{"a": [1]}', { pointer: ['a', 'absent', 0] }, [1, 7]],
])('%s holding %j is placed, once', async (file, text, where, [line, column]) => {
  expect(await placed(file, text, where)).toMatchObject([{ line, column }])
})

test('values in JSON are found where a parser has them', () => {
  const pointers = (value) =>
    typeof value === 'object' && value !== null
      ? Object.entries(value).flatMap(([key, inner]) =>
          [[], ...pointers(inner)].map((rest) => [Array.isArray(value) ? Number(key) : key, ...rest]),
        )
      : []
  const property = fc.property(fc.jsonValue(), fc.constantFrom(0, 2), (value, indent) => {
    const text = JSON.stringify({ a: { b: value } }, null, indent)
    const lines = linesOf(text)
    const find = createFinder('a.json', text, lines)
    for (const pointer of pointers({ a: { b: value } }))
      expect(find({ pointer })).toEqual(lines.positionAt(findNodeAtLocation(parseTree(text), pointer).offset))
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})

test('the excerpt of a minified file is short, and the mark stands under the value', async () => {
  const text = JSON.stringify({ before: 'x'.repeat(50_000), here: 12345, after: 'y'.repeat(50_000) })
  const [heading, excerpt, mark] = formatProblems(await placed('/p/a.json', text, { pointer: ['here'] }), {
    root: '/p',
  }).split('\n')
  expect(heading).toBe('a.json:1:50021: error: Wrong. [slip]')
  expect(excerpt.length).toBeLessThan(200)
  expect(mark.indexOf('^')).toBe(excerpt.indexOf('12345'))
})

test('repeated warnings are counted, errors come last, and control characters are not printed', () => {
  const warning = { severity: 'warning', code: 'slip', message: 'Slip.' }
  const error = {
    severity: 'error',
    code: 'bad',
    message: 'Bad\x1b[2J.',
    file: '/p/a.yaml',
    line: 7,
    column: 5,
    excerpt: '名称: x',
  }
  expect(formatProblems([error, ...Array(5).fill(warning)], { root: '/p', color: false }).split('\n')).toEqual([
    ...Array(3).fill('warning: Slip. [slip]'),
    '… and 2 more warnings [slip]',
    'a.yaml:7:5: error: Bad [2J. [bad]',
    '  7 | 名称: x',
    '    |       ^',
  ])
})
