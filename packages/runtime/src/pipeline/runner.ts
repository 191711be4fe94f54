import type { CliTool, Ir } from '@x-cli/ir'
import { byArgumentName, byDeclaredName, CallError, withDefaults } from '@x-cli/ir'
import { type CommandResult, runCliTool } from '@x-cli/serve/process/run'
import { isRecord } from '@x-cli/util'
import { buildArgv } from '../execute/argv.js'
import type { Sender } from '../execute/http.js'
import type { StepRunner } from '../execute/workflow/types.js'
import type { Validator } from '../validate/validator.js'

/** Runs endpoints and commands after checking their arguments. Policy has been applied to the whole tool already. */
export function createRunner(ir: Ir, validator: Validator, backend: Sender, dryRun: boolean): StepRunner {
  return {
    ir,
    dryRun,
    async checkInputs(workflow, inputs) {
      try {
        return await validator.arguments(workflow, inputs)
      } catch (error) {
        const isRefusal = error instanceof CallError && error.code === 'INVALID_ARGUMENTS'
        throw isRefusal ? new CallError('INVALID_WORKFLOW_INPUT', error.message, error.data) : error
      }
    },
    async request(endpoint, parts, context) {
      return backend.send(endpoint, await validator.parts(endpoint, parts), context)
    },
    async command(tool, args, context) {
      const checked = await validator.arguments(tool, isRecord(args) ? byArgumentName(tool, args) : args)
      if (dryRun) return commandPreview(tool, checked)
      return runCliTool(tool, checked, { context, secretEnvNames: backend.secretEnvNames(), secrets: backend.secrets })
    },
  }
}

function commandPreview(tool: CliTool, args: Record<string, unknown>): CommandResult {
  const argv = buildArgv(tool, byDeclaredName(tool, withDefaults(tool.input_schema, args)))
  return { output: { dry_run: true, command: [tool.command, ...argv] }, stdout: '', stderr: '', exit_code: 0 }
}
