import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { build, compile } from '../../packages/unplugin-x-cli/dist/compiler.js'
import { project, textOf } from '../support/bundlers.js'
import { filesIn } from '../support/files.js'

const pets = { name: 'pets', openapi: 'openapi.yaml', formats: ['openai'] }
const catalog = (emit) => ({ name: 'catalog', emit })
const listing = catalog((ir) => [{ path: 'tools.txt', content: Object.keys(ir.endpoints).join('\n') }])

describe('compile and build', () => {
  test('compile writes nothing, and gives the files that build writes', async () => {
    const root = project()
    const options = { ...pets, root, client: 'api', emitters: [listing] }
    const before = fs.readdirSync(root)
    const [skill] = (await compile(options)).skills
    expect(fs.readdirSync(root)).toEqual(before)
    expect(skill.files.map((file) => file.path)).toContain('catalog/pets/tools.txt')

    expect((await build(options)).problems).toEqual([])
    for (const { path: file, content } of skill.files) expect(textOf(root, 'dist/skills', file)).toBe(content)
    for (const { path: file, content } of skill.client) expect(textOf(root, 'api', file)).toBe(content)
  })

  test.each([
    [{ openapi: 'missing.yaml' }, 'There is no file'],
    [{ opneapi: 'openapi.yaml' }, 'Did you mean "openapi"?'],
    [{ emitters: [{ name: 'catalog' }] }, 'The option "emitters[0].emit" must be given.'],
    [{ emitters: [{ ...listing, name: '../up' }] }, 'The option "emitters[0].name" must be a folder'],
    [{ emitters: [{ ...listing, name: 'MCP' }] }, 'has the folder of a built-in format'],
    [{ emitters: [listing, listing] }, 'or another emitter'],
  ])('%j is a problem, and is not thrown', async (options, message) => {
    expect(await compile({ ...pets, root: project(), ...options })).toMatchObject({
      skills: [],
      problems: [{ severity: 'error', message: expect.stringContaining(message) }],
    })
  })
})

describe('an emitter', () => {
  const files = (...paths) => paths.map((file) => ({ path: file, content: '' }))

  test.each([
    ['throws', () => Promise.reject(new Error('out of ink')), 'out of ink'],
    ['climbs out', () => files('a/../../b'), 'lies outside'],
    ['names an absolute path', () => files('/b'), 'lies outside'],
    ['climbs out on Windows', () => files('..\\b'), 'cannot be a file'],
    ["writes over the writer's manifest", () => files('.X-CLI/manifest.json'), "x-cli's own folder"],
    ['names a file twice', () => files('A.txt', './a.txt'), 'Two files'],
    ['names a file and a folder alike', () => files('a', 'a/b'), 'both a file and a folder'],
    ['returns nothing', () => {}, 'must return a list'],
    ['returns an object as content', () => [{ path: 'a.json', content: {} }], 'item 0'],
  ])('that %s is named in a problem, and the last output stays', async (_, emit, message) => {
    const root = project()
    await build({ ...pets, root, emitters: [listing] })
    const before = filesIn(path.join(root, 'dist'))
    const { problems } = await build({ ...pets, root, formats: [], emitters: [catalog(emit)] })
    expect(problems).toMatchObject([{ code: 'emitter-failed', message: expect.stringContaining(message) }])
    expect(problems[0].message).toContain('"catalog"')
    expect(filesIn(path.join(root, 'dist'))).toEqual(before)
  })

  test('may be an instance of a class, and cannot change the IR for others', async () => {
    class Vandal {
      name = '目录'
      suffix = '!'
      emit(ir) {
        ir.endpoints = {}
        return [{ path: 'name.bin', content: new TextEncoder().encode(ir.name + this.suffix) }]
      }
    }
    const root = project()
    const { skills } = await build({ ...pets, root, emitters: [new Vandal(), listing] })
    expect(textOf(root, 'dist/skills/目录/pets/name.bin')).toBe('pets!')
    expect(textOf(root, 'dist/skills/catalog/pets/tools.txt')).toContain('pet__get__pets')
    expect(skills[0].ir.endpoints).toHaveProperty('pet__get__pets')

    await build({ ...pets, root })
    expect(filesIn(path.join(root, 'dist/skills')).filter((file) => /^(目录|catalog)/.test(file))).toEqual([])
  })

  test("is told the client's methods, whatever agents call them and with several APIs", async () => {
    const emitters = [catalog((_, { clientMethods }) => [{ path: 'a', content: JSON.stringify(clientMethods) }])]
    const methodsWith = async (options) =>
      JSON.parse((await compile({ root: project(), formats: [], emitters, ...options })).skills[0].files[0].content)
    const renamed = { openapi: 'openapi.yaml', operations: { 'GET /pets': { name: 'roll' } } }
    expect(await methodsWith(renamed)).toMatchObject({ pet__get__pets: 'getPets' })
    expect(await methodsWith({ name: 'ops', apis: { shop: renamed } })).toMatchObject({
      'shop.pet__get__pets': 'getPets',
    })
  })
})
