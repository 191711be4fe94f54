import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { onTestFinished } from 'vitest'

export const repoRoot = path.join(import.meta.dirname, '../..')
export const fixture = (...parts) => path.join(repoRoot, 'test/fixtures', ...parts)

/** Writes files, making their folders. A value that is not text or bytes is written as JSON. */
export function writeFiles(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(dir, name)
    fs.mkdirSync(path.dirname(file), { recursive: true })
    const isRaw = typeof content === 'string' || content instanceof Uint8Array
    fs.writeFileSync(file, isRaw ? content : JSON.stringify(content, null, 2))
  }
}

/** A folder with these files, removed when the test ends. */
export function scratch(files = {}) {
  const dir = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'x-cli-test-')))
  onTestFinished(() => fs.rmSync(dir, { recursive: true, force: true, maxRetries: 3 }))
  writeFiles(dir, files)
  return dir
}

export const readText = (...parts) => fs.readFileSync(path.join(...parts), 'utf8')
export const readJson = (...parts) => JSON.parse(readText(...parts))

export const filesIn = (dir) =>
  fs
    .readdirSync(dir, { recursive: true, encoding: 'utf8' })
    .filter((file) => fs.statSync(path.join(dir, file)).isFile())
    .map((file) => file.replaceAll(path.sep, '/'))
    .sort()

/** A folder's files, as `writeFiles` takes them. */
export const readFiles = (dir) =>
  Object.fromEntries(filesIn(dir).map((file) => [file, fs.readFileSync(path.join(dir, file))]))
