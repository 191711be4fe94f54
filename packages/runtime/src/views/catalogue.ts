import { CallError, type Ir, type Tool, toolsOf } from '@x-cli/ir'
import { listJournals, requireJournal } from '../changes/journal.js'
import type { Catalogue, ToolResult } from '../core/catalogue.js'
import { failureResult } from '../core/failure.js'
import type { CatalogueOptions } from '../core/options.js'
import type { CallContext } from '../core/types.js'
import { describe } from '../discovery/describe.js'
import { search } from '../discovery/search.js'
import type { Backends } from '../execute/backends.js'
import { scriptLimits } from '../execute/script/limits.js'
import { createPipeline } from '../pipeline/invoke.js'
import { draftNeedsConsent } from '../pipeline/plans/consent.js'
import { loadPlan } from '../pipeline/plans/storage.js'
import { refuseHidden } from '../pipeline/policy.js'
import { DEFAULT_MAX_CHARS } from '../reply/cap.js'
import { identifyCaller, identifyPayer } from '../store/caller.js'
import { allItems } from './all.js'
import { type Applying, parseApply } from './apply.js'
import { createFullView } from './full.js'
import { scriptResult } from './script.js'

export function createCatalogue(ir: Ir, options: CatalogueOptions, backends: Backends): Catalogue {
  const pipeline = createPipeline(ir, options, backends)
  const { allowedFor, invoke, parse } = pipeline
  const full = createFullView(pipeline, options)

  const marked = (result: ToolResult): ToolResult =>
    options.mock
      ? { ...result, envelope: { ...result.envelope, meta: { ...result.envelope.meta, mock: true } } }
      : result

  function find(name: string, context?: CallContext): Tool {
    const tool = pipeline.find(name, context)
    refuseHidden(ir, tool, allowedFor(context))
    return tool
  }

  const maxChars = options.maxReplyChars ?? DEFAULT_MAX_CHARS

  async function apply(id: string, caller: CallContext, check?: Applying['check']): Promise<ToolResult> {
    if (options.dryRun) throw new CallError('NOT_ALLOWED', 'A dry run sends nothing, so it applies no plan.')
    const applying = await loadPlan(pipeline, id, caller)
    check?.(applying.draft)
    const { tool, input, checks } = applying.draft
    const args = 'arguments' in input ? input.arguments : {}
    const context = { ...caller, applying, checks }
    if (tool !== undefined) return full.call(tool, args, context)
    return scriptResult(pipeline, { code: Object(args).code, readOnly: applying.draft.isReadOnly, maxChars }, context)
  }

  async function call(name: string, args: unknown, context: CallContext): Promise<ToolResult> {
    const applying = parseApply(pipeline, name, args, context)
    return applying ? apply(applying.id, applying.context, applying.check) : full.call(name, args, context)
  }

  return {
    ir,
    apply: (id, context = {}) => apply(id, context).catch(failureResult).then(marked),
    scriptTimeoutMs: scriptLimits(options).timeoutMs,
    planNeedsConsent: async (id, context) => draftNeedsConsent(ir, (await loadPlan(pipeline, id, context)).draft),
    asksClient: options.confirm !== 'argument' && typeof options.confirm !== 'function',
    store: pipeline.store,
    identify: (context) => identifyPayer(pipeline, context),
    find,
    tools: (context) => toolsOf(ir).filter(allowedFor(context)),
    call: (name, args, context = {}) => call(name, args, context).catch(failureResult).then(marked),
    all: (name, args, context = {}) => allItems(pipeline, name, args, context).then(marked),
    run: (code, readOnly, context = {}) => scriptResult(pipeline, { code, readOnly, maxChars }, context).then(marked),
    request: async (name, parts, { select } = {}, context = {}) =>
      full.request(pipeline.find(name, context, 'endpoint'), parts, select, context),
    async runWorkflow(name, inputs, context = {}) {
      const workflow = pipeline.find(name, context, 'workflow')
      const { steps = [], body, truncated, changes } = await invoke(parse(workflow, { arguments: inputs }, context))
      return {
        status: changes?.plan ? 'planned' : 'ok',
        steps,
        outputs: body,
        ...(truncated && { truncated }),
        ...changes,
      }
    },
    async runs(id, context = {}) {
      const caller = await identifyCaller(pipeline, context)
      return id === undefined
        ? listJournals(pipeline.store, caller)
        : [await requireJournal(pipeline.store, caller, id)]
    },
    search: (query, limit, context) => search(ir, query, limit, allowedFor(context), context?.lean),
    describe: async (name, type, context) =>
      describe(ir, find(name, context), type, allowedFor(context), context?.lean),
  }
}
