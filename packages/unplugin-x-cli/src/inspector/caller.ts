// The inspector's own calls. They take the agent's route through the catalogue.
import type { SkillState } from '@x-cli/compiler'
import { type Ir, listRoles } from '@x-cli/ir'
import { type CallContext, REDACTED, renderPlanTable } from '@x-cli/runtime'
import type { NodeOptions } from '@x-cli/serve/serving'
import { InputError, isRecord } from '@x-cli/util'
import { parseJson } from '@x-cli/wire'
import type { History } from './history/history.js'
import { observe } from './history/observe.js'
import { type Origin, recordsOf, withTokens } from './history/record.js'
import { addressesOf } from './overview.js'
import { PausedRuns } from './paused-runs.js'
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

  async function run(origin: Origin, request: CallRequest, given: CallContext): Promise<CallAnswer> {
    const { action, mock, apis, confirm, planId } = request
    const { ir } = origin.skill
    const context: CallContext = {
      ...given,
      door: 'inspector',
      confirm,
      roles: listRoles(ir),
      ...(!mock && credentialsOf(ir, apis)),
    }
    const task = 'code' in action ? action : { tool: action.tool, args: parseJson(action.arguments) }
    const observed = await observe(origin.catalogue, task, context, planId)
    const { error, data, meta } = observed.result.envelope
    // A refusal that comes with a plan has made only reads.
    const isQuestion =
      error?.code === 'CONFIRMATION_REQUIRED' &&
      !confirm &&
      (meta.plan || ('tool' in task && observed.inner.length === 0))
    if (isQuestion && isRecord(data) && Array.isArray(data.confirm))
      return { confirm: data.confirm, plan: meta.plan && renderPlanTable(meta.plan, ir.lang), planId: meta.plan?.id }
    const records = recordsOf(observed, { ...origin, context })
    history.add(ir.name, records.kept)
    return { call: await withTokens(records.whole()) }
  }

  return {
    async call(skill, configured, request, signal) {
      const { action, mock, apis, confirm, questionId } = request
      const words = WORDS[skill.ir.lang]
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
        (context) => served.use(skill.ir, options, (catalogue) => run({ ...origin, catalogue }, request, context)),
        signal,
      )
    },
    close: () => served.close(),
  }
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

function credentialsOf(ir: Ir, apis: ApiConnection[]): CallContext {
  const given = apis.filter(({ credential }) => credential.trim())
  if (!ir.apis) return { credential: given[0]?.credential }
  return { credentials: Object.fromEntries(given.map(({ name, credential }) => [name, credential])) }
}
