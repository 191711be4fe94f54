// The inspector's own calls. They take the agent's route through the catalogue.
import type { SkillState } from '@x-cli/compiler'
import { type Ir, listRoles } from '@x-cli/ir'
import { type CallContext, REDACTED, renderPlanTable, serveIr, type UpdatableSkill } from '@x-cli/runtime'
import { type NodeOptions, resolveOptions } from '@x-cli/serve/serving'
import { InputError, isRecord } from '@x-cli/util'
import { parseJson } from '@x-cli/wire'
import type { History } from './history/history.js'
import { observe } from './history/observe.js'
import { recordsOf, withTokens } from './history/record.js'
import { addressesOf } from './overview.js'
import type { ApiConnection, CallAnswer, CallRequest } from './protocol.js'
import { WORDS } from './words/index.js'

export interface Caller {
  call(skill: SkillState, options: NodeOptions, request: CallRequest, signal: AbortSignal): Promise<CallAnswer>
  close(): Promise<void>
}

export function createCaller(history: History, root: string): Caller {
  /** For each skill, the real one and the mock. They are kept, so that a login and the mock's records last. */
  const kept = new Map<string, { key: string; served: UpdatableSkill; ir: Ir }>()

  async function servedFor(ir: Ir, options: NodeOptions): Promise<UpdatableSkill> {
    const [slot, key] = [`${ir.name} ${options.mock}`, JSON.stringify(options)]
    const known = kept.get(slot)
    const served = known?.key === key ? known.served : serveIr(ir, await resolveOptions(options))
    if (served !== known?.served) {
      await served.check()
      void known?.served.close()
    } else if (known.ir !== ir) served.update(ir)
    kept.set(slot, { key, served, ir })
    return served
  }

  return {
    async call(skill, configured, { action, mock, apis, confirm, planId }, signal) {
      if (('code' in action ? action.code : action.arguments).includes(REDACTED)) {
        throw new InputError(WORDS[skill.ir.lang].secretNotKept(REDACTED))
      }
      const options = mock ? { mock, downloads: false as const } : withAddresses(skill.ir, configured, apis)
      const { catalogue } = await servedFor(skill.ir, options)
      const context: CallContext = {
        door: 'inspector',
        signal,
        confirm,
        roles: listRoles(skill.ir),
        ...(!mock && credentialsOf(skill.ir, apis)),
      }
      const task = 'code' in action ? action : { tool: action.tool, args: parseJson(action.arguments) }
      const observed = await observe(catalogue, task, context, planId)
      const { error, data, meta } = observed.result.envelope
      // A refusal that comes with a plan has made only reads.
      const isQuestion =
        error?.code === 'CONFIRMATION_REQUIRED' &&
        !confirm &&
        (meta.plan || ('tool' in task && observed.inner.length === 0))
      if (isQuestion && isRecord(data) && Array.isArray(data.confirm))
        return {
          confirm: data.confirm,
          plan: meta.plan && renderPlanTable(meta.plan, skill.ir.lang),
          planId: meta.plan?.id,
        }
      const records = recordsOf(observed, { skill, catalogue, options, root, caller: 'inspector' })
      history.add(skill.ir.name, records.kept)
      return { call: await withTokens(records.whole()) }
    },
    async close() {
      for (const { served } of kept.values()) await served.close()
    },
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
