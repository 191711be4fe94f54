import type { ObjectSchema } from './schema.js'

export interface CliTool {
  kind: 'cli'
  /** The name as written in the CliSpec. */
  id: string
  tool_name: string
  description: string | null
  /** The tool's arguments. */
  input_schema: ObjectSchema
  read_only: boolean
  command: string
  subcommand: string[]
}
