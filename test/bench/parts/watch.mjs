// From a save to current output under `x emit --watch`, for four formats and the client.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { readData } from '../documents.mjs'
import { operationsOf } from '../multiply.mjs'
import { startDaemon, X } from '../processes.mjs'
import { flatMemory, median, row, time } from '../report.mjs'
import { EVERYTHING } from './build.mjs'

const PLACEHOLDER = 'SUMMARY TO EDIT'
const PAUSE_MS = 50

/** Each edit changes one operation's summary, and is saved by rename. */
async function watching(document, scratch) {
  const dir = fs.mkdtempSync(path.join(scratch, 'watch-'))
  const data = readData(document.file)
  operationsOf(data)[0].summary = PLACEHOLDER
  const text = JSON.stringify(data, null, 2)
  fs.writeFileSync(path.join(dir, 'openapi.json'), text)
  const watcher = startDaemon([X, 'emit', 'openapi.json', '--name', 'api', ...EVERYTHING, '--watch'], dir)
  await watcher.lineMatching(/^Watching/)
  const times = []

  async function edit() {
    const summary = `Edit ${times.length} of the summary`
    fs.writeFileSync(path.join(dir, 'openapi.tmp'), text.replace(PLACEHOLDER, summary))
    await sleep(PAUSE_MS)
    const started = performance.now()
    fs.renameSync(path.join(dir, 'openapi.tmp'), path.join(dir, 'openapi.json'))
    await watcher.lineMatching(/^api: \d+ operations/)
    times.push(performance.now() - started)
    for (const file of ['skills/mcp/api/mcp-tools.json', 'skills/markdown/api/.x-cli/ir.json']) {
      assert.ok(fs.readFileSync(path.join(dir, file)).includes(summary), `${file} is stale.`)
    }
  }

  return async function editUntil(count) {
    while (times.length < count) await edit()
    return { ms: median(times), ...(await watcher.vitals()) }
  }
}

export async function watch({ documents, scratch }) {
  const [medium, large] = [documents.get('medium'), documents.get('large')]
  const editMedium = await watching(medium, scratch)
  const [early, late] = [await editMedium(50), await editMedium(200)]
  const editLarge = await watching(large, scratch)
  return [
    row(`${medium.name}: from a save to four formats and the client`, time, late.ms, { max: 100 }),
    ...flatMemory('after 200 edits', early, 'after 50', late),
    row(`${large.name}: from a save to four formats and the client`, time, (await editLarge(9)).ms, { max: 400 }),
  ]
}
