import { expect, test } from 'vitest'
import { assignValues } from './values.js'

const [string, integer, file] = [{ type: 'string' }, { type: 'integer' }, { type: 'string', format: 'binary' }]
const list = (items) => ({ type: 'array', items })
const body = {
  type: 'object',
  properties: {
    title: string,
    due: { type: ['string', 'null'] },
    open: { type: 'boolean' },
    ids: list(integer),
    tags: list(string),
    lines: list({ type: 'object', properties: { sku: string, count: integer } }),
    photo: file,
    photos: list(file),
    extra: { type: 'object' },
  },
}
const root = { type: 'object', properties: { id: integer, 'filter.name': string, 'ids[]': list(string), body } }
const files = {
  upload: (name) => ({ $file: `/${name}` }),
  text: (name) => (name.endsWith('.json') ? '[1,2]\n' : '文\n'),
}

function read(words, args = {}) {
  assignValues(args, words, root, { schemas: {}, files })
  return args
}

test.each([
  [['id=9007199254740993'], { id: 9007199254740993n }],
  [['id=seven'], { id: 'seven' }],
  [['filter.name=007', 'ids[]=a', 'ids[]=b'], { 'filter.name': '007', 'ids[]': ['a', 'b'] }],
  [['body.title=a=b {"c"}', 'body.open=false'], { body: { title: 'a=b {"c"}', open: false } }],
  [['body.title=null', 'body.due=null'], { body: { title: 'null', due: null } }],
  [['body.title=', 'body.ids=1,2', 'body.tags=a,b'], { body: { title: '', ids: [1, 2], tags: ['a,b'] } }],
  [['body.tags=["a"]', 'body.tags=7'], { body: { tags: ['a', '7'] } }],
  [['body.tags=[a, b]'], { body: { tags: '[a, b]' } }],
  [['body.lines.0.sku=01', 'body.lines[1].count=2'], { body: { lines: [{ sku: '01' }, { count: 2 }] } }],
  [['body.extra.n=2', 'body.extra.v=1.10', 'body.extra.t=x'], { body: { extra: { n: 2, v: '1.10', t: 'x' } } }],
  [['body={"title":"a"}', 'body.open=true'], { body: { title: 'a', open: true } }],
  [['body.title=@a.md', 'body.ids=@a.json'], { body: { title: '文\n', ids: [1, 2] } }],
  [['body.title=@@ada'], { body: { title: '@ada' } }],
  [
    ['body.photo=@a', 'body.photos=@b', 'body.photos=@c'],
    { body: { photo: { $file: '/a' }, photos: [{ $file: '/b' }, { $file: '/c' }] } },
  ],
])('%j', (words, expected) => {
  expect(read(words)).toEqual(expected)
})

test('a word replaces what came on stdin, and no name reaches a prototype', () => {
  expect(read(['body.tags=b', '__proto__.a=1'], { body: { title: 't', tags: ['a'] } }).body).toEqual({
    title: 't',
    tags: ['b'],
  })
  expect({}.a).toBeUndefined()
})

test.each([
  [['title'], 'NAME=VALUE'],
  [['id=1', 'id=2'], 'given twice'],
  [['body.lines.5.sku=a'], 'from 0'],
  [['id=1', 'id.x=2'], 'has a value already'],
])('%j is bad usage', (words, message) => {
  expect(() => read(words)).toThrow(message)
})
