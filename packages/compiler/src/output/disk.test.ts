import { expect, test } from 'vitest'
import { retryWhileBusy } from './disk.js'

function attempt(platform, code, failures) {
  let tries = 0
  const rename = () => {
    if (++tries <= failures) throw Object.assign(new Error(code), { code })
  }
  try {
    retryWhileBusy(rename, platform, () => {})
    return ['done', tries]
  } catch (error) {
    return [error.code, tries]
  }
}

test.each([
  ['win32', 'EPERM', 3, ['done', 4]],
  ['win32', 'EBUSY', Infinity, ['EBUSY', 10]],
  ['win32', 'ENOENT', 1, ['ENOENT', 1]],
  ['linux', 'EPERM', 1, ['EPERM', 1]],
  ['darwin', 'EACCES', 1, ['EACCES', 1]],
])('on %s, a rename that fails with %s %d times ends as %j', (platform, code, failures, outcome) => {
  expect(attempt(platform, code, failures)).toEqual(outcome)
})
