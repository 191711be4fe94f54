import type { Ir } from '@x-cli/ir'
import type { OutputFile } from '../output-file.js'
import { type EmitContext, listRuntimeFiles } from './context.js'

export const SHELL_CLIENT_PATH = 'scripts/api.mjs'

const SHELL_CLIENT = `// Calls this skill's API from the shell. Run it with --help.
process.argv.splice(2, 0, 'api')
await import('./x-cli-serve.mjs')
`

/** What lets a skill run with nothing installed but Node. */
export const scriptsFolder = (ir: Ir, { runtime }: EmitContext): OutputFile[] => [
  ...listRuntimeFiles(ir).map((name) => ({ path: `scripts/${name}`, content: runtime(name) })),
  { path: SHELL_CLIENT_PATH, content: SHELL_CLIENT },
]
