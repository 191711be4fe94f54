import vm from 'node:vm'
import { own } from '@x-cli/ir/records'
import type { Schema } from '@x-cli/ir/schema'
import RandExp from 'randexp'

const LONGEST_BORROWED = 80
const LONGEST_MADE = 1000
const PATTERN_ATTEMPTS = 40
const PATTERN_TIMEOUT_MS = 1000

const BY_FORMAT: Record<string, string> = {
  'date-time': '2025-01-31T09:00:00Z',
  date: '2025-01-31',
  time: '09:00:00Z',
  duration: 'PT1H',
  email: 'ada@example.com',
  hostname: 'example.com',
  uri: 'https://example.com',
  url: 'https://example.com',
  uuid: '3f2b8c1e-5d4a-4e6f-9a7b-0c1d2e3f4a5b',
  ipv4: '192.0.2.1',
  ipv6: '2001:db8::1',
  byte: 'aGk=',
  int64: '1',
  uint64: '1',
}

/** A string that fits a schema: one of the `known` values, or else the field's name, or one made from the pattern. */
export function exampleString(schema: Schema, known: unknown[], name: string): string {
  const { minLength = 0, maxLength = Infinity, pattern } = schema
  const fitsLength = (text: string): boolean => [...text].length >= minLength && [...text].length <= maxLength
  const word = name.replace(/[^\w-]/g, '') || 'text'
  const padded = word.padEnd(Math.min(minLength, LONGEST_MADE), 'x').slice(-maxLength)
  const candidates = [...known, own(BY_FORMAT, schema.format ?? ''), padded].filter(isPlainText).filter(fitsLength)
  if (pattern === undefined) return candidates[0] ?? padded.slice(0, maxLength)
  return firstMatch(pattern, () => [...candidates, ...madeFrom(pattern, minLength).filter(fitsLength)]) ?? padded
}

/** Fit for a path or a header too. */
const isPlainText = (value: unknown): value is string =>
  typeof value === 'string' && value.length <= LONGEST_BORROWED && /[^./\s]/.test(value) && !/\p{Cc}/u.test(value)

/** Strings that the pattern may match, the same on every run. */
function madeFrom(pattern: string, minLength: number): string[] {
  const maker = new RandExp(pattern)
  maker.defaultRange = maker.defaultRange
    .subtract(32, 47)
    .subtract(58, 64)
    .subtract(91, 96)
    .subtract(123, 126)
    .add(45, 46)
    .add(95)
  let seed = 1
  maker.randInt = (from, to) => {
    seed = (seed * 48271) % 2147483647
    return from + (seed % (Math.min(to - from, LONGEST_MADE) + 1))
  }
  return Array.from({ length: PATTERN_ATTEMPTS }, (_, attempt) => {
    maker.max = 3 + Math.min(Math.floor((attempt * minLength) / 10), LONGEST_MADE)
    return maker.gen()
  }).filter((text) => /^[^\p{Cc}]*[^./\s]$/u.test(text))
}

const sandbox = { job: (): unknown => undefined }
const runJob = new vm.Script('job()')

/** A document's pattern may take for ever to expand or to match, so both run under a time limit. */
function firstMatch(pattern: string, candidates: () => string[]): string | undefined {
  if (!vm.isContext(sandbox)) vm.createContext(sandbox)
  sandbox.job = () => {
    const matcher = new RegExp(pattern, pattern.includes('\\p{') ? 'u' : '')
    return candidates().find((text) => matcher.test(text))
  }
  try {
    return runJob.runInContext(sandbox, { timeout: PATTERN_TIMEOUT_MS })
  } catch {
    return undefined
  }
}
