import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { scratch } from '../../../../test/support/files.js'
import { createFileOpener, namesBelow } from './uploads.js'

test("a project's files can be sent, but not its dot-files, under any name", async () => {
  const hidden = ['.env', 'app/.env.local', '.git/config', 'dist/skill/auth.yaml']
  const root = scratch(Object.fromEntries([...hidden, 'docs/报告.txt'].map((file) => [`.work/app/${file}`, file])))
  const project = path.join(root, '.work/app')
  fs.symlinkSync('.env', path.join(project, 'link.txt'))
  fs.writeFileSync(path.join(root, 'outside.txt'), '')
  const open = createFileOpener({ files: [], projectFiles: project }, [])
  expect(await (await open('docs/报告.txt')).text()).toBe('docs/报告.txt')
  for (const file of [...hidden, 'link.txt', '../../outside.txt'])
    await expect(open(file)).rejects.toThrow('no dot-files')
  expect((await createFileOpener({ files: [project], projectFiles: project }, [])('.env')).name).toBe('.env')
})

test('a server that happens to start at home has no project', async () => {
  const home = scratch({ 'diary.txt': '' })
  onTestFinished(() => void vi.unstubAllEnvs())
  vi.stubEnv('HOME', home).stubEnv('USERPROFILE', home)
  const open = createFileOpener({ files: [], projectFiles: path.relative('.', home) }, [])
  await expect(open('diary.txt')).rejects.toThrow('not started in a project')
})

test.each([
  ['win32', 'C:\\Work', 'c:\\work\\a\\b.txt', ['a', 'b.txt']],
  ['win32', 'C:\\', 'C:\\b.txt', ['b.txt']],
  ['win32', 'C:\\Work', 'D:\\Work\\b.txt', undefined],
  ['win32', 'C:\\Work', '\\\\server\\share\\b.txt', undefined],
  ['darwin', '/work', '/work/..b', ['..b']],
  ['linux', '/work', '/work-2/b', undefined],
])('on %s, below %s lies %s by %j', (platform, dir, file, expected) => {
  expect(namesBelow(dir, file, platform)).toEqual(expected)
})
