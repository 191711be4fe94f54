// Builds after the first, for four formats and the client: when nothing has changed, and after a save.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { readData } from '../documents.mjs'
import { operationsOf } from '../multiply.mjs'
import { runNode, startDaemon, X } from '../processes.mjs'
import { flatMemory, median, row, time } from '../report.mjs'
import { turnAbout } from '../turns.mjs'
import { EVERYTHING } from './build.mjs'

const PLACEHOLDER = 'SUMMARY TO EDIT'
const PAUSE_MS = 50

const PARSE = ['-e', 'JSON.parse(fs.readFileSync("openapi.json", "utf8"))']
const EMIT = [X, 'emit', 'openapi.json', '--name', 'api', ...EVERYTHING]

const SHARING_OPERATIONS = 50

function findUsedSchema({ paths, components }) {
  const text = JSON.stringify(paths)
  return Object.entries(components.schemas).find(
    ([name, { properties }]) => properties && text.includes(`/schemas/${name}"`),
  )[1]
}

/** Not every document has one of its own. */
function addSharedParameter(data) {
  const edited = { name: 'edited', in: 'query', description: PLACEHOLDER, schema: { type: 'string' } }
  data.components.parameters = { ...data.components.parameters, edited }
  for (const operation of operationsOf(data).slice(0, SHARING_OPERATIONS))
    operation.parameters = [...(operation.parameters ?? []), { $ref: '#/components/parameters/edited' }]
}

/** Each marks the place that is edited. */
const EDITS = {
  'a summary': (data) => Object.assign(operationsOf(data)[0], { summary: PLACEHOLDER }),
  'a new field': (data) => Object.assign(findUsedSchema(data).properties, { [PLACEHOLDER]: { type: 'string' } }),
  'a shared parameter': addSharedParameter,
}

async function timeNode(args, dir) {
  return { ms: (await runNode(args, dir)).ms }
}

const againstParsing = (parsing, maxRatio) => ({ against: { name: 'only parsing it', value: parsing.ms }, maxRatio })

/** Each edit is saved by rename. */
async function watching(document, scratch, kind = 'a summary') {
  const dir = fs.mkdtempSync(path.join(scratch, 'watch-'))
  const data = readData(document.file)
  EDITS[kind](data)
  const text = JSON.stringify(data, null, 2)
  fs.writeFileSync(path.join(dir, 'openapi.json'), text)
  const watcher = startDaemon([...EMIT, '--watch'], dir)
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
    const listed = kind === 'a summary' ? ['skills/mcp/api/mcp-tools.json'] : []
    for (const file of [...listed, 'skills/markdown/api/.x-cli/ir.json']) {
      assert.ok(fs.readFileSync(path.join(dir, file)).includes(summary), `${file} is stale.`)
    }
  }

  return async function editUntil(count) {
    while (times.length < count) await edit()
    return { dir, ms: median(times), ...(await watcher.vitals()) }
  }
}

export async function watch({ documents, scratch }) {
  const [medium, large] = [documents.get('medium'), documents.get('large')]
  const editMedium = await watching(medium, scratch)
  const [early, late] = [await editMedium(50), await editMedium(200)]
  const rows = []
  for (const kind of Object.keys(EDITS)) {
    const { dir, ms } = await (await watching(large, scratch, kind))(9)
    const [parsing] = await turnAbout([() => timeNode(PARSE, dir)], { rounds: 5 })
    rows.push(row(`${large.name}: from a save of ${kind} to current output`, time, ms, againstParsing(parsing, 2)))
  }
  return [
    row(`${medium.name}: from a save to four formats and the client`, time, late.ms, { max: 100 }),
    ...flatMemory('after 200 edits', early, 'after 50', late),
    ...rows,
  ]
}

export async function unchanged({ documents, scratch }) {
  const { name, file } = documents.get('large')
  const dir = fs.mkdtempSync(path.join(scratch, 'unchanged-'))
  fs.copyFileSync(file, path.join(dir, 'openapi.json'))
  await runNode(EMIT, dir)
  const readTools = () => fs.readFileSync(path.join(dir, 'skills/mcp/api/mcp-tools.json'))
  const tools = readTools()
  async function intoEmptied() {
    fs.rmSync(path.join(dir, 'skills'), { recursive: true })
    const figures = await timeNode(EMIT, dir)
    assert.ok(readTools().equals(tools))
    return figures
  }
  const contestants = [() => timeNode(EMIT, dir), intoEmptied, () => timeNode(PARSE, dir)]
  const [kept, emptied, parsing] = await turnAbout(contestants, { rounds: 9, warmUp: 2 })
  return [
    row(`${name}: nothing changed`, time, kept.ms, againstParsing(parsing, 1.5)),
    row(`${name}: nothing changed, and the skills' folder emptied`, time, emptied.ms, againstParsing(parsing, 1.5)),
  ]
}
