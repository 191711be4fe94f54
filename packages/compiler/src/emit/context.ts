import type { SkillOptions } from '../options.js'
import type { Reporter } from '../problems/problem.js'

export interface EmitContext {
  options: SkillOptions
  /** The text of x-cli-serve.mjs. */
  runtime: string | Uint8Array
  /** The text of x-cli-sandbox.mjs, which it loads for a script. */
  sandbox: string | Uint8Array
  /** Flags that the skill's own example passes to the runtime. */
  runtimeFlags?: string[]
  /** The text of each workflow's file, by its id. */
  workflowSources: Record<string, string>
  reporter: Reporter
}

/** Where a skill carries the runtime, which serves the folder above its own. */
export const RUNTIME_PATH = 'scripts/x-cli-serve.mjs'
export const SANDBOX_PATH = 'scripts/x-cli-sandbox.mjs'
