import { search } from '@x-cli/runtime'
import Ajv from 'ajv'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { documentWith } from '../../../../test/support/compile.js'
import { fixture, readJson, repoRoot, scratch } from '../../../../test/support/files.js'
import { compile } from '../compile.js'

const document = documentWith({
  '/loans': {
    post: { operationId: 'createLoan', summary: 'Create a loan' },
    get: { operationId: 'listLoans', summary: 'List loans', deprecated: true },
  },
})
const build = (text, options = {}) =>
  compile(
    { openapi: 'api.json', keywords: 'keywords.yaml', ...options },
    scratch({ 'api.json': document, 'keywords.yaml': text }),
  )
const places = ({ problems }) => problems.map(({ line, severity, code }) => `${line} ${severity} ${code}`)
const findFirst = async (ir, query) => (await search(ir, query, 1, () => true)).results[0]?.id

test("a file's phrasings find their tools, beside those of the rule", async () => {
  const text = `keywords:
  createLoan:
    summary: create a loan.
    phrasings: [borrow a book, 借书]
  GET /loans: { summary: List loans, phrasings: what is overdue }
  listLoans: [who has it]`
  const built = await build(text, { operations: { createLoan: { keywords: ['lend'] } } })
  expect(built.problems).toEqual([])
  const [create, list] = ['POST', 'GET'].map((verb) =>
    Object.values(built.ir.endpoints).find(({ method }) => method === verb),
  )
  expect(create.rules.keywords).toEqual(['lend', 'borrow a book', '借书'])
  expect(list.rules.keywords).toEqual(['what is overdue', 'who has it'])
  expect([await findFirst(built.ir, '我想借书'), await findFirst(built.ir, 'overdue')]).toEqual([create.id, list.id])
  expect(JSON.stringify(built.inputs, (_, value) => (value instanceof Set ? [...value] : value))).toContain(
    'keywords.yaml',
  )
  const schema = readJson(repoRoot, 'packages/unplugin-x-cli/schemas/keywords.schema.json')
  expect(new Ajv().validate(schema, parse(text))).toBe(true)
})

test.each([
  ['createLoans: [borrow]', 2, 'Did you mean "createLoan"?'],
  ['lend: { summary: Create a loan, phrasings: borrow }', 2, 'but "createLoan" has its summary'],
  ['createLoan:\n    summary: Create a reservation\n    phrasings: hold', 3, 'now says "Create a loan"'],
])('the stale entry %j is a warning at its line', async (entry, line, message) => {
  const built = await build(`keywords:\n  ${entry}`)
  expect(places(built)).toEqual([`${line} warning stale-keywords`])
  expect(built.problems[0].message).toContain(message)
})

test.each([
  ['keywords: {}\ncreateLoan: [borrow]', '2 error unknown-key'],
  ['keywords: [borrow]', '1 error invalid-value'],
  ['keywords:\n  createLoan:\n    - en: borrow', '3 error invalid-value'],
  ['keywords:\n  createLoan:\n    phrasings: a\n    sumary: b', '4 error unknown-key'],
  ['steps: []', '1 error wrong-file'],
  ['', '1 error invalid-value'],
])('%j is refused at its line', async (text, place) => {
  expect(places(await build(text))).toEqual([place])
})

test('an entry for a tool that the options drop is not stale', async () => {
  const text = 'keywords: { createLoan: borrow, POST /loans: lend }'
  expect(places(await build(text, { exclude: 'method:POST' }))).toEqual([])
  const apis = { books: { openapi: 'api.json', exclude: 'method:POST' } }
  const joined = await build('keywords: { books.createLoan: a, POST /books/loans: b, books.listLoans: overdue }', {
    openapi: undefined,
    apis,
  })
  expect(places(joined)).toEqual([])
  expect(await findFirst(joined.ir, 'overdue')).toMatch(/^books\./)
})

test('workflows and CLI tools take phrasings too', async () => {
  const petstore = {
    openapi: fixture('petstore/openapi.yaml'),
    workflows: fixture('petstore/adopt.yaml'),
    cliTools: fixture('petstore/cli-tools.yaml'),
  }
  const { workflows, cli_tools } = (await build('keywords: {}', petstore)).ir
  const { ir } = await build(`keywords: { ${workflows[0].id}: rehome, ${cli_tools[0].id}: whistle }`, petstore)
  expect([await findFirst(ir, 'rehome'), await findFirst(ir, 'whistle')]).toEqual([workflows[0].id, cli_tools[0].id])
})
