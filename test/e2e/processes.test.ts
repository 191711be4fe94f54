import fs from 'node:fs'
import path from 'node:path'
import { Secrets } from '@x-cli/runtime'
import { buildArgv } from '@x-cli/runtime/execute/argv'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { runCliTool } from '../../packages/x-cli-serve/src/process/run.js'
import { MAX_STDOUT_BYTES } from '../../packages/x-cli-serve/src/process/spawn.js'
import { cliToolsFromRust } from '../../packages/x-cli-serve/src/skill-folder/rust-cli-tools.js'
import { irOf } from '../support/compile.js'
import { readText, scratch } from '../support/files.js'
import { nodeTool } from '../support/workflows.js'

const toolOf = async (tool) =>
  (await irOf(undefined, { cliTools: 'cli.json' }, { 'cli.json': { tools: [tool] } })).cli_tools[0]
const run = async (script, fields, args = {}, options = {}) =>
  runCliTool(await toolOf(nodeTool('t', script, fields)), args, options).catch((error) => error)

describe('the command line', () => {
  const args = [
    { name: 'rest', position: 1, repeatable: true },
    { name: 'first', position: 0 },
    { name: 'all', flag: '--all', type: 'boolean' },
    { name: 'tag', flag: '--tag', shorthand: '-t', repeatable: true },
    { name: 'short', shorthand: '-n' },
    { name: 'url', flag: '--url', separate: true },
  ]
  const argv = async (values, fields) =>
    buildArgv(await toolOf({ name: 't', command: 'x', subcommand: 'do', args, ...fields }), values)

  test.each([
    [{ rest: ['b', 'c'], first: '', all: true }, ['--all', '', 'b', 'c']],
    [{ all: false, short: null, tag: [] }, []],
    [{ tag: ['--force', { a: 1 }] }, ['--tag=--force', '--tag={"a":1}']],
    [{ short: -5, url: 'a b' }, ['-n', '-5', '--url', 'a b']],
  ])('of %j', async (values, words) => expect(await argv(values)).toEqual(['do', ...words]))

  test.each([
    { first: '--force' },
    { first: -5 },
    { first: 'a', rest: ['b', '-f'] },
    { rest: ['b'] },
    { short: '-f' },
    { url: '--f' },
    { tag: ['a\0'] },
  ])('refuses %j', (values) => expect(argv(values)).rejects.toMatchObject({ code: 'INVALID_ARGUMENTS' }))

  test('takes any positional after --', async () => {
    expect(await argv({ all: true, first: '-f' }, { double_dash: true })).toEqual(['do', '--all', '--', '-f'])
  })
})

test('a program gets its arguments, stdin, folder and variables, and no credential', async () => {
  vi.stubEnv('SHOP_TOKEN', 'secret')
  vi.stubEnv('X_CLI_ANYTHING', 'secret')
  vi.stubEnv('ORDINARY', 'kept')
  onTestFinished(() => vi.unstubAllEnvs())
  const dir = scratch()
  const script = `const { SHOP_TOKEN, X_CLI_ANYTHING, ORDINARY, WHO } = process.env
    console.log(JSON.stringify([process.argv[1], fs.readFileSync(0, 'utf8'), process.cwd(), { SHOP_TOKEN, X_CLI_ANYTHING, ORDINARY, WHO }]))`
  const args = [{ name: 'word', position: 0, default: '$(a); b *' }, { name: 'text' }, { name: 'dir' }]
  const fields = {
    args,
    output: 'json',
    stdin: '$input.text',
    cwd: '$input.dir',
    env: { WHO: 'dear {{ $input.text }}' },
  }
  const { output } = await run(script, fields, { text: '小白', dir }, { secretEnvNames: ['SHOP_TOKEN'] })
  expect(output).toEqual(['$(a); b *', '小白', dir, { ORDINARY: 'kept', WHO: 'dear 小白' }])
})

test.each([
  ['text', ' a\r\n', { output: ' a', stdout: ' a\r\n' }],
  ['json', '\uFEFF[9007199254740993]', { output: [9007199254740993n] }],
  [
    'json',
    'oops',
    { code: 'UNEXPECTED_REPLY', message: expect.stringContaining('not JSON'), data: { stdout: 'oops' } },
  ],
  ['jsonl', '{"a":1}\r\n\n[2]\n', { output: [{ a: 1 }, [2]] }],
  ['jsonl', '{"a":1}\n{"a"', { code: 'UNEXPECTED_REPLY', message: expect.stringContaining('line 2') }],
  ['lines', 'a\r\n\n b\n', { output: ['a', '', ' b'] }],
  ['lines', '', { output: [] }],
  ['yaml', 'a: [1, NO, 9007199254740993]', { output: { a: [1, 'NO', 9007199254740993n] } }],
  ['none', 'a', { output: null }],
])('%s output of %j', async (output, text, result) => {
  expect(await run(`fs.readFileSync(0); process.stdout.write(${JSON.stringify(text)})`, { output })).toMatchObject(
    result,
  )
})

