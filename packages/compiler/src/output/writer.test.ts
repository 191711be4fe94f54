import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { filesIn, readJson, readText, scratch, writeFiles } from '../../../../test/support/files.js'
import { staleOutput, writeOutput } from './writer.js'

const output = (files) => Object.entries(files).map(([path, content]) => ({ path, content }))
const MANIFEST = '.x-cli/manifest.json'

describe('a rebuild', () => {
  test('writes what changed or is missing, and removes what is stale with its folders', () => {
    const dir = scratch()
    writeOutput(dir, output({ 'same.md': 'a', 'changed.md': 'a', 'lost.md': 'a', 'old/deep/page.md': 'a' }))
    fs.rmSync(path.join(dir, 'lost.md'))
    const next = output({ 'same.md': 'a', 'changed.md': 'b', 'lost.md': 'a' })
    expect(staleOutput(dir, next)).toEqual(['changed.md', 'lost.md', 'old/deep/page.md'])
    expect(writeOutput(dir, next)).toEqual({
      written: ['changed.md', 'lost.md'],
      removed: ['old/deep/page.md'],
      backups: [],
    })
    expect(fs.readdirSync(dir).sort()).toEqual(['.x-cli', 'changed.md', 'lost.md', 'same.md'])
    expect(fs.readdirSync(path.join(dir, '.x-cli'))).toEqual(['manifest.json'])
    expect(staleOutput(dir, next)).toEqual([])
  })

  test('with no change replaces no file', () => {
    const dir = scratch()
    const files = output({ 'a.md': '文', '.x-cli/ir.json': Buffer.from('{}') })
    writeOutput(dir, files)
    const inodes = () => filesIn(dir).map((file) => fs.statSync(path.join(dir, file)).ino)
    const before = inodes()
    expect(writeOutput(dir, files).written).toEqual([])
    expect(inodes()).toEqual(before)
  })

  test('adds new folders beside, inside and in place of old ones', () => {
    const dir = scratch({ 'old/mine.txt': 'mine' })
    writeOutput(dir, output({ 'old/a.md': 'a', 'gone/a.md': 'a' }))
    const next = { 'gone/new/b.md': '1', 'new/a.md': '2', 'new/deep/er/a.md': '3', 'old/new/a.md': '4' }
    writeOutput(dir, output(next))
    expect(filesIn(dir)).toEqual([MANIFEST, ...Object.keys(next), 'old/mine.txt'].sort())
    expect(Object.keys(next).map((file) => readText(dir, file))).toEqual(Object.values(next))
  })

  test('takes files that Git checked out with CRLF as its own', () => {
    const dir = scratch()
    writeOutput(dir, output({ 'same.md': 'a\nb\n', 'changed.md': 'a\n', 'stale.md': 'a\n' }))
    for (const file of filesIn(dir)) writeFiles(dir, { [file]: readText(dir, file).replaceAll('\n', '\r\n') })
    const result = writeOutput(dir, output({ 'same.md': 'a\nb\n', 'changed.md': 'b\n' }))
    expect(result).toEqual({ written: ['changed.md'], removed: ['stale.md'], backups: [] })
  })

  test('follows a name that changes only in case', () => {
    const dir = scratch()
    writeOutput(dir, output({ 'Pet.md': 'a' }))
    writeOutput(dir, output({ 'pet.md': 'a' }))
    expect(filesIn(dir)).toEqual([MANIFEST, 'pet.md'])
  })

  test('of nothing removes the folder, unless the user has something in it', () => {
    const root = scratch()
    for (const name of ['empty', 'used'])
      writeOutput(path.join(root, name), output({ 'a/b.md': '', '.gitignore': 'x' }))
    writeFiles(root, { 'used/auth.yaml': 'secret' })
    for (const name of ['empty', 'used']) writeOutput(path.join(root, name), [])
    expect(fs.readdirSync(root)).toEqual(['used'])
    expect(filesIn(root)).toEqual(['used/.gitignore', 'used/auth.yaml'])
  })
})

