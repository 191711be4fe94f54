import fs from 'node:fs'
import path from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { readText, scratch } from '../../../../test/support/files.js'
import { acquireLock } from './lock.js'

afterEach(() => vi.useRealTimers())

const aMinuteLater = () => vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 60_000 })

test('a long build keeps its lock fresh, for those who cannot see its process', () => {
  const file = path.join(scratch(), 'lock')
  const lock = acquireLock(file)
  aMinuteLater()
  lock.renew()
  expect(fs.statSync(file).mtimeMs).toBeCloseTo(Date.now(), -2)
})

test("another machine's lock is taken once it is no longer renewed", () => {
  const dir = scratch({ lock: '1 0 elsewhere' })
  aMinuteLater()
  acquireLock(path.join(dir, 'lock'))
  expect(readText(dir, 'lock')).toContain(`${process.pid} `)
})

test('a build whose lock was taken stops, and leaves the lock to its new holder', () => {
  const file = path.join(scratch(), 'lock')
  const lock = acquireLock(file)
  fs.writeFileSync(file, '1 0 elsewhere')
  aMinuteLater()
  expect(lock.renew).toThrow('Another build took')
  lock.release()
  expect(readText(file)).toBe('1 0 elsewhere')
})
