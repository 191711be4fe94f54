import { CallError } from '@x-cli/ir'
import type { Stage } from './stage.js'

/** Refuses arguments that break their schema, before anything is sent. */
export const validateStage: Stage =
  ({ validator }, next) =>
  async (call) => {
    const { tool, repaired: first } = call
    const isCurrent = first && (first.hasStrays || first.arguments === call.arguments)
    const repaired = isCurrent ? first : await validator.repair(tool, call.arguments)
    try {
      validator.judge(tool, repaired)
    } catch (error) {
      throw tool.kind === 'workflow' && error instanceof CallError
        ? new CallError('INVALID_WORKFLOW_INPUT', error.message, error.data)
        : error
    }
    return next(isCurrent ? call : { ...call, arguments: repaired.arguments })
  }
