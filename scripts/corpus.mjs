// Builds every API document in some folders, and reports lost operations, invalid schemas and refused examples.
// Usage: node scripts/corpus.mjs FOLDER|FILE... No request leaves the process.
import fs from 'node:fs'
import path from 'node:path'
import { globSync } from 'tinyglobby'
import { importFromSource } from './from-source.mjs'

const FAULTS_SHOWN = 3

const places = process.argv.slice(2)
const absent = places.find((place) => !fs.existsSync(place))
if (places.length === 0 || absent) {
  console.error(absent ? `There is no ${absent}.` : 'Usage: node scripts/corpus.mjs FOLDER|FILE...')
  process.exit(2)
}
const files = places.flatMap((place) =>
  fs.statSync(place).isFile()
    ? [place]
    : globSync('**/*.{json,yaml,yml}', { cwd: place, caseSensitiveMatch: false })
        .sort()
        .map((file) => path.join(place, file)),
)

const { checkDocument } = await importFromSource('corpus-document.mjs')
const totals = new Map()
const warnings = new Map()
const add = (counts, key, count = 1) => counts.set(key, (counts.get(key) ?? 0) + count)
let hasFaults = false
for (const file of files) {
  const report = await checkDocument(path.resolve(file))
  add(totals, report ? 'documents' : 'other files')
  if (!report) continue
  add(totals, 'operations', report.operations)
  for (const code of report.warnings) add(warnings, code)
  for (const [kind, faults] of Object.entries(report.faults)) {
    add(totals, kind, faults.length)
    if (faults.length === 0) continue
    hasFaults = true
    console.log(`${file}: ${kind}: ${faults.length}`)
    for (const fault of faults.slice(0, FAULTS_SHOWN)) console.log(`  ${fault.replace(/\s+/g, ' ').slice(0, 400)}`)
  }
}
const listed = (counts) => [...counts].map(([key, count]) => `${key}: ${count}`).join(', ') || 'none'
console.log(`\nWarnings: ${listed(warnings)}\n${listed(totals)}`)
process.exitCode = hasFaults || !totals.has('documents') ? 1 : 0
