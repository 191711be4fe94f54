import type { Endpoint, Param, Tool } from '@x-cli/ir'
import {
  createSelector,
  findTool,
  fromShortArguments,
  shortArgumentsSchema,
  shortNameOf,
  toolsOf,
  toolsSharingName,
} from '@x-cli/ir'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { documentWith, irOf } from '../../../../test/support/compile.js'
import { withShortNames } from './short-names.js'

const documentOf = (ids, rest = {}) =>
  documentWith(
    Object.fromEntries(Object.entries(ids).map(([path, operationId]) => [path, { get: { operationId, ...rest } }])),
  )
const namesIn = (ir) => toolsOf(ir).map((tool) => shortNameOf(ir, tool))

test("a short name is the typed client's, in Latin letters", async () => {
  const ids = {
    '/a': 'issues/list-for-repo',
    '/pets': undefined,
    '/c': '查询用户列表',
    '/d': 'список заказов',
    '/e': 'créer_thé',
    '/f': '2fa',
    '/订单': undefined,
    '/h': 'search',
  }
  const ir = await irOf(documentOf(ids))
  expect(namesIn(ir)).toEqual([
    'issuesListForRepo',
    'getPets',
    'chaXunYongHuLieBiao',
    'spisokZakazov',
    'creerThe',
    'getF',
    'getDingDan',
    'searchGetH',
  ])
  expect(findTool(ir, 'chaXunYongHuLieBiao')).toMatchObject({ path: '/c' })
})

test('a long name keeps its start, its verb and its end', async () => {
  const ir = await irOf(documentOf({ '/a': 'users.mailFolders.childFolders.messages.DeleteSingleValueAttachments' }))
  expect(namesIn(ir)).toEqual(['usersMailDeleteSingleValueAttachments'])
})

test('two that want one name both get a longer one, and the bare name finds neither', async () => {
  const ir = await irOf(documentOf({ '/pets': 'list_all', '/users': 'listAll' }))
  expect(namesIn(ir)).toEqual(['listAllGetPets', 'listAllGetUsers'])
  expect(findTool(ir, 'listAll')).toBeUndefined()
  expect(toolsSharingName(ir, 'listAll')).toEqual(toolsOf(ir))
})

test('an IR without short names gets the same ones', async () => {
  const ir = await irOf(documentOf({ '/pets': 'list_all', '/users': 'listAll', '/x': 'get_x' }))
  const old = JSON.parse(JSON.stringify(ir, (key, value) => (/^(short|ambiguous)_/.test(key) ? undefined : value)))
  expect(namesIn(old)).toEqual(namesIn(ir))
  expect(toolsSharingName(old, 'listAll')).toHaveLength(2)
})

test('names are valid and unique, and a new operation never takes one', async () => {
  const words = fc.array(fc.constantFrom('list', 'get', 'pets', 'call', '宠物', '9', 'averyveryverylongword'), {
    maxLength: 4,
  })
  const named = async (routes: string[][][]) => {
    const tools = routes.map(([id, path], at): object => ({
      kind: 'endpoint',
      id: `t__${at}`,
      tool_name: `t__${at}`,
      method: 'GET',
      path: `/${path?.join('/')}`,
      operation_id: id?.join('_'),
      params: [],
    }))
    return (await withShortNames(tools as Tool[])).map(({ short_name }) => short_name)
  }
  const property = fc.asyncProperty(
    fc.array(fc.tuple(words, words), { minLength: 2, maxLength: 12 }),
    async (routes) => {
      const [before, after] = [await named(routes.slice(0, -1)), await named(routes)]
      expect(new Set(after).size).toBe(after.length)
      for (const [at, name] of after.entries()) {
        expect(name).toMatch(/^[a-z]\w{0,39}$/i)
        expect([-1, at]).toContain(before.indexOf(name))
      }
    },
  )
  await fc.assert(property, { seed: 12, numRuns: 300 })
})

test('steps and patterns take a short name, but a wildcard does not reach one', async () => {
  const workflow = 'name: 每日报告\nsteps:\n  - { name: one, endpoint: chaXun }\n'
  const ir = await irOf(documentOf({ '/a': '查询' }), { workflows: 'w.yaml' }, { 'w.yaml': workflow })
  expect(namesIn(ir)).toEqual(['chaXun', 'meiRiBaoGao'])
  expect(ir.workflows[0]?.steps[0]?.target).toBe('a__get__a')
  expect(toolsOf(ir).filter(createSelector({ include: 'chaXun' }))).toHaveLength(1)
  expect(toolsOf(ir).filter(createSelector({ include: 'cha*' }))).toHaveLength(0)
})

test('an argument in Chinese is shown in pinyin, and taken under each of its names', async () => {
  const parameters = [{ name: '标题', in: 'query', required: true, schema: { type: 'string' } }]
  const tool = toolsOf(await irOf(documentOf({ '/a': 'find' }, { parameters })))[0] as Endpoint
  const { arg } = tool.params[0] as Param
  expect(arg).toMatch(/^query_/)
  expect(shortArgumentsSchema(tool)).toMatchObject({ properties: { biaoTi: {} }, required: ['biaoTi'] })
  for (const name of [arg, 'biaoTi', '标题']) expect(fromShortArguments(tool, { [name]: 'x' })).toEqual({ [arg]: 'x' })
  expect(() => fromShortArguments(tool, { biaoTi: 'x', 标题: 'y' })).toThrow('twice')
})
