import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { joinArguments, PART_OF, splitArguments } from './arguments.js'
import { ArgumentError, buildRequest, joinUrl } from './request.js'

const operation = (rest) => ({ method: 'POST', path: '/x', params: [], request_body: null, ...rest })

/** The request for one parameter named `c`. */
function withParam(location, how, value, path = location === 'path' ? '/x/{c}' : '/x') {
  const params = [{ name: 'c', arg: 'c', location, required: false, ...how }]
  return buildRequest(operation({ path, params }), { [PART_OF[location]]: { c: value } })
}

const withBody = (content_type, body, encoding) =>
  buildRequest(operation({ request_body: { required: true, content_type, encoding } }), { body })

const formData = ({ body, headers }) => new Response(body, { headers }).formData()

describe('styles', () => {
  const values = ['a', ['a', 'b'], { R: 1, G: 2 }]

  test.each([
    ['path', 'simple', false, '/x/a', '/x/a,b', '/x/R,1,G,2'],
    ['path', 'simple', true, '/x/a', '/x/a,b', '/x/R=1,G=2'],
    ['path', 'label', false, '/x/.a', '/x/.a,b', '/x/.R,1,G,2'],
    ['path', 'label', true, '/x/.a', '/x/.a.b', '/x/.R=1.G=2'],
    ['path', 'matrix', false, '/x/;c=a', '/x/;c=a,b', '/x/;c=R,1,G,2'],
    ['path', 'matrix', true, '/x/;c=a', '/x/;c=a;c=b', '/x/;R=1;G=2'],
    ['path', 'pipeDelimited', false, '/x/a', '/x/a%7Cb', '/x/R%7C1%7CG%7C2'],
    ['query', 'form', false, '/x?c=a', '/x?c=a,b', '/x?c=R,1,G,2'],
    ['query', 'form', true, '/x?c=a', '/x?c=a&c=b', '/x?R=1&G=2'],
    ['query', 'spaceDelimited', false, '/x?c=a', '/x?c=a%20b', '/x?c=R%201%20G%202'],
    ['query', 'pipeDelimited', true, '/x?c=a', '/x?c=a&c=b', '/x?R=1&G=2'],
    ['query', 'deepObject', true, '/x?c=a', '/x?c%5B0%5D=a&c%5B1%5D=b', '/x?c%5BR%5D=1&c%5BG%5D=2'],
  ])('%s %s, explode %s', (location, style, explode, ...targets) => {
    expect(values.map((value) => withParam(location, { style, explode }, value).target)).toEqual(targets)
  })

  test.each([
    ['header', 'simple', false, 'a', 'a,b', 'R,1,G,2'],
    ['header', 'simple', true, 'a', 'a,b', 'R=1,G=2'],
    ['cookie', 'form', false, 'c=a', 'c=a,b', 'c=R,1,G,2'],
    ['cookie', 'cookie', undefined, 'c=a', 'c=a; c=b', 'R=1; G=2'],
  ])('%s %s, explode %s', (location, style, explode, ...texts) => {
    const headers = values.map((value) => Object.values(withParam(location, { style, explode }, value).headers))
    expect(headers.flat()).toEqual(texts)
  })
})

test.each([
  ['null', 'query', {}, null, '/x'],
  ['an empty list', 'query', { explode: false }, [], '/x?c='],
  ['a big integer', 'path', {}, 9007199254740993n, '/x/9007199254740993'],
  ['a comma in an item', 'query', { explode: false }, ['a,b', 'c'], '/x?c=a%2Cb,c'],
  ['objects in a list', 'query', {}, [{ a: 1 }], '/x?c=%7B%22a%22%3A1%7D'],
  ['reserved characters', 'query', { allow_reserved: true }, 'a/b%2F&c=#+%', '/x?c=a/b%2F%26c=%23%2B%25'],
  ['a reserved path', 'path', { allow_reserved: true }, 'a/b?c#d', '/x/a/b%3Fc%23d'],
  ['a placeholder in a value', 'path', {}, '{c}$&', '/x/%7Bc%7D%24%26'],
  ['a form as the query', 'querystring', {}, { a: [1, 2], b: 'x y' }, '/x?a=1&a=2&b=x%20y'],
  ['JSON as the query', 'querystring', { content_type: 'application/json' }, [1], '/x?%5B1%5D'],
])('sends %s', (_name, location, how, value, target) => {
  expect(withParam(location, how, value).target).toBe(target)
})

