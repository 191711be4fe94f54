import { createSelector, kindTraits, shortHash, type Tool } from '@x-cli/ir'
import { didYouMean } from '@x-cli/util'
import { whereKeyOf } from '../load/doc-node.js'

import type { SkillOptions } from '../options.js'
import type { Reporter } from '../problems/problem.js'
import type { Operation } from './operations.js'

/** The operations must all have their names by now, so that a filter renames nothing. */
export function selectOperations<Listed extends Partial<Operation> & Pick<Operation, 'endpoint'>>(
  operations: Listed[],
  options: SkillOptions,
  reporter: Reporter,
): Listed[] {
  const keeps = createSelector(options)
  checkPatterns(
    operations.map(({ endpoint }) => endpoint),
    options,
    reporter,
  )
  const kept = operations.filter(({ endpoint }) => keeps(endpoint))
  for (const { endpoint, node, namesake } of kept) {
    if (!namesake || !node) continue
    const message = `${namesake.method} ${namesake.path} has the id "${namesake.id}" too, so this operation's is "${endpoint.id}".`
    reporter.warn('duplicate-id', message, whereKeyOf(node))
  }
  return kept
}

/** The same for the tools of any other source. */
export function selectTools(
  all: Tool[],
  options: SkillOptions,
  reporter: Reporter,
): { tools: Tool[]; excluded: Tool[] } {
  const keeps = createSelector(options)
  checkPatterns(all, options, reporter)
  return { tools: all.filter(keeps), excluded: all.filter((tool) => !keeps(tool)) }
}

/** Of operations with one id, the one whose path sorts last keeps it. */
export function separateIds(operations: Operation[]): Operation[] {
  const route = ({ endpoint }: Operation): string => `${endpoint.path} ${endpoint.method}`
  const keepers = new Map<string, Operation>()
  for (const operation of operations) {
    const rival = keepers.get(operation.endpoint.id)
    if (!rival || route(rival) < route(operation)) keepers.set(operation.endpoint.id, operation)
  }
  return operations.map((operation) => {
    let { id } = operation.endpoint
    const keeper = keepers.get(id) as Operation
    if (keeper === operation) return operation
    while (keepers.has(id)) id += `_${shortHash(route(operation))}`
    keepers.set(id, operation)
    return { ...operation, endpoint: { ...operation.endpoint, id }, namesake: keeper.endpoint }
  })
}

/** A mistyped `exclude` would leave open what its author meant to hide. */
function checkPatterns(tools: Tool[], { include = [], exclude = [] }: SkillOptions, reporter: Reporter): void {
  for (const pattern of [include, exclude].flat()) {
    if (tools.some(createSelector({ include: pattern }))) continue
    const advice = didYouMean(pattern, new Set(patternsFor(tools)))
    reporter.warn('unmatched-pattern', `No operation matches "${pattern}".${advice}`)
  }
}

/** The plain patterns that match something, to suggest one. */
export const patternsFor = (tools: Tool[]): string[] =>
  tools.flatMap((tool) => {
    const { id, operation_id, tags = [], effect } = tool
    const { method, path } = kindTraits(tool).request ?? {}
    return [
      ...tags.flatMap((tag) => [`tag:${tag}`, tag]),
      ...[id, operation_id ?? id].flatMap((name) => [`id:${name}`, name]),
      `effect:${effect}`,
      ...(path === undefined ? [] : [`method:${method}`, `path:${path}`, `${method} ${path}`, path]),
    ]
  })
