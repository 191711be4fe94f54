// Builds, each in a fresh process and into an empty folder.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { readData } from '../documents.mjs'
import { peer } from '../peers.mjs'
import { runNode, STATE_FOLDER, X } from '../processes.mjs'
import { MB, row, time, timeAndMemory } from '../report.mjs'
import { turnAbout } from '../turns.mjs'

export const EVERYTHING = ['--format', 'all', '--out', 'skills', '--client', 'client']

const readText = (...parts) => fs.readFileSync(path.join(...parts), 'utf8')

/**
 * A contestant that runs Node in an empty folder, and then checks what is there. No build is cached, but the bytecode
 * of `x` is, as on a machine that has run it before.
 */
const building =
  (scratch, args, check, { keepsBytecode = true } = {}) =>
  async () => {
    const dir = fs.mkdtempSync(path.join(scratch, 'build-'))
    if (keepsBytecode) shareBytecode(scratch, dir)
    const { ms, cpuMs, peak, stdout } = await runNode(args, dir)
    check(dir, stdout)
    fs.rmSync(dir, { recursive: true })
    return { ms, cpuMs, peak }
  }

export function shareBytecode(scratch, dir) {
  const shared = path.join(scratch, 'bytecode')
  fs.mkdirSync(shared, { recursive: true, mode: 0o700 })
  fs.mkdirSync(path.join(dir, STATE_FOLDER))
  fs.symlinkSync(shared, path.join(dir, STATE_FOLDER, 'code-cache'), 'junction')
}

function checkPathsIn(text, { paths }) {
  const named = new Set(text.match(/(?<=["'])\/[^"'\s]*(?=["'])/g))
  assert.deepEqual(
    paths.filter((route) => !named.has(route)),
    [],
  )
}

export const everything = (scratch, document) =>
  building(scratch, [X, 'emit', document.file, ...EVERYTHING], (dir) => {
    const [name] = fs.readdirSync(path.join(dir, 'skills/mcp'))
    const folder = (format) => path.join(dir, 'skills', format, name)
    assert.equal(readData(folder('mcp'), 'mcp-tools.json').tools.length, document.operations)
    assert.equal(readData(folder('openai'), 'functions.json').tools.length, document.operations)
    assert.equal(fs.readdirSync(path.join(folder('markdown'), 'endpoints')).length, document.operations)
    assert.notEqual(fs.readdirSync(path.join(folder('anthropic'), 'references')).length, 0)
    checkPathsIn(readText(dir, 'client/index.ts'), document)
  })

async function againstTypes(scratch, document, rounds) {
  const { name, bin } = peer('openapi-typescript')
  const types = building(scratch, [bin, document.file, '--output', 'types.ts'], (dir) =>
    checkPathsIn(readText(dir, 'types.ts'), document),
  )
  const [ours, theirs] = await turnAbout([everything(scratch, document), types], { rounds })
  return [ours, { name: `${name}, types only`, ...theirs }]
}

export async function buildLarge({ documents, scratch }) {
  const document = documents.get('large')
  const [ours, theirs] = await againstTypes(scratch, document, 5)
  const targets = { time: { maxRatio: 0.22 }, memory: { max: 400 * MB } }
  return timeAndMemory(`${document.name}: four formats and the client`, ours, theirs, targets)
}

export async function buildManyFiles({ documents, scratch }) {
  const document = documents.get('manyFiles')
  const [ours, theirs] = await againstTypes(scratch, document, 3)
  return timeAndMemory(`${document.name}, in many files: four formats and the client`, ours, theirs)
}

export async function buildMedium({ documents, scratch }) {
  const { file, name, operations } = documents.get('medium')
  const generator = peer('openapi-mcp-generator')
  const args = [X, 'emit', file, '--format', 'mcp', '--out', 'out']
  const check = (dir) => assert.equal(readData(dir, 'out/mcp-tools.json').tools.length, operations)
  const contestants = [
    building(scratch, args, check),
    building(scratch, args, check, { keepsBytecode: false }),
    building(scratch, [generator.bin, '--input', file, '--output', 'out', '--base-url', 'http://127.0.0.1'], (dir) =>
      assert.equal(readText(dir, 'out/src/index.ts').match(/pathTemplate: "/g).length, operations),
    ),
  ]
  const [ours, first, theirs] = await turnAbout(contestants, { rounds: 15 })
  const other = { ...generator, ...theirs }
  return [
    ...timeAndMemory(`${name}: the MCP format`, ours, other, { time: { maxRatio: 0.8 } }),
    row('↳ with no bytecode yet', time, first.ms, { against: { name: other.name, value: other.ms } }),
  ]
}

export async function parse({ documents, scratch }) {
  const { file, name, operations } = documents.get('medium')
  const parsing = building(scratch, [X, 'parse', file], (_dir, stdout) =>
    assert.equal(Object.keys(JSON.parse(stdout).endpoints).length, operations),
  )
  const idling = building(scratch, ['-e', '0'], (_dir, stdout) => assert.equal(stdout, ''))
  const [ours, node] = await turnAbout([parsing, idling], { rounds: 15 })
  return [row(`${name}: \`x parse\``, time, ours.ms, { against: { name: '`node -e 0`', value: node.ms } })]
}

export async function buildTenfold({ documents, scratch }) {
  const [large, tenfold] = [documents.get('large'), documents.get('tenfold')]
  assert.equal(tenfold.operations, large.operations * 10)
  const contestants = [everything(scratch, tenfold), everything(scratch, large)]
  const [many, once] = await turnAbout(contestants, { rounds: 3, warmUp: 0 })
  const targets = { time: { maxRatio: 12 }, memory: { maxRatio: 12 } }
  return timeAndMemory(`Ten times the operations and schemas of ${large.name}`, many, { ...large, ...once }, targets)
}
