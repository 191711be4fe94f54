// What authors of workflows and CliSpecs are given: the manual's snippets, the skill, and the JSON Schemas.
import path from 'node:path'
import { INPUT_KEYS } from '@x-cli/compiler/authored/input'
import { ARGUMENT_KEYS } from '@x-cli/compiler/cli-spec/arguments'
import { LOOP_KEYS } from '@x-cli/compiler/cli-spec/argv'
import { SPEC_KEYS, TOOL_KEYS } from '@x-cli/compiler/cli-spec/compile'
import { compile } from '@x-cli/compiler/compile'
import { WORKFLOW_KEYS } from '@x-cli/compiler/workflow/read'
import { REQUEST_KEYS, RETRY_KEYS, STEP_KEYS } from '@x-cli/compiler/workflow/read-step'
import Ajv from 'ajv'
import { describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import { backend } from '../support/backend.js'
import { emit, x } from '../support/commands.js'
import { filesIn, fixture, readJson, readText, repoRoot, scratch } from '../support/files.js'
import { compileFlows } from '../support/workflows.js'

const plugin = path.join(repoRoot, 'packages/unplugin-x-cli')
const skill = path.join(plugin, 'skills/x-cli-authoring')
const [workflowSchema, specSchema] = ['workflow', 'cli-spec'].map((name) =>
  readJson(plugin, `schemas/${name}.schema.json`),
)
const ajv = new Ajv({ strictTypes: false })
const [fitsWorkflow, fitsSpec] = [workflowSchema, specSchema].map((schema) => ajv.compile(schema))
const fits = (data) => (data.tools ? fitsSpec(data) : fitsWorkflow(data))
const blocksOf = (page, language) =>
  [...readText(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(([, text]) => text)

test.each([
  ['manual', ['workflows.md', 'cli-tools.md'].map((page) => path.join(repoRoot, 'docs/reference', page))],
  ['skill', filesIn(skill).map((page) => path.join(skill, page))],
])('the snippets of the %s compile without a warning, and fit the schemas', async (_, pages) => {
  const snippets = pages.flatMap((page) => blocksOf(page, 'yaml'))
  const root = scratch(
    Object.fromEntries(snippets.map((text, index) => [`${parse(text).tools ? 'cli' : 'flow'}${index}.yaml`, text])),
  )
  const options = { openapi: fixture('petstore/openapi.yaml'), workflows: 'flow*.yaml', cliTools: 'cli*.yaml' }
  const { ir, problems } = await compile(options, root)
  expect(problems).toEqual([])
  expect(ir.workflows.length).toBeGreaterThan(1)
  expect(snippets.filter((text) => !fits(parse(text)))).toEqual([])
})

test("the skill's commands work as written", async () => {
  const page = path.join(skill, 'SKILL.md')
  const [spec, workflow] = blocksOf(page, 'yaml')
  const cwd = scratch({
    'openapi.yaml': readText(fixture('petstore/openapi.yaml')),
    'cli-tools.yaml': spec,
    'adopt.yaml': workflow,
    'keywords.yaml': blocksOf(page, 'yml')[0],
  })
  const { url } = await backend(() => ({ json: { id: 'p1' } }))
  const printed = []
  for (const line of blocksOf(page, 'sh').join('').trim().split('\n')) {
    const [, ...args] = line.replace('http://127.0.0.1:3000', url).split(' ')
    const { stdout } = await x(args, { cwd, reject: true })
    if (args[0] === 'api') printed.push(stdout)
  }
  const [found, described, called, phrased] = printed
  expect(found.split('\n')[0]).toBe(described.split('\n')[0])
  expect(phrased.split('\n')[0]).toBe(described.split('\n')[0])
  expect(JSON.parse(called)).toEqual({ id: 'p1', message: 'Rex is admitted' })
})

test("the skill's jobs pass", async () => {
  const cwd = scratch({
    'openapi.yaml': readText(fixture('petstore/openapi.yaml')),
    'adopt.yaml': blocksOf(path.join(skill, 'SKILL.md'), 'yaml')[1],
    'jobs/pets.yaml': blocksOf(path.join(skill, 'references/jobs.md'), 'yml')[0],
    'x-cli.config.js': "export default { openapi: 'openapi.yaml', workflows: 'adopt.yaml', jobs: 'jobs' }",
  })
  expect(await x(['test'], { cwd })).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('2 passed') })
})

test("the skill's saved script does what it says", async () => {
  const [script] = blocksOf(path.join(skill, 'references/scripts.md'), 'js')
  const built = await emit(fixture('petstore/openapi.yaml'), '--workflow', scratch({ 'admit-missing.js': script }))
  const { url, seen } = await backend(({ method }) => ({
    json: method === 'GET' ? [{ id: 'p1', name: 'Rex' }] : {},
  }))
  const call = ['call', 'admitMissing', 'names=Rex', 'names=Tom']
  const { stdout } = await x(['api', '--skill', built, '--base-url', url, ...call], { reject: true })
  expect(JSON.parse(stdout)).toEqual({ admitted: ['Tom'] })
  expect(seen.filter(({ method }) => method === 'POST').map(({ text }) => text)).toEqual(['{"name":"Tom"}'])
})

test.each(blocksOf(path.join(skill, 'references/config.md'), 'ts'))(
  "the skill's config %# builds without a warning",
  async (config) => {
    const documents = ['crm.yaml', 'billing.yaml'].map((file) => [
      file,
      readText(repoRoot, 'examples/support-desk', file),
    ])
    const cwd = scratch({ 'x-cli.config.ts': config, ...Object.fromEntries(documents) })
    expect(await x(['parse', '--strict'], { cwd })).toMatchObject({ exitCode: 0, stderr: '' })
  },
)

describe('the JSON Schemas', () => {
  test.each([
    ['workflow', workflowSchema, WORKFLOW_KEYS],
    ['input', workflowSchema.definitions.input, INPUT_KEYS],
    ['step', workflowSchema.definitions.step, STEP_KEYS],
    ['request', workflowSchema.definitions.request, [...Object.keys(REQUEST_KEYS), '_unchecked']],
    ['retry', workflowSchema.definitions.retry, RETRY_KEYS],
    ['CliSpec', specSchema, SPEC_KEYS],
    ['tool', specSchema.definitions.tool, TOOL_KEYS],
    ['repeated part', specSchema.definitions.loop, LOOP_KEYS],
    ['argument', specSchema.definitions.argument, ARGUMENT_KEYS],
  ])('list the keys that the compiler reads in a %s', (_, schema, keys) => {
    expect(Object.keys(schema.properties).sort()).toEqual(keys.toSorted())
  })

  test('accept the files of the fixtures and the example', () => {
    const example = (file) => path.join(repoRoot, 'examples/git-release', file)
    const files = [
      fixture('petstore/adopt.yaml'),
      fixture('petstore/cli-tools.yaml'),
      example('cli-tools.yaml'),
      example('workflows/release.yaml'),
    ]
    expect(files.filter((file) => !fits(parse(readText(file))))).toEqual([])
  })

  const step = (fields) => ({ name: 'w', steps: [{ name: 'a', endpoint: 'listOrders', ...fields }] })
  const tool = (fields) => ({ tools: [{ name: 't', command: 'git', ...fields }] })

  test.each([
    [
      step({ 'x-note': 1, timeout: '1.5m', retry: { attempts: 1000, delay: 0 }, for_each: [1], max_items: 10_000 }),
      true,
    ],
    [step({ timeout: 30 }), false],
    [step({ retry: { attempts: 1001 } }), false],
    [step({ max_items: 5 }), false],
    [step({ cli: 't' }), false],
    [step({ inputs: { args: {} } }), false],
    [tool({ exit_codes: 1, subcommand: ['a', 1], output: 'yaml' }), true],
    [tool({ output: 'xml' }), false],
    [tool({ tool_name: 'search' }), false],
    [tool({ args: [{ name: 'a', flag: '--a', position: 0 }] }), false],
    [tool({ args: [{ name: 'a', flag: '--a=1' }] }), false],
  ])('agree with the compiler on %j', async (data, isValid) => {
    const { ir } = await (data.tools ? compileFlows([], data) : compileFlows(data))
    expect([fits(data), ir !== undefined]).toEqual([isValid, isValid])
  })
})