describe("a user's files", () => {
  test('in the way stop the build before anything is written', () => {
    const dir = scratch({ 'SKILL.md': 'mine', endpoints: 'a file', 'index.ts/inner': 'in a folder' })
    const files = output({ 'first.md': '', 'SKILL.md': 'ours', 'endpoints/a.md': '', 'index.ts': '' })
    expect(() => writeOutput(dir, files)).toThrow(/would replace SKILL.md, endpoints, index.ts, which x-cli did not/)
    expect(filesIn(dir)).toEqual(['SKILL.md', 'endpoints', 'index.ts/inner'])
    expect(readText(dir, 'SKILL.md')).toBe('mine')
  })

  test('stay when they lie beside the output, .gitignore included', () => {
    const mine = { '.gitignore': 'node_modules\n', 'auth.yaml': 'secret', 'endpoints/notes.md': 'mine' }
    const dir = scratch(mine)
    const files = output({ '.gitignore': 'auth.yaml\n', 'endpoints/a.md': 'a' })
    writeOutput(dir, files)
    expect(staleOutput(dir, files)).toEqual([])
    writeOutput(dir, output({ 'other.md': '' }))
    for (const [file, text] of Object.entries(mine)) expect(readText(dir, file)).toBe(text)
  })

  test('are never removed for being equal to what a build would have written', () => {
    const dir = scratch({ 'workflows/adopt.yaml': 'name: adopt' })
    writeOutput(dir, output({ 'workflows/adopt.yaml': 'name: adopt', 'a.md': '' }))
    writeOutput(dir, output({ 'a.md': '' }))
    expect(readText(dir, 'workflows/adopt.yaml')).toBe('name: adopt')
  })

  test('include edits to the output: a replaced one is copied first, and a stale one stays', () => {
    const dir = scratch()
    writeOutput(dir, output({ 'SKILL.md': 'a', 'stale.md': 'a' }))
    writeFiles(dir, { 'SKILL.md': 'edited', 'stale.md': 'edited too' })
    const { backups, removed } = writeOutput(dir, output({ 'SKILL.md': 'a' }))
    expect([readText(dir, 'SKILL.md'), readText(dir, 'stale.md'), removed]).toEqual(['a', 'edited too', []])
    expect(backups.map((file) => readText(dir, file))).toEqual(['edited'])
  })

  test('in a folder of the Rust x-cli are copied before it is rebuilt in place', () => {
    const dir = scratch({
      '.x-cli/ir.json': 'rust',
      'SKILL.md': 'old',
      'endpoints/gone.md': 'old',
      'auth.yaml': 'secret',
    })
    const { backups } = writeOutput(dir, output({ '.x-cli/ir.json': 'new', 'SKILL.md': 'new' }))
    expect(backups.map((file) => readText(dir, file))).toEqual(['rust', 'old'])
    const texts = ['SKILL.md', 'endpoints/gone.md', 'auth.yaml'].map((file) => readText(dir, file))
    expect(texts).toEqual(['new', 'old', 'secret'])
    expect(writeOutput(dir, output({ '.x-cli/ir.json': 'newer', 'SKILL.md': 'newer' })).backups).toEqual([])
  })

  test.each(['endpoints', '.x-cli', 'SKILL.md'])('are not reached through a link at %s', (name) => {
    const [dir, outside] = [scratch(), scratch({ file: 'mine' })]
    fs.symlinkSync(name === 'SKILL.md' ? path.join(outside, 'file') : outside, path.join(dir, name))
    expect(() => writeOutput(dir, output({ 'SKILL.md': 'ours', 'endpoints/file': 'ours' }))).toThrow(name)
    expect([filesIn(outside), readText(outside, 'file')]).toEqual([['file'], 'mine'])
  })

  test('are not removed through a link that took the place of a folder', () => {
    const [dir, outside] = [scratch(), scratch({ 'a.md': 'a' })]
    writeOutput(dir, output({ 'endpoints/a.md': 'a' }))
    fs.rmSync(path.join(dir, 'endpoints'), { recursive: true })
    fs.symlinkSync(outside, path.join(dir, 'endpoints'))
    writeOutput(dir, output({ 'b.md': '' }))
    expect(filesIn(outside)).toEqual(['a.md'])
  })

  test('survive a manifest that lists them', () => {
    const root = scratch({ 'outside.md': 'a', 'out/auth.yaml': 'a', 'out/notes.md': 'mine' })
    const dir = path.join(root, 'out')
    writeOutput(dir, output({ 'a.md': 'a' }))
    const digests = readJson(dir, MANIFEST).files['a.md']
    const listed = ['../outside.md', path.join(root, 'outside.md'), 'auth.yaml', 'notes.md', '.', '']
    writeFiles(dir, { [MANIFEST]: { files: Object.fromEntries(listed.map((file) => [file, digests])) } })
    expect(writeOutput(dir, output({ 'a.md': 'a' })).removed).toEqual([])
    expect(filesIn(root)).toEqual([`out/${MANIFEST}`, 'out/a.md', 'out/auth.yaml', 'out/notes.md', 'outside.md'])
  })
})

test.each(['', '<<<<<<< HEAD', 'null', '{"files":{"SKILL.md":7}}'])('the damaged manifest %j is mended', (text) => {
  const dir = scratch()
  writeOutput(dir, output({ 'SKILL.md': 'a', '.x-cli/ir.json': 'a' }))
  writeFiles(dir, { [MANIFEST]: text })
  const next = output({ 'SKILL.md': 'b', '.x-cli/ir.json': 'b' })
  writeOutput(dir, next)
  expect(staleOutput(dir, next)).toEqual([])
})

test.each(['../a', '/a', 'a/../../b', 'a\\b', 'C:a', 'a//b', 'nul.md', 'a./b', 'a\0'])(
  'the path %j is refused',
  (file) => {
    expect(() => writeOutput(scratch(), output({ [file]: '' }))).toThrow('cannot be a file of the output')
  },
)

test('two paths that differ only in case are refused', () => {
  expect(() => writeOutput(scratch(), output({ 'a.md': '', 'A.md': '' }))).toThrow('Two files')
})

test('a folder that cannot be made is named', () => {
  const dir = path.join(scratch({ file: '' }), 'file/out')
  expect(() => writeOutput(dir, output({ a: '' }))).toThrow(`Cannot write to ${dir}`)
})
