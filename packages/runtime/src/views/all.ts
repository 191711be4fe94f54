import { CallError, type Endpoint, type Meta } from '@x-cli/ir'
import type { ToolResult } from '../core/catalogue.js'
import type { Arguments, CallContext, Outcome } from '../core/types.js'
import { selectedPages } from '../execute/pages/items.js'
import { resultOfError } from '../execute/reply-error.js'
import { scriptLimits } from '../execute/script/limits.js'
import { reportIgnored } from '../pipeline/mock-ignored.js'
import type { Pipeline } from '../pipeline/stage.js'

/** Every item of every page, never cut. It has the limits of a script that does the same. */
export async function allItems(
  pipeline: Pipeline,
  name: string,
  given: unknown,
  context: CallContext,
): Promise<ToolResult> {
  const { ir, options } = pipeline
  const limits = scriptLimits(options)
  const meta: Meta = {}
  const mockIgnored = new Set<string>()
  let calls = 0
  try {
    const tool = pipeline.find(name, context)
    const call = pipeline.parse(tool, { arguments: given }, context)
    if (call.mode === 'plan') throw new CallError('INVALID_ARGUMENTS', 'A listing has no plan. Nothing was sent.')
    if (call.mode === 'preview') throw new CallError('PAGING_FAILED', 'A dry run has no pages to follow.')
    const fetchPage = (pageArgs: Arguments, { id }: Endpoint): Promise<Outcome> => {
      if (calls === limits.calls)
        throw new CallError(
          'PAGING_FAILED',
          `There are more than ${calls} pages. Filter, ask for larger pages, or raise --script-calls.`,
        )
      calls++
      // A first page was confirmed, if it had to be, and the user is not asked again for each.
      const consent = calls > 1 ? { agreed: new Set([tool.id]) } : { confirm: call.consent }
      return pipeline.invoke(
        pipeline.parse(pipeline.find(id, context), { arguments: pageArgs }, { ...context, ...consent, mockIgnored }),
      )
    }
    const pages: unknown[][] = []
    const pager = { ir, fetchPage, isEager: true, maxLength: limits.memoryBytes, maxWaitMs: limits.timeoutMs }
    for await (const page of selectedPages(call, pager, (note) => (meta.note = note))) pages.push(page)
    return {
      status: 200,
      envelope: {
        data: pages.flat(),
        error: null,
        meta: { ...meta, ...reportIgnored(mockIgnored), calls },
        relates: [],
      },
    }
  } catch (error) {
    const { status, envelope } = resultOfError(error)
    return { status, envelope: { ...envelope, meta: { ...envelope.meta, calls } } }
  }
}
