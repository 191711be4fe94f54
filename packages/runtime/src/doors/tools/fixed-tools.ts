// What the fixed tools do. Their definitions lie in the IR's package, since a build writes them too.
import { CallError, type FixedToolDefinition, isReadOnly, OPERATION_TOOLS } from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import type { Catalogue, SearchAnswer } from '../../core/catalogue.js'
import { wrapData } from '../../core/envelopes.js'
import type { CallContext } from '../../core/types.js'
import { leanDescription, leanSearch } from '../../views/lean/search.js'
import { anything, optionalCount, optionalText, readCallParams, readParams, text, texts } from '../rpc/params.js'
import { isHidden } from './hidden.js'
import type { Presentable } from './present.js'

export interface FixedTool extends FixedToolDefinition {
  run(catalogue: Catalogue, args: unknown, context: CallContext): Promise<Presentable>
}

export const found = (data: unknown, lean: Presentable['lean']): Presentable => ({ envelope: wrapData(data), lean })

const OPERATION_PARAMS = { id: text, arguments: anything }

/** JSON-RPC's methods `search` and `describe` are these two as well. */
export function search(catalogue: Catalogue, given: unknown, context: CallContext): Promise<SearchAnswer> {
  const { query, limit } = readParams(given, { query: texts, limit: optionalCount })
  return catalogue.search(query, limit, context)
}

export function describe(
  catalogue: Catalogue,
  given: unknown,
  context: CallContext,
): ReturnType<Catalogue['describe']> {
  const { id, type } = readParams(given, { id: text, type: optionalText })
  return catalogue.describe(id, type || undefined, context)
}

export const FIXED_TOOLS: Record<keyof typeof OPERATION_TOOLS, FixedTool> = {
  search: {
    ...OPERATION_TOOLS.search,
    async run(catalogue, args, context) {
      const hits = await search(catalogue, args, context)
      return found(hits, (reader) => leanSearch(hits, reader))
    },
  },
  describe: {
    ...OPERATION_TOOLS.describe,
    async run(catalogue, args, context) {
      const description = await describe(catalogue, args, context)
      return found(description, (reader) => leanDescription(description, isRecord(args) && Boolean(args.type), reader))
    },
  },
  read: {
    ...OPERATION_TOOLS.read,
    async run(catalogue, given, caller) {
      const [{ id, arguments: args }, context] = readCallParams(given, OPERATION_PARAMS, caller)
      if (isHidden(catalogue, id, context) || isReadOnly(catalogue.find(id, context)))
        return catalogue.call(id, args ?? {}, context)
      throw new CallError('NOT_ALLOWED', `${JSON.stringify(id)} may change data. Run it with the "call" tool.`)
    },
  },
  call: {
    ...OPERATION_TOOLS.call,
    async run(catalogue, given, caller) {
      const [{ id, arguments: args }, context] = readCallParams(given, OPERATION_PARAMS, caller)
      return catalogue.call(id, args ?? {}, context)
    },
  },
}
