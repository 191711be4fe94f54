import { everyTool, type Ir, kindTraits } from '@x-cli/ir'
import type { SkillOptions } from '../options.js'
import type { Reporter } from '../problems/problem.js'

export interface EmitContext {
  options: SkillOptions
  /** Reads one of the runtime's files by its name. */
  runtime: (name: string) => string | Uint8Array
  /** The text of each workflow's file, by its id. */
  workflowSources: Record<string, string>
  reporter: Reporter
}

/** Where a skill carries the runtime, which serves the folder above its own. */
export const RUNTIME_PATH = 'scripts/x-cli-serve.mjs'
/** The entry, the runtime that it loads, the sandbox for scripts, and the installer. They lie side by side. */
export const RUNTIME_FILES = ['x-cli-serve.mjs', 'x-cli-runtime.mjs', 'x-cli-sandbox.mjs', 'install.mjs']
/** A skill carries only the further executors that its tools need. */
export function listRuntimeFiles(ir: Ir): string[] {
  const executors = new Set(everyTool(ir).flatMap((tool) => kindTraits(tool).executor ?? []))
  return [...RUNTIME_FILES, ...[...executors].map((name) => `x-cli-${name}.mjs`)]
}
