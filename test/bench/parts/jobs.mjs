// `x test` as a whole process: each job has a fresh mock, a setup, a solution that writes, and a check.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { runNode, X } from '../processes.mjs'
import { row, time } from '../report.mjs'
import { timed, turnAbout } from '../turns.mjs'
import { DOCUMENT } from './rehearsal.mjs'

const JOBS = 20

const createJob = (_, at) => ({
  setup: `await api.updateTask({ id: 't${at}', body: { owner: 'erin' } })`,
  solution: `const { id } = await api.getTask({ id: 't${at}' }); await api.updateTask({ id, body: { owner: 'ada' } })`,
  writes: { updateTask: 1 },
  check: `return (await api.getTask({ id: 't${at}' })).owner === 'ada'`,
})

export async function jobs({ scratch }) {
  const dir = fs.mkdtempSync(path.join(scratch, 'jobs-'))
  fs.writeFileSync(path.join(dir, 'tasks.json'), JSON.stringify(DOCUMENT))
  fs.writeFileSync(path.join(dir, 'jobs.json'), JSON.stringify(Array.from({ length: JOBS }, createJob)))
  fs.writeFileSync(path.join(dir, 'x-cli.config.mjs'), "export default { openapi: 'tasks.json', jobs: 'jobs.json' }")
  const testing = timed(
    () => runNode([X, 'test'], dir),
    ({ stdout }) => assert.match(stdout, new RegExp(`${JOBS} passed`)),
  )
  const [{ ms }] = await turnAbout([testing], { rounds: 5 })
  return [row(`\`x test\`, ${JOBS} jobs`, time, ms, { max: 5000 })]
}
