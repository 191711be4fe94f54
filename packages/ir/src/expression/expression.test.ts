import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { evaluateCondition, parseCondition } from './condition.js'
import { ExpressionError, parseReference } from './reference.js'
import { evaluateTemplate, parseTemplate, parseText } from './template.js'

const ROOTS = ['input', 'steps']
const scope = {
  input: { name: 'Ada', count: 5, none: [], list: [{ id: 1 }], big: 9007199254740993n, 名字: '小白', 'a.b': 2 },
  response: { status: 200, headers: { 'x-total': '12', 'x-done': 'true' }, body: { state: 'Paid', 'a/b': null } },
}

describe('references', () => {
  test.each([
    ['$inputs.list[0].id', ['input', 'list', '0', 'id']],
    ["$input['a.b']", ['input', 'a.b']],
    ['$statusCode', ['response', 'status']],
    ['$response.body#/a~1b/~0', ['response', 'body', 'a/b', '~']],
    ['$steps.第 一步.response.header.X-Total', ['steps', '第 一步', 'response', 'headers', 'x-total']],
    ['$steps.a.response.body.#text', ['steps', 'a', 'response', 'body', '#text']],
  ])('%s', (text, path) => expect(parseReference(text).path).toEqual(path))

  test.each([
    ['$imput.x', 'Did you mean "$input"?'],
    ['$steps.a.response.bdy', 'Did you mean "body"?'],
    ['$input..x', 'Expected .name'],
    [`$input${'.a'.repeat(3000)}`, 'at most 4096'],
  ])('refuses case %#', (text, message) => expect(() => parseReference(text)).toThrow(message))
})

describe('templates', () => {
  test.each([
    ['$input.count', 5],
    ['$input.list.length', 1],
    ['{{ $input.count }}', '5'],
    ['{{$input.名字}}: {{ $input.list }} {{ $input.big }}{{ $input.absent }}', '小白: [{"id":1}] 9007199254740993'],
    ['$$input.name', '$input.name'],
    ['$$$input.name', '$$input.name'],
    ['{{ $$input.name }} is {{ $input.name }}', '{{ $input.name }} is Ada'],
    ['$$5 {{ name }} {{ $HOME }} $input.name', '$$5 {{ name }} {{ $HOME }} $input.name'],
    ['$input.constructor', undefined],
    [{ a: [{ b: '$input.list.0' }, '$input.absent', null], c: '$input.absent' }, { a: [{ b: { id: 1 } }, null] }],
  ])('%j', (written, value) => expect(evaluateTemplate(parseTemplate(written, ROOTS), scope)).toStrictEqual(value))

  test('a replacement leaves its base as it was', () => {
    const base = parseTemplate('$input.list', ROOTS)
    const replace = [['0', 'id'], ['-']].map((path) => ({ path, value: { literal: 7 } }))
    expect(evaluateTemplate({ base, replace }, scope)).toEqual([{ id: 7 }, 7])
    expect(scope.input.list).toEqual([{ id: 1 }])
  })

  test('__proto__ is a field like any other', () => {
    const written = '{"__proto__":{"a":1}}'
    expect(JSON.stringify(evaluateTemplate(parseTemplate(JSON.parse(written), ROOTS), scope))).toBe(written)
  })
})

describe('conditions', () => {
  test.each([
    ["$statusCode == 200 && $response.body#/state == 'paid'", true],
    ['$response.header.X-Total > 9', true],
    ['$response.headers.x-done == true', true],
    ['$input.absent == null && $response.body#/a~1b == null', true],
    ['$input.absent < 1 || $input.absent >= 1', false],
    ['true || false && false', true],
    ['!(true || false) || !$input.name', false],
    ['$input.none', false],
    ['$input.big == 9007199254740993 && $input.big != 9007199254740992', true],
    ["'it''s' == \"IT'S\"", true],
    ["$input.count == ''", false],
    ['$input.list == $input.list && $input.list != $input.none', true],
    ["$input['a.b']<=2", true],
  ])('%s', (text, holds) => expect(evaluateCondition(parseCondition(text), scope)).toBe(holds))

  test.each([
    ['$statusCode = 200', 'Write == to compare', 12],
    ['$input.name == Ada', "as in 'Ada'", 15],
    ["$input.name == 'Ada", 'closing quote', 15],
    ['$input.name == ‘Ada’', 'straight quotes', 15],
    ['(true', 'Expected ")"', 5],
    ['1 < 2 < 3', 'found <', 6],
    ['process.exit(1)', 'Cannot read process.exit', 0],
    ['('.repeat(4000), 'at most 32 levels', 33],
  ])('refuses case %#', (text, message, position) => {
    const fault = expect.objectContaining({ message: expect.stringContaining(message), position })
    expect(() => parseCondition(text)).toThrow(fault)
  })
})

describe('fuzzing', () => {
  const pieces = `$input $steps $$ $ $response $statusCode . .name .body .0 [ ] [0] ['a'] # #/ ~1 ? {{ }} { } ' "
    == != < >= ! && || ( ) 1 -0 1e999 null true 名 __proto__ \\`.split(/\s+/)
  const texts = fc
    .array(fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...pieces, ' ', '\n') }, fc.string()), { maxLength: 8 })
    .map((parts) => parts.join(''))
  const settings = { seed: 4, numRuns: 3000 }

  test.each([
    ['reference', (text) => ({ ref: parseReference(`$input${text}`) }), evaluateTemplate],
    ['template', (text) => parseText(`{{ $input${text}`, ROOTS), evaluateTemplate],
    ['condition', parseCondition, evaluateCondition],
  ])('any text is a %s in plain JSON, or a fault with a place', (_, parse, evaluate) => {
    const outcomes = new Set()
    const attempt = (text) => {
      try {
        return parse(text)
      } catch (error) {
        return error
      }
    }
    const property = fc.property(texts, (text) => {
      const parsed = attempt(text)
      outcomes.add(parsed instanceof ExpressionError)
      if (parsed instanceof ExpressionError) return parsed.position >= 0 && parsed.position <= text.length + 9
      expect(evaluate(JSON.parse(JSON.stringify(parsed)), scope)).toEqual(evaluate(parsed, scope))
      return !(parsed instanceof Error)
    })
    fc.assert(property, settings)
    expect(outcomes.size).toBe(2)
  })

  test('data is never read as a reference', () => {
    const template = parseTemplate({ whole: '$input.text', inside: '<{{ $input.text }}>' }, ROOTS)
    const property = fc.property(texts, (text) => {
      expect(evaluateTemplate(template, { input: { text } })).toEqual({ whole: text, inside: `<${text}>` })
    })
    fc.assert(property, settings)
  })
})
