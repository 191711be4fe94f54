import type { Ir } from '@x-cli/ir'
import type { PipelineOptions } from '../core/options.js'
import type { Backends } from '../execute/backends.js'
import { createValidator } from '../validate/validator.js'
import { auditStage } from './audit.js'
import { apiCredentialStage, callerAuthStage } from './caller-auth.js'
import { execute } from './execute.js'
import { findNamed } from './find.js'
import { middlewareStage } from './middleware.js'
import { observeStage } from './observe.js'
import { createPolicy, policyStage } from './policy.js'
import { repairStage } from './repair.js'
import { routeGuardStage } from './route-guard.js'
import { fixedArgumentsStage, removedFieldsStage, removedParametersStage } from './rules/arguments.js'
import { boundaryStage } from './rules/boundary.js'
import { confirmArgumentStage, confirmStage } from './rules/confirm.js'
import { maskStage } from './rules/mask.js'
import type { Pipeline, Stage } from './stage.js'
import { traceStage } from './trace.js'
import { validateStage } from './validate.js'

/** In the order that a call meets them. Its outcome passes them again, from the last to the first. */
const STAGES: Stage[] = [
  traceStage,
  auditStage,
  observeStage,
  policyStage,
  confirmArgumentStage,
  removedParametersStage,
  repairStage,
  removedFieldsStage,
  boundaryStage,
  validateStage,
  fixedArgumentsStage,
  routeGuardStage,
  confirmStage,
  maskStage,
  middlewareStage,
  apiCredentialStage,
  callerAuthStage,
]

/** Every call passes `invoke` once, whichever door or step it comes from. */
export function createPipeline(ir: Ir, options: PipelineOptions, backends: Backends): Pipeline {
  const allowedFor = createPolicy(ir, options)
  const pipeline: Pipeline = {
    ir,
    options,
    backends,
    allowedFor,
    validator: createValidator(ir, options, (endpoint, param) => backends.of(endpoint).fills(endpoint, param)),
    find: (name, context, kind) => findNamed(ir, name, allowedFor(context), kind),
    invoke: (tool, input, context) => first({ tool, input, context, arguments: {} }),
  }
  const first = STAGES.reduceRight((next, stage) => stage(pipeline, next), execute(pipeline))
  return pipeline
}