test.each([
  ['/文件/{c}.json', '/%E6%96%87%E4%BB%B6/v.json'],
  ['/x/{c}?action=copy#2', '/x/v?action=copy'],
  ['/x/{c}/', '/x/v/'],
])('fills the template %s', (path, target) => {
  expect(withParam('path', {}, 'v', path).target).toBe(target)
})

test.each([
  ['path', {}, '', 'Path parameter "c" must not be empty'],
  ['path', { style: 'label' }, '.', 'would change the route'],
  ['path', { allow_reserved: true }, 'a/%2E./b', 'would change the route'],
  ['path', {}, null, 'Path parameter "c" is required.'],
  ['query', {}, '\ud800', 'Query parameter "c" holds half of a Unicode surrogate pair.'],
  ['query', {}, Number.NaN, 'must be a finite number'],
  ['query', {}, new Blob(['x']), 'holds a file'],
  ['header', {}, 'a\nb', 'Header "c" must not hold a line break'],
  ['cookie', { style: 'cookie' }, 'a; admin=1', 'Cookie "c" must not hold a semicolon.'],
])('refuses a %s value (%j, %j)', (location, how, value, message) => {
  expect(() => withParam(location, how, value)).toThrow(ArgumentError)
  expect(() => withParam(location, how, value)).toThrow(message)
})

test('headers carry any language, and never the framing of the request', () => {
  expect(Buffer.from(withParam('header', {}, '张三').headers.c, 'latin1').toString()).toBe('张三')
  expect(withParam('header', { content_type: 'application/json' }, ['张']).headers.c).toBe('["\\u5f20"]')
  const headers = { Host: 'other', 'Content-Length': 1, Accept: 'text/csv' }
  expect(buildRequest(operation({ accept: 'application/json' }), { headers }).headers).toEqual({ accept: 'text/csv' })
})

describe('bodies', () => {
  const png = new Blob(['x'], { type: 'image/png' })

  test.each([
    ['application/json', null, 'application/json', 'null'],
    ['application/json', { id: 9007199254740993n }, 'application/json', '{"id":9007199254740993}'],
    ['*/*', { a: 1 }, 'application/json', '{"a":1}'],
    ['image/*', png, 'image/png', png],
    ['text/plain', '中', 'text/plain; charset=utf-8', '中'],
    ['text/plain; charset=gbk', '中', 'text/plain; charset=utf-8', '中'],
    ['text/plain', null, undefined, undefined],
    ['application/xml', '<a/>', 'application/xml', '<a/>'],
    ['application/x-ndjson', [{ a: 1 }, 2], 'application/x-ndjson', '{"a":1}\n2\n'],
  ])('%s with %o', (declared, value, type, body) => {
    const request = withBody(declared, value)
    expect([request.headers['content-type'], request.body]).toEqual([type, body])
  })

  test('refuses what would be sent as something else', () => {
    expect(() => withBody('application/xml', { a: 1 })).toThrow('give that text as one string')
    expect(() => withBody('application/json', { photo: png })).toThrow('The body holds a file')
    expect(() => withBody('multipart/form-data', [1])).toThrow('must be an object')
  })

  test('multipart has a part for each file, and typed parts that are not files', async () => {
    const files = [new File([new Uint8Array([0, 255])], '报告"1.bin'), png]
    const body = { files, meta: { a: 1 }, ids: [1, 2], tags: ['a', 'b'], none: null }
    const encoding = { files: { content_type: 'image/*, application/pdf' }, ids: { content_type: 'application/json' } }
    const request = withBody('multipart/form-data', body, { ...encoding, tags: { explode: false } })
    const [[, first], [, second], ...texts] = await formData(request)
    expect([first.name, first.type, second.name, second.type]).toEqual([
      files[0].name,
      'application/pdf',
      'files',
      'image/png',
    ])
    expect([...new Uint8Array(await first.arrayBuffer())]).toEqual([0, 255])
    expect(texts).toEqual(Object.entries({ meta: '{"a":1}', ids: '[1,2]', tags: 'a,b' }))
    expect(await request.body.text()).toContain('name="meta"\r\nContent-Type: application/json\r\n')
  })
})

