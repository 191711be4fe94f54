import fs from 'node:fs'
import path from 'node:path'
import { parse } from 'yaml'
import { multiply, operationsOf } from './multiply.mjs'
import { number } from './report.mjs'
import { syntheticDocument, syntheticFiles } from './synthetic.mjs'

export function readData(...parts) {
  const file = path.join(...parts)
  const text = new TextDecoder().decode(fs.readFileSync(file))
  return /\.json$/i.test(file) ? JSON.parse(text) : parse(text)
}

/** Writes texts by file name, and gives the path of the last. */
export function writeTexts(dir, texts) {
  let file
  for (const [name, text] of Object.entries(texts)) {
    file = path.join(dir, name)
    fs.mkdirSync(path.dirname(file), { recursive: true })
    fs.writeFileSync(file, text)
  }
  return file
}

function documentAt(file) {
  const data = readData(file)
  return { file, name: path.basename(file), paths: Object.keys(data.paths), operations: operationsOf(data).length }
}

/** The documents by role. One that was not given is generated on first use. */
export function createDocuments(given, scratch) {
  const used = new Map()
  const writeJson = (name, data) => writeTexts(scratch, { [name]: JSON.stringify(data, null, 2) })
  const generators = {
    large: () => writeJson('synthetic-large.json', syntheticDocument(250)),
    medium: () => writeJson('synthetic-medium.json', syntheticDocument(55)),
    manyFiles: () => writeTexts(path.join(scratch, 'many-files'), syntheticFiles(400)),
    huge: () => get('tenfold').file,
    tenfold: () => writeJson(`tenfold-${get('large').name}`, multiply(readData(get('large').file), 10)),
  }
  function get(role) {
    if (!used.has(role)) used.set(role, documentAt(given[role] ?? generators[role]()))
    return used.get(role)
  }
  return { get, describeUsed: () => [...new Set([...used.values()].map(describe))] }
}

const describe = ({ file, name, operations }) =>
  `- ${name}: ${number(operations)} operations, ${number(fs.statSync(file).size / 1000)} kB in this file`
