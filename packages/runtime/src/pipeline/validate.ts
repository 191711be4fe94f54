import type { Stage } from './stage.js'

/** Refuses arguments that break their schema, before anything is sent. */
export const validateStage: Stage =
  ({ validator }, next) =>
  async (call) => {
    const { tool, repaired: first } = call
    const isCurrent = first && (first.hasUnknown || first.arguments === call.arguments)
    const repaired = isCurrent ? first : await validator.repair(tool, call.arguments, call.checks)
    validator.judge(tool, repaired)
    return next(isCurrent ? call : { ...call, arguments: repaired.arguments })
  }
