// `search` and `describe`, as JSON-RPC's methods and the fixed tools both take them.
import type { CallContext, Catalogue, SearchAnswer } from '../../core/types.js'
import { namedParams, optionalCount, optionalText, requiredText, requiredTexts } from '../rpc/params.js'

export async function search(
  catalogue: Catalogue,
  given: unknown,
  context: CallContext,
  usualLimit?: number,
): Promise<SearchAnswer> {
  const params = namedParams(given, ['query', 'limit'])
  const limit = optionalCount(params, 'limit') ?? usualLimit
  return catalogue.search(requiredTexts(params, 'query'), limit, context)
}

export function describe(
  catalogue: Catalogue,
  given: unknown,
  context: CallContext,
): ReturnType<Catalogue['describe']> {
  const params = namedParams(given, ['id', 'type'])
  return catalogue.describe(requiredText(params, 'id'), optionalText(params, 'type') || undefined, context)
}
