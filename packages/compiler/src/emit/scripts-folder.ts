import type { OutputFile } from '../output-file.js'
import { type EmitContext, RUNTIME_PATH, SANDBOX_PATH } from './context.js'

export const SHELL_CLIENT_PATH = 'scripts/api.mjs'

const SHELL_CLIENT = `// Calls this skill's API from the shell. Run it with --help.
process.argv.splice(2, 0, 'api')
await import('./${RUNTIME_PATH.split('/').at(-1)}')
`

/** What lets a skill run with nothing installed but Node. */
export const scriptsFolder = ({ runtime, sandbox }: EmitContext): OutputFile[] => [
  { path: RUNTIME_PATH, content: runtime },
  { path: SANDBOX_PATH, content: sandbox },
  { path: SHELL_CLIENT_PATH, content: SHELL_CLIENT },
]
