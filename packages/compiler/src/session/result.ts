import type { Ir } from '@x-cli/ir'
import type { OutputFile } from '../output-file.js'
import type { Problem } from '../problems/problem.js'

export interface CompileResult {
  /** Empty if any problem is an error. */
  skills: CompiledSkill[]
  problems: Problem[]
}

export interface CompiledSkill {
  name: string
  ir: Ir
  /** Of every format and emitter, relative to `outDir`: `mcp/<name>/mcp-tools.json`. */
  files: OutputFile[]
  /** Only with the `client` option, and relative to that folder. */
  client?: OutputFile[]
}
