import { loadJsonPath } from '@x-cli/util'
import { expect, test } from 'vitest'
import { applyAction as applyWith } from './overlay-action.js'

const jsonpath = await loadJsonPath()
const applyAction = (data, action) => applyWith(data, action, jsonpath)
const nested = (depth, inner) => (depth === 0 ? inner : { in: nested(depth - 1, inner) })

test.each([
  [{ a: { b: 1, l: [1] } }, { target: '$.a', update: { b: 2, c: {}, l: [2] } }, { a: { b: 2, l: [1, 2], c: {} } }],
  [{ l: [1] }, { target: '$.l', update: { a: 1 } }, { l: [1, { a: 1 }] }],
  [{ l: [1] }, { target: '$["l","l"]', update: [2, [3]] }, { l: [1, 2, [3]] }],
  [{ l: [1, null] }, { target: '$.l[*]', update: 'x' }, { l: ['x', 'x'] }],
  [{ l: [1, 2, 1, 3] }, { target: '$.l[?@ == 1]', remove: true }, { l: [2, 3] }],
  [{ a: 1, b: 1 }, { target: '$.a', remove: 'true' }, { b: 1 }],
  [{ a: 1, b: 1 }, { target: '$.a', remove: 'Yes' }, { b: 1 }],
  [{ a: 1 }, { target: '$.a', remove: 'no', update: 2 }, { a: 2 }],
  [{ a: { a: 1 }, b: 1 }, { target: '$..a', remove: true }, { b: 1 }],
  [
    { "/Books('{id}')": 1, 'a\\\'"\n': 2 },
    { target: '$.*', update: 0 },
    { "/Books('{id}')": 0, 'a\\\'"\n': 0 },
  ],
  [
    [
      { a: 1, b: 1, c: 1 },
      { a: 1, b: 1 },
    ],
    { target: '$[?@.a && @.b && @.c]', remove: true },
    [{ a: 1, b: 1 }],
  ],
  [[{ t: ['x'] }, { t: ['y', 'x'] }], { target: "$[?@.t[0] == 'x']", remove: true }, [{ t: ['y', 'x'] }]],
  [['v1', 'vx'], { target: "$[?match(@, 'v\\\\d')]", remove: true }, ['vx']],
  [[1, null, {}, 'a'], { target: "$[?match(@, '.*')]", remove: true }, [1, null, {}]],
  [nested(60, { a: 1 }), { target: '$..a', remove: true }, nested(60, {})],
  [{ a: { b: 1 } }, { target: '$.a', copy: '$' }, { a: { b: 1, a: { b: 1 } } }],
])('%j under %j becomes %j', (data, action, expected) => {
  applyAction(data, action)
  expect(data).toEqual(expected)
})

test('targets share no part of an update, and __proto__ is a key like any other', () => {
  const data = { a: {}, b: {} }
  applyAction(data, { target: '$.*', update: JSON.parse('{"__proto__":{"x":1}}') })
  applyAction(data, { target: '$.a.*', update: { x: 2 } })
  expect(JSON.stringify(data)).toBe('{"a":{"__proto__":{"x":2}},"b":{"__proto__":{"x":1}}}')
})

test.each([
  [{ target: '$.a', remove: ['b'] }, 'must be true or false'],
  [{ target: 5 }, 'must be a JSONPath'],
  [{ target: '$', remove: true }, 'The root cannot be removed'],
  [{ target: '$.*', update: 1 }, 'only objects, only lists, or only scalars'],
  [{ target: '$', update: { a: { b: [] } } }, 'Cannot apply a list to a scalar at #/a/b'],
  [{ target: '$.a', copy: '$.*' }, 'must select one value, not 2'],
  [{ target: '$.a', copy: '$.a', update: {} }, 'cannot have both'],
])('%j is refused', (action, message) => {
  expect(() => applyAction({ a: { b: 1 }, c: 2 }, action)).toThrow(message)
})
