import { type Endpoint, kindTraits } from '@x-cli/ir'
import { readLinkQuery } from '../discovery/paging/link.js'
import { byOwnNames } from '../validate/kinds.js'
import type { Stage } from './stage.js'

/** Turns what the caller gave into the arguments as they will be sent. What is wrong with them is judged later. */
export const repairStage: Stage =
  ({ validator }, next) =>
  async (call) => {
    const { tool, input, view, checks, context } = call
    const isFunctionCall = !context.within && (context.door === 'rpc' || context.door === 'library')
    const query = view.link === undefined ? undefined : readLinkQuery(kindTraits(tool).request, view.link)
    const repaired = await ('parts' in input
      ? validator.repairParts(tool as Endpoint, input.parts, checks)
      : validator.repair(tool, byOwnNames(tool, input.arguments), checks, isFunctionCall))
    return next({
      ...call,
      arguments: repaired.arguments,
      undeclared: query ? { query } : repaired.undeclared,
      repaired,
    })
  }