test.each([
  [
    'an exit code',
    'console.error("no"); process.exit(2)',
    {},
    { code: 'COMMAND_FAILED', data: { exit_code: 2, stderr: 'no\n' } },
  ],
  [
    'a missing program',
    '',
    { command: 'no-such-program' },
    { code: 'COMMAND_NOT_FOUND', message: expect.stringContaining('no-such-program') },
  ],
  ['a missing folder', '', { cwd: 'no-such-folder' }, { message: expect.stringContaining('no-such-folder') }],
  ['a command line past the limit', 'a'.repeat(3_000_000), {}, { code: 'INVALID_ARGUMENTS' }],
  [
    'endless output',
    'for (const text = Buffer.alloc(1e6); ; ) try { fs.writeSync(1, text) } catch {}',
    {},
    { code: 'REPLY_TOO_LARGE' },
  ],
])('%s is an error', async (_, script, fields, error) => {
  expect(await run(script, fields)).toMatchObject(error)
})

test('output past the cap is cut, and the program finishes', async () => {
  const { output, truncated, exit_code } = await run('console.log("名".repeat(2e6)); console.error("e".repeat(1e6))')
  expect([output.length, output.at(-1), exit_code]).toEqual([Math.floor(MAX_STDOUT_BYTES / 3), '名', 0])
  expect(truncated).toContain('cut')
})

test.each([
  ['json', {}],
  ['lines', {}],
  ['text', { context: { workflow: {} } }],
])('%s output past the cap does not pass for data, with %j', async (output, options) => {
  expect((await run('console.log("1".repeat(5e6))', { output }, {}, options)).code).toBe('REPLY_TOO_LARGE')
})

test.each([
  ['escaped', String.raw`console.log('{"a\\/\\u0062-c": ["a\\/b-c"]}')`, 'json'],
  ['cut', 'console.error("x".repeat(16381) + process.env.GIVEN)', 'text'],
])('a secret is not shown where it was %s', async (_, script, output) => {
  const result = await run(script, { output, env: { GIVEN: '$secret.KEY' } }, {}, { variables: { KEY: 'a/b-c' } })
  expect(result.exit_code).toBe(0)
  expect(JSON.stringify(result)).not.toMatch(/a\\*\//)
})

test("the server's credential is not shown where it was cut", async () => {
  const secrets = new Secrets(['token-0123456789'])
  const { stderr } = await run('console.error("x".repeat(16370) + "token-0123456789")', {}, {}, { secrets })
  expect(stderr).toMatch(/^x+$/)
})

test('a program may leave its stdin unread', async () => {
  expect((await run('', { stdin: 'a'.repeat(1e6) })).exit_code).toBe(0)
})

describe.runIf(process.platform === 'linux')('the process tree', () => {
  const isRunning = (pid) => fs.existsSync(`/proc/${pid}`) && !/^\d+ \(.*\) Z/.test(readText(`/proc/${pid}/stat`))
  const stubborn =
    "process.on('SIGTERM', () => {}); fs.appendFileSync('pids', process.pid + ' '); setTimeout(() => {}, 60e3)"
  const spawn = (detached) =>
    `child_process.spawn(process.execPath, ['-e', ${JSON.stringify(stubborn)}], { detached: ${detached}, stdio: 'inherit' }).unref();`
  const pidsIn = (dir) => readText(path.join(dir, 'pids')).match(/\d+/g) ?? []

  test('ends on a cancel, with what ignores SIGTERM or left the group', async () => {
    const cwd = scratch({ pids: '' })
    const caller = new AbortController()
    const running = run(spawn(false) + spawn(true) + stubborn, { cwd }, {}, { context: { signal: caller.signal } })
    await expect.poll(() => pidsIn(cwd)).toHaveLength(3)
    caller.abort()
    expect((await running).code).toBe('CANCELLED')
    await expect.poll(() => pidsIn(cwd).filter(isRunning)).toEqual([])
  })

  test('ends on a timeout', async () => {
    const cwd = scratch({ pids: '' })
    expect((await run(spawn(false) + stubborn, { cwd, timeout: '500ms' })).code).toBe('TIMEOUT')
    await expect.poll(() => pidsIn(cwd).filter(isRunning)).toEqual([])
  })

  test('may leave a daemon behind, which does not hold the call up', async () => {
    const cwd = scratch({ pids: '' })
    expect((await run(`${spawn(true)} console.log('started')`, { cwd })).output).toBe('started')
    await expect.poll(() => pidsIn(cwd).filter(isRunning)).toHaveLength(1)
    process.kill(Number(pidsIn(cwd)[0]), 'SIGKILL')
  })
})

test("a folder of the Rust x-cli passes a flag's value as a word of its own, unless it looks like an option", () => {
  const args = [
    { name: 'url', flag: '--url' },
    { name: 'name', shorthand: '-n' },
  ]
  const [tool] = cliToolsFromRust({ tools: [{ name: 't', command: 'c', args }] })
  expect(buildArgv(tool, { url: 'a', name: 'b' })).toEqual(['--url', 'a', '-n', 'b'])
  expect(buildArgv(tool, { url: '-a' })).toEqual(['--url=-a'])
  expect(() => buildArgv(tool, { name: '-b' })).toThrow('must not begin with "-"')
})