test.each([
  ['http://127.0.0.1/v1/', '/a', 'http://127.0.0.1/v1/a'],
  ['http://127.0.0.1/v1?tenant=7', '/a?b=1', 'http://127.0.0.1/v1/a?b=1&tenant=7'],
  ['/', '/a', '/a'],
])('joins %s and %s', (base, target, url) => {
  expect(joinUrl(base, target)).toBe(url)
})

test('flat arguments keep one name apart by location', () => {
  const params = [
    { name: 'id', arg: 'id', location: 'path' },
    { name: 'id', arg: 'id_header', location: 'header' },
    { name: 'constructor', arg: 'constructor', location: 'query' },
  ]
  const put = operation({ params, request_body: {} })
  const args = { id: 1, id_header: 2, body: { id: 3 } }
  expect(splitArguments(put, args)).toEqual({ path: { id: 1 }, headers: { id: 2 }, body: { id: 3 } })
  expect(joinArguments(put, { path: { id: 1 }, headers: { ID: 2, other: 4 }, body: { id: 3 } })).toEqual(args)
})

describe('a standard parser reads back', () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string({ unit: fc.constantFrom(...'%2eF./?#&=+,;|[] \r\n"') }),
  )
  const fields = fc.dictionary(text.filter(Boolean), text, { maxKeys: 4 })
  const holds = (arbitrary, check) =>
    fc.assert(
      fc.asyncProperty(arbitrary, async (value) => check(value)),
      { seed: 1 },
    )
  const urlOf = ({ target }) => new URL(joinUrl('http://127.0.0.1', target))

  test('any path value, in its own segment', () =>
    holds(
      text.filter((value) => !/^\.{0,2}$/.test(value)),
      (value) => {
        const { pathname } = urlOf(withParam('path', {}, value, '/x/{c}/y'))
        expect(pathname.split('/').map(decodeURIComponent)).toEqual(['', 'x', value, 'y'])
      },
    ))

  test('any list, exploded or not', () =>
    holds(fc.array(text, { minLength: 1 }), (items) => {
      expect(urlOf(withParam('query', {}, items)).searchParams.getAll('c')).toEqual(items)
      const { search } = urlOf(withParam('query', { explode: false }, items))
      expect(search.slice('?c='.length).split(',').map(decodeURIComponent)).toEqual(items)
    }))

  test('one parameter, whatever reserved characters it holds', () =>
    holds(text, (value) => {
      const url = urlOf(withParam('query', { allow_reserved: true }, value))
      expect([[...url.searchParams.keys()], url.hash]).toEqual([['c'], ''])
    }))

  test('any JSON parameter', () =>
    holds(fc.array(fc.jsonValue()), (value) => {
      const { searchParams } = urlOf(withParam('query', { content_type: 'application/json' }, value))
      expect(searchParams.get('c')).toBe(JSON.stringify(value))
    }))

  test('any cookie', () =>
    holds(text, (value) => {
      const pieces = withParam('cookie', {}, value).headers.cookie.split(/[;=]/)
      expect(pieces.map(decodeURIComponent)).toEqual(['c', value])
    }))

  test('any form', () =>
    holds(fields, (body) => {
      const sent = withBody('application/x-www-form-urlencoded', body).body
      expect([...new URLSearchParams(sent)]).toEqual(Object.entries(body))
    }))

  test('any multipart text and file', () =>
    holds(fc.tuple(text, fc.uint8Array()), async ([note, file]) => {
      const form = await formData(withBody('multipart/form-data', { note, file }))
      expect([form.get('note'), new Uint8Array(await form.get('file').arrayBuffer())]).toEqual([note, file])
    }))
})

test('only a declared parameter replaces a piece of the query in a path', () => {
  const params = [{ name: 'id', arg: 'id', location: 'query' }]
  const targetOf = (query) => buildRequest({ method: 'GET', path: '/q?do=read&id=1', params }, { query }).target
  expect(targetOf({})).toBe('/q?do=read&id=1')
  expect(targetOf({ id: 2, do: 'delete', more: 3 })).toBe('/q?do=read&id=2&more=3')
})
