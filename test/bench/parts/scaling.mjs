// Each feature at one size and at ten times that, by processor time. Ten times the size may cost twelve times as much.
import fs from 'node:fs'
import path from 'node:path'
import { number, row, time } from '../report.mjs'
import { CALLS } from '../scaling/calls.mjs'
import { COMMANDS } from '../scaling/commands.mjs'
import { INSPECTOR } from '../scaling/inspector.mjs'
import { turnAbout } from '../turns.mjs'

/** `[work, size, prepare]`. `prepare(size, dir)` gives a function that does the work once, checks it, and gives its cost. */
const CASES = [...CALLS, ...COMMANDS, ...INSPECTOR]

async function measureGrowth([work, size, prepare], scratch) {
  const contestants = []
  for (const each of [1, size, size * 10]) {
    const measure = await prepare(each, fs.mkdtempSync(path.join(scratch, 'scaling-')))
    contestants.push(async () => ({ ms: await measure() }))
  }
  const [fixed, small, large] = await turnAbout(contestants, { rounds: 3 })
  // Start-up would hide the growth, so the cost at size 1 is left out. A fifth stays, or noise alone would be the divisor.
  const start = Math.min(fixed.ms, small.ms * 0.8)
  const name = `${work.replace('#', number(size * 10))}, less ${time(start)} to start`
  return row(name, time, large.ms - start, { against: { name: number(size), value: small.ms - start }, maxRatio: 12 })
}

/** It takes minutes, so each row is given once it is measured. */
export async function* scaling({ scratch }) {
  for (const each of CASES) yield measureGrowth(each, scratch)
}
