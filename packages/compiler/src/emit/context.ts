import { type Ir, listMcpServers } from '@x-cli/ir'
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
/** Only a skill with an MCP source carries the client. */
export const listRuntimeFiles = (ir: Ir): string[] =>
  listMcpServers(ir).length > 0 ? [...RUNTIME_FILES, 'x-cli-mcp.mjs'] : RUNTIME_FILES
