// Starts the command `x`. x-commands.cjs is the bundle of commands/program.ts, as one function.
import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'
import { compileWithCache } from '@x-cli/serve/code-cache'

const url = new URL('x-commands.cjs', import.meta.url)
const [file, require] = [fileURLToPath(url), createRequire(url)]
/** V8 keeps bytecode only for the functions that ran, so each command has a cache of its own. */
const purpose = `x-${/^[a-z-]{1,20}$/.exec(process.argv[2] ?? '') ?? ''}`
// Node applies source maps only to what it has loaded itself.
const load = process.sourceMapsEnabled ? require(file) : compileWithCache(file, purpose).runInThisContext()
void load(require, url.href).runCommand()
