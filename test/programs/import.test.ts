// Each program is imported from its help, and then called through the CliSpec as it was written.
import path from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { findLostFlags } from '../../packages/unplugin-x-cli/src/doctor/lost-flags.js'
import { emit, rpcPeer, x } from '../support/commands.js'
import { readJson, readText, scratch } from '../support/files.js'

// Debian's terser finds its libraries by itself only under Debian's own Node.
const env = { ...process.env, NODE_PATH: '/usr/share/nodejs', RESTIC_PASSWORD: 'test' }

async function importProgram(words, files = {}) {
  const cwd = scratch(files)
  await x(['import-cli', ...words, '--out', 'cli.yaml'], { cwd, env, reject: true })
  const text = readText(cwd, 'cli.yaml')
  const skill = await emit('--cli-tools', path.join(cwd, 'cli.yaml'), '--strict')
  const ir = readJson(skill, '.x-cli/ir.json')
  expect(ir.cli_tools.filter(({ effect }) => effect === 'read')).toEqual([])
  expect(ir.cli_tools.some(({ help }) => help)).toBe(true)
  expect(await findLostFlags(ir, skill, { cwd, env })).toEqual([])
  const args = parse(text).tools.flatMap((tool) => tool.args ?? [])
  const peer = rpcPeer(skill, [], { cwd, env })
  async function call(name, input) {
    const { result, error } = await peer.request('tool.call', { name, arguments: input })
    expect(error ?? result.error).toBeNull()
    return result.data
  }
  return { cwd, call, text, flag: (name) => args.find(({ flag }) => flag === name) }
}

test('getopt: GNU sort', async () => {
  const { call, flag, text } = await importProgram(['sort'], { list: 'a,10\nb,9\nc,11\n' })
  const input = { file: ['list'], field_separator: ',', key: '2', numeric_sort: true, reverse: true }
  expect(await call('sort', input)).toBe('c,11\na,10\nb,9')
  expect(flag('--compress-program')).toBeUndefined()
  expect(text).toMatch(/# - .*--compress-program/)
})

test('git', async () => {
  const { call, flag, cwd } = await importProgram(['git', 'init', 'commit', 'log', 'fetch', 'stash', 'remote add'])
  await call('git_init', { initial_branch: 'trunk' })
  await execa('git', ['config', 'user.name', 'Ada'], { cwd })
  await execa('git', ['config', 'user.email', 'ada@example.com'], { cwd })
  await call('git_commit', { message: '--first', allow_empty: true })
  expect(await call('git_log', { decorate: true })).toMatch(/HEAD -> trunk.*--first/s)
  expect(await call('git_log', { decorate: 'full' })).toContain('refs/heads/trunk')
  await call('git_remote_add', { name: 'backup', url: '../backup' })
  expect(readText(cwd, '.git/config')).toContain('[remote "backup"]')
  expect(flag('--upload-pack')).toBeUndefined()
})

test('argparse: pygmentize', async () => {
  const { call } = await importProgram(['/usr/bin/pygmentize'], { code: 'pass\n' })
  expect(await call('pygmentize', { inputfile: 'code', lexer: 'python', formatter: 'html' })).toContain('"k">pass<')
})

test('click: sqlite-utils', async () => {
  const { call, flag } = await importProgram(['sqlite-utils', 'insert', 'rows'], { 'pets.csv': 'name\nRex\nTom\n' })
  await call('sqlite_utils_insert', { path: 'db', table: 'pets', file: 'pets.csv', csv: true })
  const rows = await call('sqlite_utils_rows', { path: 'db', dbtable: 'pets', limit: 1 })
  expect(JSON.parse(rows)).toEqual([{ name: 'Rex' }])
  expect([flag('--limit').type, flag('--convert')]).toEqual(['integer', undefined])
})

test('cobra: restic, with every subcommand that it lists', async () => {
  const { call, flag } = await importProgram(['restic'], { note: 'text' })
  const local = { repo: 'store', no_cache: true }
  await call('restic_init', local)
  await call('restic_backup', { ...local, file_dir: ['note'], tag: ['a', 'b'] })
  expect(JSON.parse(await call('restic_snapshots', { ...local, json: true }))[0].tags).toEqual(['a', 'b'])
  expect([flag('--compression').enum, flag('--password-command')]).toEqual([['auto', 'off', 'max'], undefined])
})

test('clap: fd', async () => {
  const { call, flag } = await importProgram(['fdfind'], { '.a.txt': '', 'deep/b.txt': '' })
  expect(await call('fdfind', { pattern: 'txt', hidden: true, max_depth: 1 })).toMatch(/^(\.\/)?\.a\.txt$/)
  expect([flag('--color').enum, flag('--exec')]).toEqual([['auto', 'always', 'never'], undefined])
})

test('commander: terser', async () => {
  const { call } = await importProgram(['terser'], { 'a.js': 'console.log(DEBUG ? 1 : 2)' })
  expect(await call('terser', { files: ['a.js'], define: 'DEBUG=false', compress: 'passes=2' })).toBe('console.log(2);')
})
