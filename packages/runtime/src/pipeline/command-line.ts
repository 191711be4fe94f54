import type { CliTool } from '@x-cli/ir'
import { previewCommand } from '../execute/command.js'
import type { Stage } from './stage.js'

/** Refuses a value that gives no command line, before a person is asked about the call or a plan lists it. */
export const commandLineStage: Stage<CliTool> = (_, next) => async (call) => {
  previewCommand(call.tool, call.arguments)
  return next(call)
}
