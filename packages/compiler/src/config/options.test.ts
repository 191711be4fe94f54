import { describe, expect, test } from 'vitest'
import { scratch } from '../../../../test/support/files.js'
import { resolveSettings } from './resolve.js'
import { optionFaults } from './validate.js'

describe('validation', () => {
  test.each([
    [{ outdir: 'a' }, 'Unknown option "outdir". Did you mean "outDir"?'],
    [{ workflow: 'a' }, 'Unknown option "workflow". Did you mean "workflows"?'],
    [{ input: 'a' }, 'Unknown option "input". Did you mean "openapi"?'],
    [{ constructor: 1 }, 'Unknown option "constructor". The options here are openapi,'],
    [{ skills: [{}, { clinet: 'a' }] }, 'Unknown option "skills[1].clinet". Did you mean "client"?'],
    [{ openai: { strcit: true } }, 'Unknown option "openai.strcit". Did you mean "strict"?'],
    [{ formats: ['antropic'] }, 'not "antropic". Did you mean "anthropic"?'],
    [{ baseUrl: 'localhost:3000' }, 'The option "baseUrl" must be an http or https URL'],
    [{ formats: 'mcp' }, 'The option "formats" must be a list'],
    [{ strict: 'true' }, 'The option "strict" must be true or false, not "true".'],
    [{ client: true }, 'The option "client" must be a non-empty string or an object, not true.'],
    [{ client: { dir: 'api', validator: true } }, 'Unknown option "client.validator". Did you mean "validators"?'],
    [{ include: [/pets/] }, 'The option "include[0]" must be a non-empty string'],
    [{ toolNames: { maxLength: 65 } }, 'must be a whole number from 16 to 64, not 65.'],
    [{ relates: { a: [{ when: 'x' }] } }, 'The option "relates.a[0].id" must be given.'],
    [{ workflows: 5 }, 'must be a non-empty string or a list, each item a non-empty string, not 5.'],
    [{ devServer: [] }, 'The option "devServer" must be false or an object, not a list.'],
    [JSON.parse('{"__proto__":1}'), 'Unknown option "__proto__".'],
    ['openapi.yaml', 'The options must be an object, not "openapi.yaml".'],
  ])('refuses %j', (options, message) => {
    expect(optionFaults(options).map((fault) => fault.message)).toEqual([expect.stringContaining(message)])
  })

  test('takes undefined as not given', () => {
    expect(optionFaults({ openapi: 'a', name: undefined, relates: false, devServer: { auth: undefined } })).toEqual([])
  })
})

describe('the config file', () => {
  const resolve = (config, options = {}, file = 'x-cli.config.ts') =>
    resolveSettings(options, {}, scratch({ [file]: `export default ${JSON.stringify(config, null, 2)}` }))
  const skillsOf = async (...args) => (await resolve(...args)).settings.skills

  test('yields to the options, field by field', async () => {
    const config = { openapi: 'a.yaml', name: 'a', openai: { shape: 'responses' } }
    expect(await skillsOf(config, { openapi: './a.yaml', name: 'b', openai: { strict: true } })).toEqual([
      { openapi: './a.yaml', name: 'b', openai: { shape: 'responses', strict: true } },
    ])
  })

  test('does not apply to another document, unless it is asked for', async () => {
    const config = { openapi: 'a.yaml', client: 'api' }
    expect(await skillsOf(config, { openapi: 'b.yaml' })).toEqual([{ openapi: 'b.yaml' }])
    expect(await skillsOf(config, { openapi: 'b.yaml', config: 'x-cli.config.ts' })).toEqual([
      { openapi: 'b.yaml', client: 'api' },
    ])
  })

  test('gives its shared options to each skill, and a named document picks its entry', async () => {
    const config = { lang: 'zh', skills: [{ openapi: 'a.yaml' }, { openapi: 'b.yaml', lang: 'en' }] }
    expect(await skillsOf(config)).toEqual([
      { openapi: 'a.yaml', lang: 'zh' },
      { openapi: 'b.yaml', lang: 'en' },
    ])
    expect(await skillsOf(config, { openapi: 'b.yaml' })).toEqual([{ openapi: 'b.yaml', lang: 'en' }])
  })

  test('has paths that start at its own folder', async () => {
    const skills = [{ openapi: 'https://127.0.0.1/a.json', workflows: ['*.yaml', '!old.yaml'], client: '../api' }]
    const { settings } = await resolve({ outDir: 'out', skills }, { config: 'sub/c.mjs' }, 'sub/c.mjs')
    expect(settings).toMatchObject({
      outDir: 'sub/out',
      skills: [{ openapi: 'https://127.0.0.1/a.json', workflows: ['sub/*.yaml', '!sub/old.yaml'], client: 'api' }],
    })
  })

  test('has the paths of a GraphQL schema start at its own folder too', async () => {
    const config = { skills: [{ graphql: ['*.graphql'] }, { apis: { cms: { graphql: 'cms.graphql' } } }] }
    expect(await skillsOf(config, { config: 'sub/c.mjs' }, 'sub/c.mjs')).toEqual([
      { graphql: ['sub/*.graphql'] },
      { apis: { cms: { graphql: 'sub/cms.graphql' } } },
    ])
  })

  test('applies to a named GraphQL schema only if it has that one', async () => {
    const findName = async (config, graphql) => {
      const files = { 'x-cli.config.ts': `export default ${JSON.stringify(config)}`, 'a/schema.graphql': '' }
      return (await resolveSettings({ graphql }, {}, scratch(files))).settings.skills.map(({ name }) => name).join()
    }
    for (const graphql of ['a', 'a/*.graphql', ['./a/schema.graphql', 'more.graphql']]) {
      expect(await findName({ name: 'a', graphql }, 'a/schema.graphql')).toBe('a')
      expect(await findName({ name: 'a', graphql }, 'other.graphql')).toBe('')
    }
    const url = 'http://127.0.0.1/graphql?key=1'
    expect(await findName({ name: 'a', graphql: url }, url)).toBe('a')
    const skills = ['a', 'b'].map((name) => ({ name, graphql: ['scalars.graphql', `${name}.graphql`] }))
    expect(await findName({ skills }, ['scalars.graphql', 'b.graphql'])).toBe('b')
  })

  test("lends nothing of its MCP server to the options' one", async () => {
    const config = { mcp: { url: 'http://127.0.0.1/a', headers: { Authorization: '$secret.A' } } }
    for (const mcp of [{ command: 'node' }, { url: 'http://127.0.0.1/b' }])
      expect(await skillsOf(config, { mcp })).toEqual([{ mcp }])
  })

  test('has its faults reported at their lines', async () => {
    const { settings, problems } = await resolve({ openapi: 'a.yaml', nmae: 'a', lang: 'fr' })
    expect(settings).toBeUndefined()
    expect(problems).toMatchObject([{ line: 3, message: expect.stringContaining('"name"?') }, { line: 4 }])
  })

  test.each([
    [{}, 'There is nothing to compile'],
    [{ name: 'a', skills: [{ openapi: 'a' }, { openapi: 'b' }] }, '"name" belongs in each entry'],
    [{ skills: ['a', 'b'].map((openapi) => ({ openapi, client: 'api' })) }, 'the same "client" folder'],
    [{ openapi: 'a', formats: ['openai'], pack: true }, '"pack" needs the anthropic or mcp format'],
  ])('refuses %j', async (config, message) => {
    expect((await resolve(config)).problems).toMatchObject([{ message: expect.stringContaining(message) }])
  })
})
