import type { Callable, Ir, ToolOfKind } from '@x-cli/ir'
import { cached } from '@x-cli/util'
import type { PipelineOptions } from '../core/options.js'
import { parseCall } from '../core/parse-call.js'
import type { Backends } from '../execute/backends.js'
import { createMemoryStore } from '../store/memory.js'
import { createValidator } from '../validate/validator.js'
import { auditRecordStage, auditStage } from './audit.js'
import { apiCredentialStage, callerAuthStage } from './caller-auth.js'
import { changeStage, runStage } from './changes.js'
import { commandLineStage } from './command-line.js'
import { execute } from './executors.js'
import { findNamed } from './find.js'
import { hourlyLimitStage } from './hourly-limit.js'
import { middlewareStage } from './middleware.js'
import { mockIgnoredStage } from './mock-ignored.js'
import { observeStage } from './observe.js'
import { gateStage, planStage } from './plans/stage.js'
import { createPolicy, policyStage, scriptPolicyStage } from './policy.js'
import { repairStage } from './repair.js'
import { createRoleFilter } from './roles.js'
import { routeGuardStage } from './route-guard.js'
import { fixedArgumentsStage, removedFieldsStage, removedParametersStage } from './rules/arguments.js'
import { availableStage, stillAvailableStage } from './rules/available.js'
import { boundaryStage, detourStage } from './rules/boundary.js'
import { carryStage, markerStage } from './rules/carry.js'
import { confirmStage } from './rules/confirm.js'
import { guardedNamesStage } from './rules/guarded-names.js'
import { maskStage } from './rules/mask.js'
import { probeStage } from './rules/mask-probes.js'
import { restrictStage } from './rules/restrict.js'
import { tenantReadStage, tenantRecordStage } from './rules/tenant.js'
import type { Handler, Pipeline, Stage } from './stage.js'
import { traceStage } from './trace.js'
import { validateStage } from './validate.js'

type Kind = Callable['kind']

/** A stage, with the kinds of tool that pass it. */
type Row = [stage: Stage, takes: (kind: Kind) => boolean]

const everyCall = (stage: Stage): Row => [stage, () => true]
/** A script that a caller sends is bound through its calls, and is itself no tool of the skill. */
const everyTool = (stage: Stage<ToolOfKind<Exclude<Kind, 'script'>>>): Row => [
  stage as Stage,
  (kind) => kind !== 'script',
]
const only = <One extends Kind>(one: One, stage: Stage<ToolOfKind<One>>): Row => [
  stage as unknown as Stage,
  (kind) => kind === one,
]

/** In the order that a call meets them. Its outcome passes them again, from the last to the first. */
const STAGES: Row[] = [
  everyTool(gateStage),
  everyCall(traceStage),
  everyCall(auditStage),
  everyCall(observeStage),
  only('script', mockIgnoredStage),
  only('workflow', mockIgnoredStage),
  everyTool(policyStage),
  only('script', scriptPolicyStage),
  everyTool(removedParametersStage),
  everyCall(repairStage),
  everyTool(removedFieldsStage),
  everyTool(guardedNamesStage),
  everyTool(boundaryStage),
  everyTool(markerStage),
  everyTool(probeStage),
  only('endpoint', detourStage),
  everyCall(validateStage),
  everyTool(restrictStage),
  everyTool(fixedArgumentsStage),
  only('endpoint', routeGuardStage),
  only('cli', commandLineStage),
  only('endpoint', tenantRecordStage),
  everyTool(availableStage),
  everyCall(runStage),
  everyTool(confirmStage),
  everyCall(planStage),
  everyTool(stillAvailableStage),
  everyTool(changeStage),
  only('endpoint', auditRecordStage),
  only('endpoint', carryStage),
  everyTool(maskStage),
  only('endpoint', tenantReadStage),
  everyTool(hourlyLimitStage),
  everyTool(middlewareStage),
  only('endpoint', apiCredentialStage),
  only('endpoint', callerAuthStage),
]

/** Every call passes `invoke` once, whichever door or step it comes from. */
export function createPipeline(ir: Ir, options: PipelineOptions, backends: Backends): Pipeline {
  const existingFor = createRoleFilter(ir, options)
  const allowedFor = createPolicy(ir, options, existingFor)
  const handlerFor = cached(
    (kind: Kind): Handler =>
      STAGES.filter(([, takes]) => takes(kind)).reduceRight<Handler>(
        (next, [stage]) => stage(pipeline, next),
        (call) => execute(call.tool, call, pipeline),
      ),
  )
  const pipeline: Pipeline = {
    ir,
    options,
    backends,
    store: options.store ?? createMemoryStore(),
    allowedFor,
    existingFor,
    validator: createValidator(ir, options, (endpoint, param) => backends.of(endpoint).fills(endpoint, param)),
    find: (name, context, kind) => findNamed(pipeline, name, context, kind),
    parse: (tool, input, context) => parseCall(tool, input, options.dryRun ? { ...context, mode: 'preview' } : context),
    // V8 is slow to add a field to a spread copy, so those that every call gains are there from the start.
    invoke: (call) =>
      handlerFor(call.tool.kind)({ undeclared: undefined, repaired: undefined, ...call, arguments: {} }),
  }
  return pipeline
}
