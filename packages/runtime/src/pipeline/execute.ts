import { runCommand } from '../execute/command.js'
import { runWorkflow } from '../execute/workflow/run.js'
import { partsToSend } from '../validate/parts.js'
import { concealed } from './conceal.js'
import type { Handler, Pipeline } from './stage.js'

/** The end of the pipeline: each kind of tool goes to its executor. */
export function execute(pipeline: Pipeline): Handler {
  const { ir, options, backends, invoke } = pipeline
  const runner = { ir, invoke, dryRun: options.dryRun, timeLimit: options.platform?.timeLimit }
  return async ({ tool, arguments: args, undeclared, context, fixed }) => {
    if (tool.kind === 'endpoint') {
      const values: string[] = []
      const shown = context.onRequest && {
        parts: partsToSend(tool, concealed(ir, tool, args, values, fixed), undeclared),
        values,
      }
      const reply = await backends.of(tool).send(tool, partsToSend(tool, args, undeclared), context, shown)
      return { ...reply, arguments: args }
    }
    const done = { status: 200, headers: {}, arguments: args }
    if (tool.kind === 'cli') {
      const { output, truncated, note, ...command } = await runCommand(tool, args, context, pipeline)
      return { ...done, body: output, truncated, note, command }
    }
    if (tool.script) {
      const { runSavedScript } = await import('../execute/script/saved.js')
      return { ...(await runSavedScript(tool, tool.script.code, args, pipeline, context)), arguments: args }
    }
    const { outputs, steps, truncated } = await runWorkflow(tool, args, runner, { ...context, within: tool.id })
    return { ...done, body: outputs, truncated, steps }
  }
}
