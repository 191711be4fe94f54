// `pnpm bench`: measures x-cli and its peers turn about, and prints a Markdown table.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { Argument, Command, InvalidArgumentError } from 'commander'
import { createDocuments } from './documents.mjs'
import { buildLarge, buildManyFiles, buildMedium, buildTenfold, parse } from './parts/build.mjs'
import { client } from './parts/client.mjs'
import { gateway, throughput } from './parts/http.mjs'
import { huge } from './parts/huge.mjs'
import { jobs } from './parts/jobs.mjs'
import { paging } from './parts/paging.mjs'
import { rehearsal } from './parts/rehearsal.mjs'
import { rules } from './parts/rules.mjs'
import { scaling } from './parts/scaling.mjs'
import { script } from './parts/script.mjs'
import { shell } from './parts/shell.mjs'
import { call, search, start } from './parts/stdio.mjs'
import { unchanged, watch } from './parts/watch.mjs'
import { workflow } from './parts/workflow.mjs'
import { stopAll } from './processes.mjs'
import { hardware, TABLE_HEAD } from './report.mjs'

const PARTS = {
  large: buildLarge,
  medium: buildMedium,
  parse,
  'many-files': buildManyFiles,
  tenfold: buildTenfold,
  huge,
  unchanged,
  watch,
  start,
  shell,
  call,
  search,
  client,
  gateway,
  throughput,
  workflow,
  script,
  paging,
  rehearsal,
  rules,
  jobs,
  scaling,
}

/** pnpm runs scripts in the root, and notes where it was called. */
function existingFile(given) {
  const file = path.resolve(process.env.INIT_CWD ?? '.', given)
  if (!fs.existsSync(file)) throw new InvalidArgumentError('There is no such file.')
  return file
}

function jsonFile(given) {
  if (!/\.json$/i.test(given)) throw new InvalidArgumentError('It must be a JSON file.')
  return existingFile(given)
}

async function run(names, files) {
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'x-cli-bench-')))
  process.on('SIGINT', () => process.exit(130))
  process.on('exit', () => {
    stopAll()
    fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 })
  })
  const bench = { scratch, documents: createDocuments(files, scratch) }
  console.log(`${hardware()}\n\n${TABLE_HEAD}`)
  for (const name of names.length > 0 ? names : Object.keys(PARTS)) {
    for await (const line of await PARTS[name](bench)) console.log(line)
    stopAll()
  }
  console.log(`\nTimes are medians, by the clock.\n\n${bench.documents.describeUsed().join('\n')}`)
}

await new Command('pnpm bench')
  .description('Measure x-cli and its peers. A document that is not given is generated.')
  .addArgument(new Argument('[part...]', 'what to measure; by default, everything').choices(Object.keys(PARTS)))
  .option('--large <file>', "an OpenAPI 3 document in one JSON file, such as GitHub's", jsonFile)
  .option('--medium <file>', "a smaller one, such as Superset's", jsonFile)
  .option('--huge <file>', "a far larger one, such as Microsoft Graph's", jsonFile)
  .option('--many-files <file>', "the root of a document in many files, such as DigitalOcean's", existingFile)
  .action(run)
  .parseAsync()
