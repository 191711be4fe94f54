// What web APIs cannot do. x-cli-serve gives Node's way of each; where one is missing, a call that needs it says so.

import type { CliTool, McpFault, McpResult, McpServer } from '@x-cli/ir'
import type { BeginLogin, TokenStore } from './login.js'
import type { Sandbox } from './sandbox.js'
import type { Secrets } from './secrets.js'
import type { Store } from './store.js'
import type { Network } from './transport.js'
import type { CallContext, Reply } from './types.js'

export interface CommandResult {
  /** Stdout, as the tool's `output` reads it. */
  output: unknown
  stdout: string
  stderr: string
  exit_code: number
  /** Says that the output was cut. */
  truncated?: string
  note?: string
  /** Set where `output` describes a file. */
  file?: Pick<Reply, 'headers' | 'image' | 'isFile'>
}

export interface CommandOptions {
  context?: CallContext
  /** The environment variables that hold the server's credentials. */
  secretEnvNames?: readonly string[]
  secrets?: Secrets
  /** The variables that the skill's tools read as `$secret.NAME`. No program inherits them, or may print them. */
  variables?: Record<string, string | undefined>
  /** Hands a program's file to the caller, as a download is. */
  deliverFile?(content: Uint8Array, name: string): Promise<Pick<CommandResult, 'output' | 'file'>>
}

/** A file argument. One that lies on the server's disk has its real `path`. */
export type OpenedFile = File & { path?: string }

export interface SavedFile {
  path: string
  size: number
}

/** Gives what `work` returns, or undefined where it had to be stopped. */
export type TimeLimit = <Result>(work: () => Result, ms: number) => Result | undefined

export interface McpCall {
  name: string
  args: Record<string, unknown>
  timeoutMs: number
  maxBytes: number
  signal?: AbortSignal
}

/** The connections to upstream MCP servers, each opened by its first call. */
export interface McpServers {
  /** `server` has its secrets filled in. A call that the server may have received is never sent again. */
  call(server: McpServer, call: McpCall): Promise<{ result: McpResult } | { fault: McpFault }>
  close(): Promise<void>
}

export interface Platform {
  /** Default: the global `fetch`. */
  network?: Network
  /** Opens what a `{"$file"}` argument names, or throws INVALID_ARGUMENTS. */
  openFile?(path: string): Promise<OpenedFile>
  /** Saves a download, unless it is empty. Without this, downloads are returned as base64. */
  saveFile?(content: AsyncIterable<Uint8Array>, filename: string): Promise<SavedFile | undefined>
  /** Runs a CLI tool with valid arguments, whose files are opened, or throws a CallError. */
  runCommand?(tool: CliTool, args: Record<string, unknown>, options: CommandOptions): Promise<CommandResult>
  mcpServers?: McpServers
  timeLimit?: TimeLimit
  sandbox?: Sandbox
  /** Default: logins last as long as the runtime. */
  tokenStore?: TokenStore
  /** Opens the store in a folder or at a Redis URL. */
  openStore?(location: string): Store
  /** The name of the system's user. */
  user?(): string
  /** Only where the person sits at this machine. */
  beginLogin?: BeginLogin
}
