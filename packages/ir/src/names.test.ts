import fc from 'fast-check'
import { expect, test } from 'vitest'
import { assignArgumentAliases, deriveToolNames, domainOf, endpointId } from './names.js'

function endpoint(path, tag, operation_id = null) {
  const domain = domainOf(path, tag ? [tag] : [])
  return {
    kind: 'endpoint',
    id: endpointId(domain, 'GET', path),
    tool_name: '',
    method: 'GET',
    domain,
    path,
    operation_id,
  }
}

function namesOf(tools, options) {
  const names = deriveToolNames(tools, options)
  return tools.map((tool) => names.get(tool) ?? tool.tool_name)
}

test.each([
  ['/pets/{petId}', 'pet', 'pet__get__pets_petId'],
  ['/api/v1/annotation_layer/', 'Annotation Layers', 'Annotation Layers__get__api_v1_annotation_layer_'],
  ['//pets', undefined, 'pets__get__pets'],
  ['/{id}', undefined, 'default__get__id'],
  ['/', undefined, 'default__get__'],
])('the id of %s with the tag %s', (path, tag, id) => {
  expect(endpoint(path, tag).id).toBe(id)
})

test('a name is the id where that is allowed, and otherwise stays readable', () => {
  const tools = [
    endpoint('/pets', 'pet'),
    endpoint('/api/v1/dept/{deptId}', '部门'),
    endpoint('/menu', 'Café Items'),
    endpoint('/orgs/{org}/actions/runner-groups/{runner_group_id}/repositories/{repository_id}', 'actions'),
    { kind: 'cli', id: '提交记录', tool_name: '', command: '/usr/bin/git', subcommand: ['log'], argv: [] },
    { kind: 'workflow', id: 'search', tool_name: '', steps: [] },
    { kind: 'workflow', id: '领养', tool_name: 'adopt' },
  ]
  expect(namesOf(tools).map((name) => name.replace(/_[\da-f]{6}$/, '_HASH'))).toEqual([
    'pet__get__pets',
    'get__api_v1_dept_deptId_HASH',
    'Cafe_Items__get__menu_HASH',
    'actions__get__orgs_group_id_repositories_repository_id_HASH',
    'git_log_HASH',
    'search_HASH',
    'adopt',
  ])
})

test('a hashed name never changes between releases', () => {
  expect(namesOf([endpoint('/orders/{orderId}', 'Supply Orders')])).toEqual([
    'Supply_Orders__get__orders_orderId_01b7f5',
  ])
})

test('names from operationIds fall back where one is missing, repeated or not Latin', () => {
  const tools = ['issues/create', 'index', 'index', '収穫', null].map((id, n) => endpoint(`/p${n}`, 't', id))
  const hashed = expect.stringMatching(/^index_[\da-f]{6}$/)
  expect(namesOf(tools, { from: 'operationId' })).toEqual(['issues_create', hashed, hashed, 't__get__p3', 't__get__p4'])
})

test('names are valid and distinct, and do not depend on the other tools', () => {
  const text = fc.oneof(fc.string({ unit: 'grapheme', maxLength: 8 }), fc.stringMatching(/^[ab/ ._-]{1,90}$/))
  const tools = fc.uniqueArray(
    fc.tuple(text, text).map(([path, tag]) => endpoint(`/${path}`, tag)),
    { selector: ({ id }) => id },
  )
  const property = fc.property(tools, fc.integer({ min: 16, max: 64 }), (list, maxLength) => {
    const names = namesOf(list, { maxLength })
    for (const name of names) expect(name).toMatch(new RegExp(`^[\\w-]{1,${maxLength}}$`))
    expect(new Set(names).size).toBe(list.length)
    expect(list.flatMap((tool) => namesOf([tool], { maxLength }))).toEqual(names)
  })
  fc.assert(property, { seed: 1, numRuns: 200 })
})

test('an argument whose name is taken or not allowed gets an alias', () => {
  const params = [
    'query id',
    'path id',
    'query body',
    'query page[size]',
    'query page_size',
    'query $top',
    'query 名称',
  ]
    .map((param) => param.split(' '))
    .map(([location, name]) => ({ location, name, arg: '' }))
  assignArgumentAliases(params)
  const hashed = expect.stringMatching(/^query_[\da-f]{6}$/)
  expect(params.map(({ arg }) => arg)).toEqual([
    'id_query',
    'id',
    'body_query',
    'page_size_query',
    'page_size',
    'top',
    hashed,
  ])
})
