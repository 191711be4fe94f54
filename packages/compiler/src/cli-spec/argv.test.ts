import { summarizeCommand } from '@x-cli/ir'
import { buildArgv, joinLists } from '@x-cli/runtime/execute/argv'
import { describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import { compileFlows, problemsOf } from '../../../../test/support/workflows.js'

const ARGS = {
  must: 'required: true',
  to: 'default: HEAD',
  list: 'type: "string[]"',
  some: 'type: "string[]", required: true',
  csv: 'join: ","',
  map: 'type: object',
  n: 'type: integer',
  mode: 'enum: [soft, hard]',
  ff: 'flag: --ff, negate: --no-ff',
  a: '',
  b: '',
}

function spec(argv, more = '') {
  const used = Object.entries(ARGS).filter(([name]) => new RegExp(`input\\.${name}\\b`).test(argv + more))
  const args = used.map(([name, fields]) => `{ name: ${name}, ${fields} }`)
  return `tools:\n  - { name: t, command: git, argv: ${argv}, args: [${args}], x-uses: "${more}" }`
}
const compile = async (...given) => (await compileFlows([], spec(...given))).ir.cli_tools[0]
const write = async (argv, values, more) => {
  const tool = await compile(argv, more)
  return buildArgv(tool, joinLists(tool, parse(values)))
}
const EACH = '[{ for_each: $input.map, argv: [-v, "{{ $key }}={{ $item }}"] }]'

describe('a template', () => {
  test.each([
    ['[show, "{{ $input.a }}:{{ $input.b }}"]', '{ a: v1, b: -x }', ['show', 'v1:-x']],
    ['[log, "{{ $input.a }}..{{ $input.to }}"]', '{ to: HEAD }', ['log']],
    ['[diff, $input.a, --, $input.list]', '{ list: [-x, y] }', ['diff', '--', '-x', 'y']],
    ['[[--arg, $input.a, $input.b], .]', '{ a: k, b: "" }', ['--arg', 'k', '', '.']],
    ['[[--arg, $input.a, $input.b], .]', '{}', ['.']],
    ['[[--arg, $input.must, $input.b], .]', '{ must: k }', ['.']],
    ['[tag, [$input.a, [$input.b]]]', '{ a: v1 }', ['tag', 'v1']],
    ['[log, [--, [$input.list]]]', '{ list: [] }', ['log']],
    ['[log, --oneline, [$input.a], --, x]', '{}', ['log', '--oneline', '--', 'x']],
    [EACH, '{ map: { a: 1, b: "-x=y", c: null } }', ['-v', 'a=1', '-v', 'b=-x=y']],
    ['[{ for_each: $input.list, argv: [-e, $item] }]', '{ list: [a, b] }', ['-e', 'a', '-e', 'b']],
    ['["--json={{ $input.csv }}"]', '{ csv: [a, -b] }', ['--json=a,-b']],
    ['["--json={{ $input.csv }}"]', '{ csv: [] }', []],
    ['[[-l, "{{ $input.list }}"], $input.map]', '{ list: [a], map: { b: 1 } }', ['-l', '["a"]', '{"b":1}']],
    ['[[-n, $input.n], "-{{ $input.n }}"]', '{ n: 5 }', ['-n', '5', '-5']],
    ['["if={{ $input.a }}", "of={{ $input.b }}", x]', '{ b: o }', ['of=o', 'x']],
    ['[route, [dev, $input.a], [table, $input.b]]', '{ b: t }', ['route', 'table', 't']],
    ['[[-x, $input.a, $input.b]], stdin: $input.a', '{ a: k }', []],
    ['[-n, $input.n]', '{ n: -5 }', ['-n', '-5']],
    ['[reset, "--{{ $input.mode }}"]', '{ mode: soft }', ['reset', '--soft']],
    ['[-C, x, merge, $input.ff]', '{ ff: false }', ['-C', 'x', 'merge', '--no-ff']],
    ['[merge, $input.ff, 1.10, $$input.x]', '{}', ['merge', '1.10', '$input.x']],
  ])('%s with %s', async (argv, values, words) => {
    expect(await write(argv, values)).toEqual(words)
  })

  test('that leaves a flag out has it after the subcommand', async () => {
    expect(await write('[merge, $input.a]', '{ ff: true, a: x }', 'input.ff')).toEqual(['merge', '--ff', 'x'])
    expect(await problemsOf([], spec('[-C, x, merge]', 'input.ff'))).toEqual([expect.stringMatching(/\$input.ff in/)])
  })

  test.each([
    ['["{{ $input.a }}..{{ $input.b }}"]', '{ a: --output=x, b: c }', /"a" must not begin/],
    ['["{{ $input.a }}{{ $input.b }}"]', '{ a: "", b: -x }', /"b" must not begin/],
    ['["{{ $input.a }}-{{ $input.b }}"]', '{ a: "", b: f }', /"a" must not begin/],
    ['["-n{{ $input.must }}", x]', '{ must: "" }', /must not be empty/],
    ['[$input.list]', '{ list: [a, -x] }', /"list" must not begin/],
    ['[$input.csv]', '{ csv: [-x, a] }', /"csv" must not begin/],
    ['[$input.csv]', '{ csv: ["a,b"] }', /read it as two/],
    ['[rm, $input.n]', '{ n: -1 }', /"n" must not begin/],
    ['[[--, $input.a], $input.must]', '{ must: -x }', /"must" must not begin/],
    [EACH, '{ map: { -x: 1 } }', /"map" must not begin/],
    [EACH, '{ map: { "a=b": 1 } }', /No key of "map"/],
    [EACH, '{ map: { a: "\\0" } }', /NUL/],
    ['[{ for_each: $input.map, argv: [-e, $item.id] }]', '{ map: { a: {} } }', /"a" of "map" lacks/],
    ['[tag, [$input.a, [$input.b]]]', '{ b: main }', /"b" needs "a"/],
    ['["{{ $input.a }}:{{ $input.b }}"]', '{ a: v1 }', /"a" needs "b"/],
    ['[checkout, --, $input.some]', '{ some: [] }', /at least one/],
  ])('%s refuses %s', (argv, values, message) => expect(write(argv, values)).rejects.toThrow(message))

  test.each([
    ['[log, --author, $input.a, HEAD]', /Write \[--author, \$input.a\]/],
    ['[-v, "k={{ $input.a }}", x]', /-v would take the next word/],
    ['[tag, $input.a, $input.b]', /a later word would take its place/],
    ['[tag, [$input.a], [$input.b]]', /a later word/],
    ['[cp, $input.list, $input.must]', /a later word/],
    ['[--arg, k, $input.a, .]', /a later word/],
    ['[diff, --, $input.a, $input.must]', /a later word/],
    ['["--{{ $input.a }}"]', /would name an option/],
    ['[{ for_each: $input.map, argv: ["--{{ $key }}={{ $item }}"] }]', /would name an option/],
    ['["--fields={{ $input.list }}"]', /is a list/],
    ['[$input.nope]', /no argument "nope"/],
    ['[{{ x }}]', /in quotes/],
    ['log -1', /a list of words/],
    ['[$secret]', /names a variable/],
    ['[x], double_dash: true', /exclude each other/],
    ['[$output], output: json', /must be file/],
    ['[x], output: lines, output_schema: {}', /describes the output/],
  ])('%s does not build', async (argv, message) => {
    expect(await problemsOf([], spec(argv))).toEqual([expect.stringMatching(message)])
  })

  test('is named by its fixed words, which tell a delete too', async () => {
    const tool = await compile('[-C, $input.must, rm, --, $input.list]')
    expect([summarizeCommand(tool), tool.effect]).toEqual(['git -C … rm', 'delete'])
  })
})
