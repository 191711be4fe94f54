import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { draftTool } from './draft.js'
import { readLayout } from './layout.js'
import { mergeDrafts } from './merge.js'

const ROWS = ['--hot  Heat it', '--slow  Take time', '--via=CMD  Through']
function merge(text, rows = ROWS) {
  const layout = readLayout(`Usage: pot fill CUP\n\n${rows.map((row) => `  ${row}\n`).join('')}`)
  return mergeDrafts('pot.yaml', text, 'pot', [draftTool(layout, ['fill'], ['fill', '--help'])])
}
const namesIn = (text) => parse(text).tools.map(({ args }) => args.map(({ name }) => name))
const first = merge('').text
const NEWER = [...ROWS, '--milk  Add milk']

test('a comment becomes an argument when its # is removed', () => {
  expect(namesIn(first)).toEqual([['cup', 'hot', 'slow']])
  expect(namesIn(first.replace('# - {', '- {'))).toEqual([['cup', 'hot', 'slow', 'via']])
})

test.each(['\n', '\r\n'])('a second run keeps edits, comments and deletions, and adds what is new (%j)', (newline) => {
  const edited = first
    .replace('name: pot_fill', 'name: brew # Ours')
    .replace('Heat it', 'Boil it')
    .replace(/.*name: slow.*\n/, '      # Never slow\n')
    .replaceAll('\n', newline)
  expect(merge(edited).text).toBe(edited)
  const { text } = merge(edited, NEWER)
  expect(namesIn(text)).toEqual([['cup', 'hot', 'milk']])
  const kept = (each) => each.split(newline).filter((line) => !line.includes('--milk') && !line.includes('flags:'))
  expect(kept(text)).toEqual(kept(edited))
  expect(merge(text, NEWER).text).toBe(text)
})

test.each([
  [
    'items that are not indented',
    'tools:\n- name: a\n  command: pot\n  subcommand: fill\n  args:\n  - name: cup\n    position: 0',
    ['cup', 'milk'],
  ],
  ['no args', 'tools:\n  - name: a\n    command: /bin/pot\n    subcommand: [fill, --hot]', ['milk']],
  ['empty args', 'tools:\n  - name: a\n    args: [] # None\n    command: pot\n    subcommand: [fill]', ['milk']],
  ['a tool on one line', 'tools:\n  - { name: a, command: pot, subcommand: [fill], args: [{ name: cup }] }', ['cup']],
])('a new flag finds its place beside %s', (_, tools, names) => {
  const { text } = merge(`${first.slice(first.indexOf('imported:'))}${tools}`, NEWER)
  expect(namesIn(text)).toEqual([names])
  expect(text).toContain('name: milk')
})

test('a deleted tool stays deleted', () => {
  const edited = first.replace(/tools:.*?\n\n/s, 'tools: []\n\n')
  expect(parse(merge(edited, NEWER).text).tools).toEqual([])
})

test('a read-only tool gets a new flag as a comment', () => {
  const { text } = merge(first.replace('    args:', '    read_only: true\n    args:'), NEWER)
  expect(namesIn(text)).toEqual([['cup', 'hot', 'slow']])
  expect(text).toContain('# - { name: milk')
})

test('a flag that the help has lost is kept and reported', () => {
  expect(merge(first, ROWS.slice(1))).toEqual({ text: first, notes: ['pot fill: the help no longer has --hot'] })
})

test('a hand-written tool keeps its name and arguments', () => {
  const own = { name: 'pot_fill', command: 'pot', subcommand: ['fill'] }
  const { tools } = parse(merge(`tools:\n  - ${JSON.stringify(own)}\n`).text)
  expect(tools).toEqual([own, expect.objectContaining({ name: 'pot_fill_2' })])
})

test('help text stays text', () => {
  const words = `a }, read_only: true # *b &c !!d "e' {{ $input.f }} ${'long '.repeat(30)}end`
  const { text } = merge('', [`--say  ${words}`, `--via=CMD  x\u2028read_only: true\u0085${words}`])
  const [tool] = parse(text).tools
  expect(tool.args.map(({ description }) => description)).toEqual([undefined, words])
  expect(Object.keys(tool)).toEqual(['name', 'command', 'subcommand', 'args'])
  expect(text).not.toMatch(/[\u2028\u0085]/)
})

test.each(['tools: [', 'openapi: 3.1.0', 'tools: 5'])('%j is refused', (text) => {
  expect(() => merge(text)).toThrow(/pot\.yaml.*Nothing was changed/s)
})
