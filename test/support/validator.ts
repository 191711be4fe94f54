import { parseCall } from '@x-cli/runtime/core/parse-call'
import { partsToSend } from '@x-cli/runtime/validate/parts'
import { createValidator } from '@x-cli/runtime/validate/validator'
import { timeLimit } from '@x-cli/serve/platform/time-limit'

/** Repairs and judges in one step, as the pipeline does where no stage lies between. */
export function validatorFor(ir, validate = 'strict', platform = { timeLimit }) {
  const validator = createValidator(ir, { validate, platform })
  const judged = (tool, repaired) => {
    validator.judge(tool, repaired)
    return repaired
  }
  return {
    arguments: async (tool, args, isFunctionCall = false) =>
      judged(
        tool,
        await validator.repair(tool, parseCall(tool, { arguments: args }, {}).input.arguments, 'all', isFunctionCall),
      ).arguments,
    async parts(tool, parts) {
      const repaired = judged(tool, await validator.repairParts(tool, parts))
      return partsToSend(tool, repaired.arguments, repaired.undeclared)
    },
  }
}
