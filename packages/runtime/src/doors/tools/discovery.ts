// `search` and `describe`, as JSON-RPC's methods and the fixed tools both take them.
import type { CallContext, Catalogue } from '../../core/types.js'
import { namedParams, optionalCount, optionalText, requiredText } from '../rpc/params.js'

export async function search(
  catalogue: Catalogue,
  given: unknown,
  context: CallContext,
  usualLimit?: number,
): Promise<{ results: Awaited<ReturnType<Catalogue['search']>> }> {
  const params = namedParams(given, ['query', 'limit'])
  const limit = optionalCount(params, 'limit') ?? usualLimit
  return { results: await catalogue.search(requiredText(params, 'query'), limit, context) }
}

export function describe(
  catalogue: Catalogue,
  given: unknown,
  context: CallContext,
): ReturnType<Catalogue['describe']> {
  const params = namedParams(given, ['id', 'type'])
  return catalogue.describe(requiredText(params, 'id'), optionalText(params, 'type') || undefined, context)
}
