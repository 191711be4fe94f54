import { type Condition, conditionReferences } from './expression/condition.js'
import type { Reference } from './expression/reference.js'
import { type Template, templateReferences } from './expression/template.js'
import type { Inputs } from './inputs.js'
import type { ToolBase } from './model.js'
import type { Checks } from './reserved.js'

/** Its id is the name as written in its file, and its effect is the most drastic of those that it runs. */
export interface Workflow extends ToolBase, Inputs {
  kind: 'workflow'
  /** In topological order. */
  steps: Step[]
  /** What it returns. Default: the last step's body. */
  outputs?: Template
  timeout_ms?: number
  /** A saved script has this, and no steps. */
  script?: SavedScript
}

export interface SavedScript {
  /** The file's text. */
  code: string
  /** The ids of the tools that it can be seen to call. */
  calls: string[]
}

export interface Step {
  name: string
  description?: string
  /** A `tool` is one of the IR's `api_tools`. */
  kind: 'endpoint' | 'tool' | 'cli' | 'workflow'
  /** The id of the endpoint, CLI tool or workflow that it runs. */
  target: string
  /** The steps that it names or refers to. */
  depends_on: string[]
  /** It may run beside other such steps. Any other step runs alone, after all that are listed before it. */
  concurrent?: true
  /** Gives an endpoint's `RequestParts`, or the arguments of a CLI tool or a workflow. */
  inputs: Template
  /** Default: `all`. */
  checks?: Checks
  /** With `for_each`, it is asked for each item. */
  when?: Condition
  for_each?: { items: Template; max_items: number }
  /** It succeeds when all of these hold. Default: a status that is no error or redirect, or an allowed exit code. */
  success?: Criterion[]
  /** After a success, and after a failure: the first action whose criteria hold is taken. */
  on_success?: Action[]
  on_failure?: Action[]
  /** Values that it names for later steps. */
  outputs?: Record<string, Template>
  /** For all its items and attempts together. */
  timeout_ms?: number
}

/** A test of a step's reply. `text` is the condition as written. */
export type Criterion = { text: string } & (
  | { type: 'simple'; condition: Condition }
  | { type: 'regex' | 'jsonpath'; context: Reference }
)

export type Action = { criteria: Criterion[] } & (
  | { type: 'end' }
  | { type: 'retry' /** The most repeats after the first attempt. */; limit: number; delay_ms: number }
)

/** The references that are read before a step runs. */
export const referencesBefore = ({ for_each, when, inputs }: Step): Reference[] => [
  ...(for_each ? templateReferences(for_each.items) : []),
  ...(when ? conditionReferences(when) : []),
  ...templateReferences(inputs),
]
