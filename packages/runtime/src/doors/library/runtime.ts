import { CallError, PLAN_ARG } from '@x-cli/ir'
import { anything, assertOptions, fields, flag } from '@x-cli/util'
import type { ServedSkill, ToolResult } from '../../core/catalogue.js'
import { failureResult } from '../../core/failure.js'
import type { Platform } from '../../core/platform.js'
import { irFrom } from '../../core/read-ir.js'
import type { CallContext } from '../../core/types.js'
import { serveIr } from '../../views/served-skill.js'
import { catalogueOptionsOf, runtimeOptionsSchema } from './options.js'
import type { CallOptions, Runtime, RuntimeOptions } from './types.js'

/** Registered, since each entry of the package may be a bundle of its own. */
const SERVED_SKILL = Symbol.for('x-cli.servedSkill')

/** Throws for a bad option or a damaged skill. It starts nothing, and shares nothing with another runtime. */
export function createRuntimeOn<Context>(platform: Platform, options: RuntimeOptions<Context>): Runtime<Context> {
  assertOptions(runtimeOptionsSchema(), options, 'x-cli-serve')
  const ir = irFrom(options.skill, 'The option "skill"')
  const skill = serveIr(ir, catalogueOptionsOf(options as RuntimeOptions, platform))
  const runtime: Runtime<Context> = {
    call: async (name, args, given = {}) =>
      (refuseOptions(given) ?? (await skill.catalogue.call(name, args, contextOf(given)))).envelope,
    async run(code, given = {}) {
      if (typeof code !== 'string') throw new TypeError('[x-cli-serve] Give the script as text.')
      assertOptions(fields({ signal: anything, context: anything, readOnly: flag, plan: flag }), given, 'x-cli-serve')
      const context = { ...contextOf(given), ...(given.plan && { mode: 'plan' as const }) }
      return (await skill.catalogue.run(code, given.readOnly === true, context)).envelope
    },
    async apply(id, given = {}) {
      if (typeof id !== 'string') throw new TypeError("[x-cli-serve] Give the plan's id, meta.plan.id.")
      assertOptions(fields({ signal: anything, context: anything }), given, 'x-cli-serve')
      return (await skill.catalogue.apply(id, contextOf(given))).envelope
    },
    close: skill.close,
  }
  return Object.assign(runtime, { [SERVED_SKILL]: skill })
}

/** A write must not be sent where its caller asked for `plan` or `readOnly`. `call` never throws, so this is a result. */
function refuseOptions(given: CallOptions): ToolResult | undefined {
  const [name] = Object.entries(given).find(([key, value]) => value && key !== 'signal' && key !== 'context') ?? []
  if (name === undefined) return undefined
  const message = `call takes the options signal and context, and no "${name}". For a plan, add the argument ${PLAN_ARG}: true.`
  return failureResult(new CallError('INVALID_ARGUMENTS', message))
}

const contextOf = ({ signal, context }: CallOptions): CallContext => ({
  door: 'library',
  signal,
  context,
  whole: true,
})

/** What the other doors serve of a runtime. */
export function servedSkillOf(runtime: object): ServedSkill {
  const skill = (runtime as { [SERVED_SKILL]?: ServedSkill } | undefined)?.[SERVED_SKILL]
  if (!skill) throw new TypeError('[x-cli-serve] Give the runtime that createRuntime returns.')
  return skill
}
