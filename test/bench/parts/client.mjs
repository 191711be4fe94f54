// The typed client beside openapi-fetch: a call with no socket, and `tsc` on a program that calls the large document.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { largeSkill, sampleCall } from '../calls.mjs'
import { writeTexts } from '../documents.mjs'
import { peer } from '../peers.mjs'
import { runNode, X } from '../processes.mjs'
import { row, time, timeAndMemory } from '../report.mjs'
import { importClient } from '../scaling/calls.mjs'
import { createBackend, createTask } from '../scaling/inputs.mjs'
import { cpuTime, turnAbout } from '../turns.mjs'

const CALLS = 500
const TSC_FLAGS = '--noEmit --strict --skipLibCheck --target es2022 --module preserve'.split(' ')

async function compareCalls(dir, { name, dir: peerDir }) {
  const options = { baseUrl: 'http://127.0.0.1', fetch: createBackend([createTask(0)]) }
  const ours = (await importClient(dir)).createClient(options)
  const theirs = createRequire(import.meta.url)(peerDir).default(options)
  const body = { owner: 'ada' }
  const calling = (call) => async () => {
    const { ms } = await cpuTime(async () => {
      for (let made = 0; made < CALLS; made++) assert.equal((await call()).data.owner, 'ada')
    })
    return { ms: ms / CALLS }
  }
  const contestants = [
    calling(() => ours.updateTask({ id: 't0', body })),
    calling(() => theirs.PATCH('/tasks/{id}', { params: { path: { id: 't0' } }, body })),
  ]
  const [own, other] = await turnAbout(contestants, { rounds: 15, warmUp: 5 })
  return row('A call of the typed client, by CPU time', time, own.ms, { against: { name, value: other.ms } })
}

async function compareTypeChecks(bench, dir, { name, dir: peerDir }) {
  const { document, ir } = await largeSkill(bench)
  const sample = sampleCall(ir)
  const args = JSON.stringify(sample.args)
  await runNode([X, 'emit', document.file, '--client', 'large'], dir)
  await runNode([peer('openapi-typescript').bin, document.file, '-o', 'paths.ts'], dir)
  writeTexts(dir, {
    'ours.ts': `import { createClient } from './large/index.js'
      export const { data } = await createClient().${ir.endpoints[sample.id].short_name}(${args})`,
    'theirs.ts': `import createClient from ${JSON.stringify(path.join(peerDir, 'dist/index.mjs'))}
      import type { paths } from './paths.js'
      export const { data } = await createClient<paths>().GET('${sample.path}', { params: { query: ${args} } })`,
  })
  const checking = (file) => async () => {
    const { cpuMs, peak } = await runNode([peer('typescript').bin, file, ...TSC_FLAGS], dir)
    return { ms: cpuMs, peak }
  }
  const [own, other] = await turnAbout([checking('ours.ts'), checking('theirs.ts')], { rounds: 3, warmUp: 0 })
  return timeAndMemory(`${document.name}: \`tsc\` on one call of it, by CPU time`, own, { name, ...other })
}

export async function client(bench) {
  const [dir, openapiFetch] = [fs.mkdtempSync(path.join(bench.scratch, 'client-')), peer('openapi-fetch')]
  return [await compareCalls(dir, openapiFetch), ...(await compareTypeChecks(bench, dir, openapiFetch))]
}
