import type { ObjectSchema } from './schema.js'

export interface Workflow {
  kind: 'workflow'
  /** The name as written in the workflow file. */
  id: string
  tool_name: string
  description: string | null
  /** The workflow's inputs, which are the tool's arguments. */
  input_schema: ObjectSchema
  /** Whether every step only reads. */
  read_only: boolean
  /** In topological order. */
  steps: Step[]
}

export interface Step {
  name: string
  /** The id of the endpoint, CLI tool or workflow that it runs. */
  target: string
  depends_on: string[]
}
