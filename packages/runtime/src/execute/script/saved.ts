import { byDeclaredName, isReadOnly, type Tool, type Workflow, workflowOnlyNamed } from '@x-cli/ir'
import type { Arguments, CallContext, Outcome } from '../../core/types.js'
import { MAX_CALLS } from '../workflow/call.js'
import { runScript, type ScriptRunner } from './run.js'

/** A saved script counts as a workflow, so it also reaches the operations that only workflows may call. */
export function runSavedScript(
  workflow: Workflow,
  code: string,
  args: Arguments,
  runner: ScriptRunner,
  caller: CallContext,
): Promise<Outcome> {
  const find = (name: string, context: CallContext): Tool =>
    workflowOnlyNamed(runner.ir, name) ?? runner.find(name, context)
  const outer = caller.workflow ?? { halt: new AbortController().signal, budget: { calls: MAX_CALLS } }
  const script = { id: workflow.id, code, readOnly: isReadOnly(workflow), inputs: byDeclaredName(workflow, args) }
  return runScript(script, { ...runner, find }, { ...caller, workflow: outer })
}
