import { shortHash } from '@x-cli/ir'
import { whereKeyOf } from '../load/doc-node.js'
import type { Reporter } from '../problems/problem.js'
import type { Operation } from './operations.js'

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

/** Warns of each operation whose id `separateIds` had to change. */
export function reportChangedIds(operations: Operation[], reporter: Reporter): void {
  for (const { endpoint, node, namesake } of operations) {
    if (!namesake) continue
    const message = `${namesake.method} ${namesake.path} has the id "${namesake.id}" too, so this operation's is "${endpoint.id}".`
    reporter.warn('duplicate-id', message, whereKeyOf(node))
  }
}
