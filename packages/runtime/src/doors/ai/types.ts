// The public types of `x-cli-serve/ai`. They fit the AI SDK's `ToolSet` without importing it.

export interface AiToolsOptions<Context = unknown> {
  /** Your own value for these calls, such as the signed-in user. It reaches middleware, `auth` and rules. */
  context?: Context
  /** Offer every tool, or the few that find and run them. Default: `auto`, the mode that the build recorded. */
  tools?: 'auto' | 'all' | 'search'
  /** Offer `run_script` and `run_readonly_script` too. Default: false. */
  scripts?: boolean
}

export interface AiToolResult {
  /** What the model reads. It is text, so that long integers keep their digits. */
  text: string
  isError: boolean
  image?: { base64: string; mimeType: string }
}

export type AiModelOutput =
  | { type: 'text' | 'error-text'; value: string }
  | {
      type: 'content'
      value: ({ type: 'text'; text: string } | { type: 'image-data'; data: string; mediaType: string })[]
    }

/** A Standard JSON Schema that lets everything pass, since the runtime repairs and checks the arguments. */
export interface AiInputSchema {
  '~standard': {
    version: 1
    vendor: string
    validate(value: unknown): { value: unknown }
    jsonSchema: Record<'input' | 'output', () => Record<string, unknown>>
  }
}

/** What the SDK hands a tool beside its input. */
export interface AiCallOptions {
  abortSignal?: AbortSignal
  toolCallId?: string
  messages?: readonly unknown[]
}

export interface AiTool {
  title?: string
  description?: string
  inputSchema: AiInputSchema
  strict: false
  /** Only on a tool that may need the user's consent. */
  needsApproval?(input: unknown, options?: AiCallOptions): Promise<boolean>
  execute(input: unknown, options?: AiCallOptions): Promise<AiToolResult>
  toModelOutput(options: { output: AiToolResult }): AiModelOutput
}
