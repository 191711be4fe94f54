// Runs build-commands.ts in a process that is set up for a short life.
import fs from 'node:fs'
import path from 'node:path'
import v8 from 'node:v8'
import { cachedScript, SHORT_LIFE_FLAGS } from '@x-cli/serve/start'

/** Node's own modules lose their code cache once a flag of V8 changes, so those that a build needs come first. */
const NEEDED_MODULES = ['node:child_process', 'node:crypto', 'node:os', 'node:tty', 'node:worker_threads']

if (SHORT_LIFE_FLAGS) {
  for (const name of NEEDED_MODULES) require(name)
  v8.setFlagsFromString(SHORT_LIFE_FLAGS)
}

const filename = path.join(__dirname, 'build-commands.cjs')
const stem = `${filename}.${process.argv[2]}-${fs.statSync(filename).mtimeMs}`
cachedScript(fs.readFileSync(filename, 'utf8'), { filename }, { stem }).runInThisContext()(require, filename)
