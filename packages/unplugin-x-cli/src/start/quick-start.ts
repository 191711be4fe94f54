// Runs build-commands.ts in a process that is set up for a short life.
import path from 'node:path'
import v8 from 'node:v8'
import { cachedScript } from './code-cache.js'

/** Node's own modules lose their code cache once a flag of V8 changes, so those that a build needs come first. */
const NEEDED_MODULES = ['node:child_process', 'node:crypto', 'node:os', 'node:tty', 'node:worker_threads']
/** Node 20 optimises so eagerly that half of a build's processor time goes into code that is soon done with. */
const NODE_20_FLAGS = '--interrupt-budget=1000000 --semi-space-growth-factor=16'

if (process.versions.node.startsWith('20.')) {
  for (const name of NEEDED_MODULES) require(name)
  v8.setFlagsFromString(NODE_20_FLAGS)
}

const file = path.join(__dirname, 'build-commands.cjs')
cachedScript(file, `${process.argv[2]}`).runInThisContext()(require, file)
