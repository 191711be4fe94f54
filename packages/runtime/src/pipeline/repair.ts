import { byArgumentName, CallError, type Endpoint, fromShortArguments, type Tool, withDefaults } from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import { parseJson } from '@x-cli/wire'
import { takeLink } from '../discovery/paging/link.js'
import type { Stage } from './stage.js'

/** Turns what the caller gave into the arguments as they will be sent. What is wrong with them is judged later. */
export const repairStage: Stage =
  ({ validator }, next) =>
  async (call) => {
    const { tool, input } = call
    const { args, query } = takeLink(tool, 'parts' in input ? undefined : parseArguments(input.arguments))
    const repaired = await ('parts' in input
      ? validator.repairParts(tool as Endpoint, input.parts)
      : validator.repair(tool, byOwnNames(tool, args)))
    return next({
      ...call,
      arguments: repaired.arguments,
      undeclared: query ? { query } : repaired.undeclared,
      repaired,
    })
  }

/** Function-calling APIs hand over a model's arguments as JSON text. */
export function parseArguments(given: unknown): unknown {
  if (typeof given !== 'string') return given ?? {}
  try {
    return parseJson(given.trim() || '{}')
  } catch {
    throw new CallError('INVALID_ARGUMENTS', 'The arguments are not valid JSON. Nothing was sent.')
  }
}

/** An argument may be given by its short name, and an input by its declared one. */
function byOwnNames(tool: Tool, given: unknown): unknown {
  if (!isRecord(given)) return given
  const named = fromShortArguments(tool, given)
  if (tool.kind === 'endpoint') return named
  const args = byArgumentName(tool, named)
  return tool.kind === 'workflow' ? withDefaults(tool.input, args) : args
}
