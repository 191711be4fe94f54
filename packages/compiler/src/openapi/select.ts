import { createSelector, type Endpoint, shortHash } from '@x-cli/ir'
import { didYouMean } from '@x-cli/util'
import { whereKeyOf } from '../load/doc-node.js'
import { nameTools } from '../names/tool-names.js'
import type { SkillOptions } from '../options.js'
import type { Reporter } from '../problems/problem.js'
import type { Operation } from './operations.js'

/** Names all operations and only then filters them, so that a filter renames nothing. */
export function nameAndSelect(operations: Operation[], options: SkillOptions, reporter: Reporter): Operation[] {
  const renamed = separateIds(operations)
  nameTools(
    operations.map(({ endpoint }) => endpoint),
    options.toolNames,
  )
  const keeps = createSelector(options)
  for (const pattern of [options.include ?? [], options.exclude ?? []].flat())
    checkPattern(pattern, operations, reporter)
  for (const [{ endpoint, node }, keeper] of renamed) {
    const { id, method, path } = keeper.endpoint
    const message = `${method} ${path} has the id "${id}" too, so this operation's is "${endpoint.id}".`
    if (keeps(endpoint)) reporter.warn('duplicate-id', message, whereKeyOf(node))
  }
  return operations.filter(({ endpoint }) => keeps(endpoint))
}

/** Of operations with one id, the one whose path sorts last keeps it. Gives each of the others with that one. */
function separateIds(operations: Operation[]): Map<Operation, Operation> {
  const route = ({ endpoint }: Operation): string => `${endpoint.path} ${endpoint.method}`
  const keepers = new Map<string, Operation>()
  for (const operation of operations) {
    const rival = keepers.get(operation.endpoint.id)
    if (!rival || route(rival) < route(operation)) keepers.set(operation.endpoint.id, operation)
  }
  const renamed = new Map<Operation, Operation>()
  for (const operation of operations) {
    const { endpoint } = operation
    const keeper = keepers.get(endpoint.id) as Operation
    if (keeper === operation) continue
    while (keepers.has(endpoint.id)) endpoint.id += `_${shortHash(route(operation))}`
    keepers.set(endpoint.id, operation)
    renamed.set(operation, keeper)
  }
  return renamed
}

/** A mistyped `exclude` would leave open what its author meant to hide. */
function checkPattern(pattern: string, operations: Operation[], reporter: Reporter): void {
  const matches = createSelector({ include: pattern })
  if (operations.some(({ endpoint }) => matches(endpoint))) return
  const advice = didYouMean(pattern, new Set(patternsFor(operations.map(({ endpoint }) => endpoint))))
  reporter.warn('unmatched-pattern', `No operation matches "${pattern}".${advice}`)
}

/** The plain patterns that match something, to suggest one. */
export const patternsFor = (endpoints: Endpoint[]): string[] =>
  endpoints.flatMap(({ id, operation_id, tags, method, path }) => [
    ...tags.flatMap((tag) => [`tag:${tag}`, tag]),
    ...[id, operation_id ?? id].flatMap((name) => [`id:${name}`, name]),
    ...[`method:${method}`, `path:${path}`, `${method} ${path}`, path],
  ])
