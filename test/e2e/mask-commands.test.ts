import { expect, test } from 'vitest'
import { serveCatalogue } from '../support/catalogue.js'
import { irOf } from '../support/compile.js'
import { desk, SSN } from '../support/desk.js'

const PRINTS = `console.log('${SSN}'); console.error('Row 1: ${SSN}')`

/** A CLI tool that runs this code, and a workflow that passes on both of its streams. */
async function open(code, output, own = {}) {
  const tool = { name: 'people', command: process.execPath, subcommand: ['-e', code], output, read_only: true }
  const outputs = { out: '$steps.a.stdout', err: '$steps.a.stderr' }
  const files = {
    'cli.json': { tools: [tool] },
    'w.json': { name: 'via', steps: [{ name: 'a', cli: 'people' }], outputs },
  }
  const operations = { '*': { mask: ['**.ssn'] }, ...own }
  const catalogue = await serveCatalogue(
    await irOf(desk(), { cliTools: 'cli.json', workflows: 'w.json', operations }, files),
  )
  return Promise.all(['people', 'via'].map(async (name) => (await catalogue.call(name, {})).envelope))
}

test.each([
  ['json', `console.log('{"ssn":"${SSN}"}'); console.error('Row 1: ${SSN}')`, { data: { ssn: '[masked]' } }],
  ['yaml', `console.log('ssn: ${SSN}')`, { data: { ssn: '[masked]' } }],
  ['json', PRINTS, { error: { code: 'UNEXPECTED_REPLY' } }],
  ['text', PRINTS, { error: { code: 'NOT_ALLOWED' } }],
  ['none', PRINTS, { data: null, error: null }],
  ['json', `${PRINTS}; process.exit(2)`, { error: { code: 'COMMAND_FAILED' }, data: { exit_code: 2 } }],
])('no stream of a command with %s output shows a masked value: %s', async (output, code, expected) => {
  const envelopes = await open(code, output)
  expect(envelopes[0]).toMatchObject(expected)
  expect(JSON.stringify(envelopes)).not.toContain(SSN)
})

test('an exempted command gives its text', async () => {
  const [own, via] = await open(PRINTS, 'text', { people: { mask: [] } })
  expect([own.data, via.data.err.trim()]).toEqual([SSN, `Row 1: ${SSN}`])
})
