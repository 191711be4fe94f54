import { type CompileOptions, type CompileResult, runOnce } from '@x-cli/compiler/building'
import { findCache } from './build-cache.js'
import { runtimeFile } from './package-file.js'
import { refreshCopies } from './setup/refresh-copies.js'

export type {
  CompiledSkill,
  CompileOptions,
  CompileResult,
  Emitter,
  EmitterContext,
  OutputFile,
  Problem,
} from '@x-cli/compiler/building'
export type { CliTool, Endpoint, Ir, Schema, Workflow } from '@x-cli/ir'

/** Compiles the skills in memory, and writes nothing. Bad input comes back in `problems`. */
export function compile(options: CompileOptions = {}): Promise<CompileResult> {
  return runOnce(options, { runtime: runtimeFile, inMemory: true })
}

/** As `compile`, and writes the skills to `outDir` (default: `dist/skills`). After an error the old ones stay. */
export function build(options: CompileOptions = {}): Promise<CompileResult> {
  return runOnce(options, { runtime: runtimeFile, afterWrite: refreshCopies, inMemory: false }, findCache)
}
