// The two places where a call meets plans.

import { kindTraits, type Tool } from '@x-cli/ir'
import { createRun } from '../../changes/run.js'
import { hasRule } from '../../core/used-rules.js'
import type { Stage } from '../stage.js'
import { applyStored } from './apply.js'
import { hasLimits } from './limits.js'
import { makePlan, runRehearsed } from './outer-call.js'
import type { StoredPlan } from './storage.js'

/** The first stage, so that a read which a rehearsal repeats is neither sent nor reported again. */
export const gateStage: Stage<Tool> = (_, next) => (call) => {
  const { gate, isAside } = call.context
  return gate && !isAside ? gate.enter(call, next) : next(call)
}

/** After rules and validation. It sets up the gate for an outermost call, and hands that gate the calls within. */
export const planStage: Stage = (pipeline, next) => (given) => {
  const { ir } = pipeline
  const { tool, mode } = given
  if (given.context.isAside || mode === 'preview') return next(given)
  if (given.context.gate) return given.context.gate.pass(given, next)
  const { applying, ...context } = given.context
  const { takesThread, calls } = kindTraits(tool)
  const mayBeHeld = tool.effect !== 'read' || hasRule(ir, 'confirm')
  const isRehearsed = mayBeHeld && (takesThread || (calls && hasLimits(ir)))
  if (mode === 'send' && !applying && !isRehearsed) return next(given)
  const call = { ...given, context: { ...context, run: context.run ?? createRun(pipeline, tool) } }
  context.note?.({ run: call.context.run.id })
  if (applying) return applyStored(pipeline, call, next, applying as StoredPlan)
  return mode === 'plan' ? makePlan(pipeline, call, next) : runRehearsed(pipeline, call, next)
}
