import { expect, test } from 'vitest'
import { programOf } from './windows.js'

const FILES = [
  'c:\\program files\\git\\git.exe',
  'd:\\npm\\tsc',
  'd:\\npm\\tsc.cmd',
  'e:\\work\\git.exe',
  'e:\\work\\bin\\run.bat',
]
const env = { Path: '"C:\\Program Files\\Git";;D:\\npm' }
const find = (command, argv = [], platform = 'win32') =>
  programOf({ command, argv, cwd: 'E:\\work', env }, platform, (file) => FILES.includes(file.toLowerCase()))

test.each([
  ['git', 'C:\\Program Files\\Git\\git.EXE'],
  ['git.exe', 'C:\\Program Files\\Git\\git.exe'],
  ['tsc', 'D:\\npm\\tsc.CMD'],
  ['bin/run', 'E:\\work\\bin\\run.BAT'],
  ['d:/npm/tsc', 'd:\\npm\\tsc.CMD'],
  ['missing', undefined],
])('on Windows, %s is %s', (command, expected) => {
  expect(find(command)).toBe(expected)
})

test('a batch file is given no argument that cmd.exe would cut or run', () => {
  for (const word of ['two\nlines', 'say "hi"']) {
    expect(() => find('tsc', [word])).toThrow('is a batch file')
    expect(find('git', [word])).toBeDefined()
  }
  expect(find('tsc', ["it's 100% & more"])).toBeDefined()
})

test.each(['linux', 'darwin'])('%s searches by itself', (platform) => {
  expect(find('missing', ['"'], platform)).toBe('missing')
})
