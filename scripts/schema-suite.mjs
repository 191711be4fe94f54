// Runs the JSON Schema Test Suite (2020-12) as calls, and counts the valid values refused and the invalid ones sent.
// Usage: node scripts/schema-suite.mjs FOLDER, a checkout of the suite. No request leaves the process.
import fs from 'node:fs'
import path from 'node:path'
import { importFromSource } from './from-source.mjs'

const folder = path.join(process.argv[2] ?? '', 'tests/draft2020-12')
if (!fs.existsSync(folder)) {
  console.error('Usage: node scripts/schema-suite.mjs FOLDER, a checkout of json-schema-org/JSON-Schema-Test-Suite')
  process.exit(2)
}

const { callWithEach } = await importFromSource('schema-suite-calls.mjs')
const counts = { valid: 0, invalid: 0, refused: 0, sent: 0, repaired: 0, skipped: 0 }
for (const file of fs.readdirSync(folder).filter((name) => name.endsWith('.json'))) {
  for (const { description, schema, tests } of JSON.parse(fs.readFileSync(path.join(folder, file), 'utf8'))) {
    const values = tests.map(({ data }) => data)
    const { outcomes, errors } = await callWithEach(schema, values)
    if (!outcomes) {
      counts.skipped += tests.length
      console.log(`not built (${errors.join(', ')}): ${file}: ${description}`)
      continue
    }
    for (const [index, test] of tests.entries()) {
      const outcome = outcomes[index]
      counts[test.valid ? 'valid' : 'invalid']++
      if (outcome === (test.valid ? 'sent' : 'refused')) continue
      counts[outcome]++
      console.log(`${outcome}: ${file}: ${description}: ${test.description}`)
    }
  }
}
console.log(`
Valid values refused: ${counts.refused} of ${counts.valid}
Invalid values sent: ${counts.sent} of ${counts.invalid}
Repaired before sending: ${counts.repaired}. In schemas that do not build: ${counts.skipped}`)
