// The pieces of code that are no whole file, and so cannot be run as they stand.
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { optionFaults } from '@x-cli/compiler'
import { compile } from '@x-cli/compiler/compile'
import Ajv from 'ajv'
import { transformSync } from 'esbuild'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { readJson, repoRoot } from '../support/files.js'
import { blocksOf, PAGES } from '../support/manual.js'

const blocks = PAGES.flatMap((page) => blocksOf(page).map((block) => ({ page, ...block })))
const code = blocks.filter(({ language }) => language === 'ts' || language === 'js')
const isEntries = ({ text }) => /^(\w+|'.*?'): /.test(text)
const evaluate = (expression) => new Function(`return ${expression}`)()

/** Entries of the config, or of its `operations`. */
function configOf({ text }) {
  const entries = evaluate(`{${text}}`)
  return entries.operations ? entries : { operations: entries }
}

test('code parses, and imports only what the packages export', async () => {
  const imported = []
  for (const { page, text } of code.filter((block) => !isEntries(block))) {
    const parsed = () => transformSync(/^return /m.test(text) ? `async () => {${text}}` : text, { loader: 'ts' })
    expect(parsed, page).not.toThrow()
    imported.push(...text.matchAll(/^import \{ (.*) \} from '(unplugin-x-cli|x-cli-serve)(.*)'/gm))
  }
  expect(imported.length).toBeGreaterThan(5)
  const imports = imported.map(([, names, name, subpath], at) => {
    const folder = path.join(repoRoot, 'packages', name)
    const entry = pathToFileURL(path.join(folder, readJson(folder, 'package.json').exports[`.${subpath}`].default))
    return `import { ${names.replace(/\w+/g, `$& as $&${at}`)} } from '${entry}'`
  })
  await execa(process.execPath, ['--input-type=module'], { input: imports.join('\n') })
})

test('options are valid', () => {
  const calls = code.flatMap(({ text }) => [...text.matchAll(/\bxCli\((\{.*?\})\)/gs)].map(([, options]) => options))
  const configs = [...calls.map(evaluate), ...code.filter(isEntries).map(configOf)]
  expect(configs.length).toBeGreaterThan(15)
  expect(configs.flatMap((config) => optionFaults(config))).toEqual([])
})

test.each(['README.md', 'docs/guides/rules.md', 'docs/guides/several-apis.md'])(
  'the rules in %s fit the support desk',
  async (page) => {
    const apis = { crm: { openapi: 'crm.yaml' }, billing: { openapi: 'billing.yaml' } }
    for (const block of blocksOf(page).filter((each) => each.language === 'ts' && isEntries(each))) {
      const { problems } = await compile({ apis, ...configOf(block) }, path.join(repoRoot, 'examples/support-desk'))
      expect(problems.filter(({ severity }) => severity === 'error')).toEqual([])
    }
  },
)

test("the guides' auth files fit their schema", () => {
  const fits = new Ajv({ strict: false }).compile(
    readJson(repoRoot, 'packages/unplugin-x-cli/schemas/auth.schema.json'),
  )
  const files = blocks.filter(({ page, text }) => page.startsWith('docs/guides/') && /^ *token:/m.test(text))
  expect(files.length).toBeGreaterThan(3)
  expect(files.filter(({ text }) => !fits(parse(text)))).toEqual([])
})
