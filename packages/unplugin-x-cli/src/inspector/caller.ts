// The inspector's own calls. They take the agent's route through the catalogue.
import type { SkillState } from '@x-cli/compiler'
import { type Ir, isReadOnly, kindTraits, type Plan, takePlan } from '@x-cli/ir'
import { type CallContext, type Catalogue, REDACTED } from '@x-cli/runtime'
import type { NodeOptions } from '@x-cli/serve/serving'
import { InputError, isRecord } from '@x-cli/util'
import { parseJson } from '@x-cli/wire'
import { type FollowUp, FollowUps } from './changes.js'
import { listHeldRoles } from './discovery.js'
import type { History } from './history/history.js'
import { observe, type Task } from './history/observe.js'
import { type Origin, recordsOf, withTokens } from './history/record.js'
import { addressesOf } from './overview.js'
import { type Ask, PausedRuns } from './paused-runs.js'
import { tabulatePlan } from './plan-table.js'
import type { ApiConnection, CallAnswer, CallRequest } from './protocol.js'
import { ServedSkills } from './served-skills.js'
import { WORDS } from './words/index.js'

export interface Caller {
  call(skill: SkillState, options: NodeOptions, request: CallRequest, signal: AbortSignal): Promise<CallAnswer>
  close(): Promise<void>
}

export function createCaller(history: History, root: string): Caller {
  const served = new ServedSkills()
  const paused = new PausedRuns()
  const followUps = new FollowUps()

  async function run(origin: Origin, followUp: FollowUp, signal: AbortSignal, ask: Ask): Promise<CallAnswer> {
    const { action, mock, apis, confirm, planId, role, isPlan } = followUp.request
    const { ir } = origin.skill
    const context: CallContext = {
      signal,
      door: 'inspector',
      confirm,
      roles: listHeldRoles(ir, role),
      ...(isPlan && { mode: 'plan' }),
      ...(!mock && pickCredentials(ir, apis)),
      askMidway:
        (tools, { tool, args, written }) =>
        async ({ message }) => {
          // A yes to a workflow covers whatever it calls, which its text says and a table would not.
          const plan = kindTraits(tool).calls
            ? undefined
            : await planCall(origin.catalogue, { tool: tool.id, args }, context)
          const shown = plan ? { plan: tabulatePlan(plan), written } : { plan: message }
          return { action: 'accept', content: { confirm: await ask({ confirm: tools, ...shown }) } }
        },
    }
    const task = 'code' in action ? action : { tool: action.tool, args: parseJson(action.arguments) }
    const observed = await observe(origin.catalogue, task, context, planId)
    const { error, data, meta } = observed.result.envelope
    // A refusal that comes with a plan has made only reads.
    const isQuestion =
      error?.code === 'CONFIRMATION_REQUIRED' &&
      !confirm &&
      (meta.plan || ('tool' in task && observed.inner.length === 0))
    if (isQuestion && isRecord(data) && Array.isArray(data.confirm)) {
      const plan = meta.plan ?? (await planCall(origin.catalogue, task, context))
      return { confirm: data.confirm, plan: plan && tabulatePlan(plan), planId: plan?.id }
    }
    const records = recordsOf(observed, { ...origin, context, followUp })
    const { id, changes } = records.kept
    changes.next = followUps.offer(id, followUp, observed.result.envelope, changes.table)
    history.add(ir.name, records.kept)
    return { call: await withTokens(records.whole()) }
  }

  return {
    async call(skill, configured, given, signal) {
      const words = WORDS[skill.ir.lang]
      const followUp = followUps.resolve(given, words)
      const { action, mock, apis, confirm, questionId } = followUp.request
      if (questionId) {
        const resumed = paused.answer(questionId, confirm !== undefined, signal)
        if (!resumed) throw new InputError(words.questionExpired)
        return resumed
      }
      if (('code' in action ? action.code : action.arguments).includes(REDACTED)) {
        throw new InputError(words.secretNotKept(REDACTED))
      }
      const options = mock ? { mock, downloads: false as const } : withAddresses(skill.ir, configured, apis)
      const origin = { skill, options, root, caller: 'inspector' as const }
      return paused.start(
        (stop, ask) => served.use(skill.ir, options, (catalogue) => run({ ...origin, catalogue }, followUp, stop, ask)),
        signal,
      )
    },
    close: () => served.close(),
  }
}

/** The refusal of a single write or a workflow has no plan. Undefined where no whole one can be made. */
async function planCall(catalogue: Catalogue, task: Task, context: CallContext): Promise<Plan | undefined> {
  if (!('tool' in task) || isReadOnly(catalogue.find(task.tool, context))) return undefined
  const [plan] = takePlan((await catalogue.call(task.tool, task.args, { ...context, mode: 'plan' })).envelope.meta)
  return plan?.complete && plan.changes.length > 0 ? plan : undefined
}

function withAddresses(ir: Ir, configured: NodeOptions, shown: ApiConnection[]): NodeOptions {
  const typed = addressesOf(ir, configured).flatMap(({ name, baseUrl }) => {
    const api = shown.find((one) => one.name === name)
    // The page learns of a build a moment late.
    if (!api || (!api.isTyped && api.baseUrl !== baseUrl)) {
      throw new InputError(WORDS[ir.lang].baseUrlChanged(baseUrl))
    }
    if (api.isTyped && !api.baseUrl.trim()) throw new InputError(WORDS[ir.lang].baseUrlEmpty)
    return api.isTyped ? [[name, api.baseUrl.trim()] as const] : []
  })
  if (ir.apis) return { ...configured, baseUrls: { ...configured.baseUrls, ...Object.fromEntries(typed) } }
  return { ...configured, baseUrl: typed[0]?.[1] ?? configured.baseUrl }
}

export function pickCredentials(ir: Ir, apis: ApiConnection[]): CallContext {
  const given = apis.filter(({ credential }) => credential.trim())
  if (!ir.apis) return { credential: given[0]?.credential }
  return { credentials: Object.fromEntries(given.map(({ name, credential }) => [name, credential])) }
}
