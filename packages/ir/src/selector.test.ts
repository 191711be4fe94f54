import { expect, test } from 'vitest'
import { createSelector, selectByPattern } from './selector.js'

const endpoint = (id, method, path, tags, operation_id = null) => ({
  kind: 'endpoint',
  id,
  tool_name: `tool_${id}`,
  method,
  path,
  tags,
  domain: tags[0],
  operation_id,
})
const tools = [
  endpoint('list', 'GET', '/pets', ['Pets'], 'listPets'),
  endpoint('read', 'GET', '/pets/{id}', ['Pets']),
  endpoint('drop', 'DELETE', '/pets/{id}/photos/', ['Pets', '照片 (旧)']),
  endpoint('shop', 'GET', '/petshop', ['Shop']),
  { kind: 'workflow', steps: [], id: 'adopt', tool_name: 'adopt' },
]
const selected = (patterns) =>
  tools
    .filter(createSelector(patterns))
    .map(({ id }) => id)
    .join(' ')

test.each([
  ['tag:pets', 'list read drop'],
  ['tag:照片 (旧)', 'drop'],
  ['method: delete', 'drop'],
  ['path:/pets/**', 'list read drop'],
  ['/pets/{id}/photos', 'drop'],
  ['GET /pets/*', 'read'],
  ['/pets*', 'list shop'],
  ['id:listPets', 'list'],
  ['id:tool_r*', 'read'],
  ['adopt', 'adopt'],
  [' LISTPETS ', 'list'],
  ['pets', 'list read drop'],
  ['get  /PETS/', 'list'],
  ['* /pets/{id}', 'read'],
  ['Path: /petshop', 'shop'],
  ['getPetshop', 'shop'],
  ['tag:adopt', ''],
  ['POST /pets', ''],
])('%s selects %s', (include, ids) => {
  expect(selected({ include })).toBe(ids)
  expect(selectByPattern(tools, include)).toEqual(tools.filter(createSelector({ include })))
})

test('exclude wins, and no pattern keeps all', () => {
  expect(selected({ include: ['tag:Pets', 'adopt'], exclude: ['method:GET'] })).toBe('drop adopt')
  expect(selected({})).toBe('list read drop shop adopt')
})

test('a mistyped field is refused', () => {
  expect(() => createSelector({ exclude: 'tags:admin' })).toThrow('Did you mean "tag"?')
  expect(() => selectByPattern(tools, 'tags:admin')).toThrow('Did you mean "tag"?')
})
