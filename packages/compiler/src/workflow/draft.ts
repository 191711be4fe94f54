import type { ScriptUses, Step, Tool, Workflow } from '@x-cli/ir'
import type { SourceNode } from '../authored/node.js'
import type { Position } from '../problems/problem.js'

const MAX_STEPS = 5000
export const MAX_ATTEMPTS = 1000

/** A workflow as a reader leaves it, with the places that problems point to. Linking fills in its steps. */
export interface Draft {
  workflow: Workflow
  nameNode: SourceNode
  steps: DraftStep[]
  /** Whether all steps may overlap, or none. */
  parallel?: boolean
  /** Then reads may overlap by default. */
  usesDependsOn?: boolean
  /** Arazzo's rules: steps run in file order, and reach one another through their outputs. */
  isArazzo?: boolean
  script?: DraftScript
  /** What it calls other than in steps, filled in by linking. Undefined stands for a tool that cannot be told. */
  called?: (Tool | undefined)[]
}

interface DraftScript extends ScriptUses {
  report(code: string, message: string, position: Position): void
}

export interface DraftStep {
  step: Step
  nameNode: SourceNode
  targetNode: SourceNode
  /** The entries of its `depends_on`. */
  declared: SourceNode[]
  parallel?: boolean
  /** Unless its author says so, it never overlaps with another step, even if it only reads. */
  runsAlone?: boolean
}

export function stepNodes(workflow: SourceNode): SourceNode[] {
  const list = workflow.required('steps')
  const nodes = list.items()
  if (Array.isArray(list.value) && nodes.length === 0) list.mustBe('a list of at least one step')
  if (nodes.length <= MAX_STEPS) return nodes
  list.key.error('too-large', `A workflow may have at most ${MAX_STEPS} steps, and this has ${nodes.length}.`)
  return []
}
