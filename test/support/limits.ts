// Commands that run with a small heap, so that a refusal which came only after the work would be a crash.
import fs from 'node:fs'
import path from 'node:path'
import { expect } from 'vitest'
import { x } from './commands.js'
import { scratch } from './files.js'

export const capped = { env: { ...process.env, NODE_OPTIONS: '--max-old-space-size=160' }, timeout: 50_000 }

export const times = (count, make) => Array.from({ length: count }, (_, at) => make(at))

export const named = (count, make) => Object.fromEntries(times(count, (at) => [`S${at}`, make(at)]))

export const emitIn = (cwd, ...args) => x(['emit', ...args, '--format', 'all', '--out', 'out'], { ...capped, cwd })

export async function refusalIn(dir, ...args) {
  const { exitCode, stderr } = await emitIn(dir, ...args)
  expect(exitCode, stderr).toBe(1)
  expect(stderr).not.toMatch(/^\s+at /m)
  expect(fs.existsSync(path.join(dir, 'out'))).toBe(false)
  return stderr
}

export async function expectRefusal(file, content, message) {
  const stderr = await refusalIn(scratch({ [file]: content }), file)
  expect(stderr).toMatch(message)
  expect(stderr).toMatch(new RegExp(`^${file}:\\d+:\\d+: error`, 'm'))
}
