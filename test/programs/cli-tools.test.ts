// CLI tools on the real git, jq and sqlite3, through the built command.
import { execFileSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { rpcPeer, x } from '../support/commands.js'
import { readFiles, readText, scratch } from '../support/files.js'

const SECRET = 'hunter"2/x'
const PERSON = { GIT_AUTHOR_NAME: 't', GIT_AUTHOR_EMAIL: 't@example.com', GIT_COMMITTER_NAME: 't' }
const ENV = { ...process.env, ...PERSON, GIT_COMMITTER_EMAIL: 't@example.com', GIT_CONFIG_GLOBAL: '/dev/null' }

const SPEC = `tools:
  - name: show
    command: git
    argv: [-C, $input.repo, show, "{{ $input.rev }}:{{ $input.path }}"]
    read_only: true
    args: [{ name: repo, default: repo }, { name: rev, default: HEAD }, { name: path, required: true }]
  - name: changed
    command: git
    argv: [-C, repo, diff, --name-only, [$input.rev], --, $input.paths]
    output: lines
    args: [{ name: rev }, { name: paths, type: "string[]" }]
  - name: config
    command: git
    argv: [{ for_each: $input.set, argv: [-c, "{{ $key }}={{ $item }}"] }, config, $input.name]
    args: [{ name: set, type: object }, { name: name, required: true }]
  - name: merge
    command: git
    cwd: repo
    argv: [merge, --no-edit, $input.branch]
    args: [{ name: branch, required: true }, { name: ff, flag: --ff, negate: --no-ff }]
  - { name: zip, command: git, argv: [-C, repo, archive, -o, $output, HEAD], filename: source.zip }
  - { name: tar, command: git, argv: [-C, repo, archive, HEAD, a.txt] }
  - { name: nothing, command: git, argv: [-C, repo, rev-parse, $output, --], exit_codes: [0, 128] }
  - name: tag
    command: git
    argv: [-C, repo, tag, -m, $secret.DEPLOY_KEY, $input.tag]
    args: [{ name: tag, required: true }]
  - { name: message, command: git, argv: [-C, repo, tag, -n], output: file }
  - name: jq
    command: jq
    argv: [-c, { for_each: $input.vars, argv: [--arg, $key, $item] }, $input.filter, $input.files]
    env: { GIVEN: $secret.DEPLOY_KEY }
    output: jsonl
    read_only: true
    args: [{ name: vars, type: object }, { name: filter, required: true }, { name: files, type: "file[]" }]
  - { name: piped, command: jq, argv: [.a], stdin: $input.file, output: json, args: [{ name: file, type: file }] }
  - name: rows
    command: sqlite3
    argv: [-json, $input.db, "select {{ $input.columns }} from customers where id >= {{ $input.from }}"]
    read_only: true
    args:
      - { name: db, type: file, required: true }
      - { name: columns, join: ",", enum: [id, name, ssn], required: true }
      - { name: from, type: integer, default: 0 }
    output_schema:
      type: array
      items: { type: object, properties: { id: { type: integer }, name: { type: string }, ssn: { type: string } } }
  - name: sql
    command: sqlite3
    argv: [-csv, $input.db, $input.sql]
    filename: $input.name
    args: [{ name: db, type: file, required: true }, { name: sql, required: true }, { name: name, default: a.csv }]
`

/** A server in a folder with a repository, whose `in` folder has a database and a JSON file. */
async function serve({ operations = {}, flags = [], env = { DEPLOY_KEY: SECRET } } = {}) {
  const cwd = scratch({
    'x-cli.config.mjs': `export default ${JSON.stringify({ name: 't', cliTools: 'cli.yaml', outDir: 'out', operations })}`,
    'cli.yaml': SPEC,
    'in/a.json': '{"a": [1, 2]}',
    'outside.json': '{}',
    'repo/a.txt': 'one\n',
    'repo/b.txt': 'one\n',
  })
  const at = (file) => path.join(cwd, file)
  const git = (...args) => execFileSync('git', args, { cwd: at('repo'), env: ENV, stdio: 'pipe', maxBuffer: 1e8 })
  const sqlite = (sql) => execFileSync('sqlite3', [at('in/shop.db'), sql], { encoding: 'utf8' })
  for (const args of ['init -b main', 'add .', 'commit -m first']) git(...args.split(' '))
  sqlite("create table customers(id integer, name, ssn); insert into customers values (1, 'Ada', '078-05-1120')")
  await x(['emit'], { cwd, reject: true })
  fs.mkdirSync(at('tmp'))
  const { request } = rpcPeer(
    at('out/mcp/t'),
    ['--files', 'in', '--downloads', 'downloads', '--store', 'store', '--audit', 'audit.jsonl', ...flags],
    { cwd, env: { ...ENV, ...env, TMPDIR: at('tmp') } },
  )
  const ask = async (method, params) => {
    const { result, error } = await request(method, params)
    return result ?? { error }
  }
  const call = (name, args = {}) => ask('tool.call', { name, arguments: args })
  return { at, git, sqlite, ask, call, run: (code, rest) => ask('script.run', { code, ...rest }) }
}
const DB = { db: { $file: 'shop.db' } }

test('git takes REV:PATH, REV -- PATH, a map and a negated switch, and no value as an option', async () => {
  const { at, git, call } = await serve()
  git('switch', '-c', 'topic')
  for (const file of ['a.txt', 'b.txt']) fs.writeFileSync(at(`repo/${file}`), 'two\n')
  git('commit', '-am', 'second')
  expect((await call('show', { rev: 'main', path: 'a.txt' })).data).toBe('one')
  expect((await call('changed', { rev: 'main', paths: ['b.txt'] })).data).toEqual(['b.txt'])
  expect((await call('changed')).data).toEqual([])
  expect((await call('config', { set: { 'a.b': '-x=1', 'a.c': 2 }, name: 'a.b' })).data).toBe('-x=1')
  expect((await call('show', { rev: '--output=x', path: 'a.txt' })).error.code).toBe('INVALID_ARGUMENTS')
  git('switch', 'main')
  await call('merge', { branch: 'topic', ff: false })
  expect(`${git('log', '-1', '--format=%s')}`).toMatch(/^Merge branch 'topic'/)
})

describe('files', () => {
  test('come out whole, from stdout and from a path, past the limit on text', async () => {
    const { at, git, call } = await serve()
    const bytes = randomBytes(5e6)
    fs.writeFileSync(at('repo/big.bin'), bytes)
    git('add', '.')
    git('commit', '-m', 'big')
    const isSaved = ({ data }, content) => fs.readFileSync(data.path).equals(content)
    expect(isSaved(await call('show', { path: 'big.bin' }), bytes)).toBe(true)
    expect(isSaved(await call('tar'), git('archive', 'HEAD', 'a.txt'))).toBe(true)
    const zip = await call('zip')
    expect(zip.data).toMatchObject({ path: at('downloads/source.zip'), type: 'application/zip' })
    expect(isSaved(zip, git('archive', '--format=zip', 'HEAD'))).toBe(true)
    expect((await call('nothing')).error.message).toMatch(/wrote no file.*may have/s)
    expect(fs.readdirSync(at('tmp'))).toEqual([])
  })

  test('go in by path, as base64 and on stdin, from the allowed folders only', async () => {
    const { at, sqlite, call } = await serve()
    const inline = { $base64: btoa('{"a": [3]}'), filename: '../-b.json' }
    const args = { filter: '.a[], $k', vars: { k: 'v' }, files: [{ $file: 'a.json' }, inline] }
    expect((await call('jq', args)).data).toEqual([1, 2, 'v', 3, 'v'])
    expect((await call('piped', { file: { $file: 'a.json' } })).data).toEqual([1, 2])
    const outside = await call('jq', { filter: '.', files: [{ $file: '../outside.json' }] })
    expect(outside.error.message).toMatch(/not a file inside the folders/)
    for (const file of ['../outside.json', 'outside'])
      expect((await call('jq', { filter: '.', files: [file] })).error.code).toBe('INVALID_ARGUMENTS')
    await call('sql', { ...DB, sql: "update customers set name = 'Lin'" })
    expect(sqlite('select name from customers')).toBe('Lin\n')
    expect(fs.readdirSync(at('tmp'))).toEqual([])
  })
})

test('a declared schema is searched, and holds scripts to its fields', async () => {
  const { ask, call, run } = await serve()
  expect((await call('rows', { ...DB, columns: ['id', 'name'] })).data).toEqual([{ id: 1, name: 'Ada' }])
  expect((await call('rows', { ...DB, columns: ['id'], from: 2 })).data).toEqual([])
  expect((await ask('model.call', { name: 'search', arguments: { query: 'rows' } })).text).toContain('[{id,name,ssn}]')
  const { error } = await run("return (await api.rows({ db: { $file: 'shop.db' }, columns: ['name'] }))[0].nmae")
  expect(error.message).toContain('Did you mean "name"')
})

describe('a secret', () => {
  test('reaches the program, and no reply, plan, log, store or file', async () => {
    const { at, git, call, run } = await serve()
    const files = [{ $file: 'a.json' }]
    const plan = await call('tag', { tag: 'v1', _plan: true })
    const replies = [
      plan,
      await run("await api.tag({ tag: 'v1' })"),
      await call('jq', { filter: '$ENV.GIVEN, $ENV.DEPLOY_KEY', files }),
      await call('jq', { filter: 'error($ENV.GIVEN)', files }),
      await call('message'),
    ]
    expect(`${git('tag', '-n')}`).toContain(SECRET)
    expect(replies[2].data).toEqual(['[redacted]', null])
    expect(replies[3].error.message).toContain('[redacted]')
    expect(replies[4].error.message).toContain('withheld')
    const kept = [readText(at('audit.jsonl')), ...Object.values(readFiles(at('store'))).map(String)]
    expect(kept.length).toBeGreaterThan(1)
    expect(JSON.stringify([replies, kept])).not.toContain('hunter')
    expect(fs.existsSync(at('downloads'))).toBe(false)
  })

  test('is a marker in a preview', async () => {
    const { call } = await serve({ flags: ['--dry-run'] })
    expect((await call('tag', { tag: 'v1' })).data.command.join(' ')).toBe('git -C repo tag -m [redacted] v1')
  })

  test('that is unset stops the call', async () => {
    const { git, call } = await serve({ env: {} })
    expect((await call('tag', { tag: 'v1' })).error.message).toContain('DEPLOY_KEY')
    expect(`${git('tag')}`).toBe('')
  })
})

test('rules, plans and the audit log hold for a template', async () => {
  const operations = {
    '*': { mask: ['**.ssn'] },
    show: { hide: ['repo'], mask: [] },
    tag: { confirm: true, mask: [] },
  }
  const { at, git, call, run } = await serve({ operations })
  expect((await call('rows', { ...DB, columns: ['ssn'] })).data).toEqual([{ ssn: '[masked]' }])
  expect((await call('sql', { ...DB, sql: 'select * from customers', name: 'a.png' })).data).toBe('[masked]')
  expect(fs.existsSync(at('downloads'))).toBe(false)
  expect((await call('show', { repo: '.', path: 'a.txt' })).error.code).toBe('INVALID_ARGUMENTS')
  expect((await call('tag', { tag: 'v1' })).error.code).toBe('CONFIRMATION_REQUIRED')
  expect((await call('tag', { tag: '-d' })).error.code).toBe('INVALID_ARGUMENTS')
  const faulty = await run("await api.tag({ tag: 'v0' }); await api.tag({ tag: '-d' })", { _confirm: ['tag'] })
  expect([faulty.error.code, `${git('tag')}`]).toEqual(['SCRIPT_FAILED', ''])
  const { meta } = await run("for (const tag of ['v1', 'v2']) await api.tag({ tag })", { plan: true })
  expect([meta.plan.changes.length, `${git('tag')}`]).toEqual([2, ''])
  await run(undefined, { apply: meta.plan.id, _confirm: ['tag'] })
  expect(`${git('tag')}`).toBe('v1\nv2\n')
  const audited = readText(at('audit.jsonl')).trim().split('\n').map(JSON.parse)
  expect(audited.filter(({ id, outcome }) => id === 'tag' && outcome === 'done')).toHaveLength(2)
})
