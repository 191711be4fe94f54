interface Ordering<Item> {
  /** Each item after all that it needs. Where there are cycles, as near to that as can be. */
  order: Item[]
  /** Each in the order in which its items need one another. No item is in two. */
  cycles: Item[][]
}

/** Keeps the given order, except that what an item needs is pulled ahead of it. Uses no recursion. */
export function dependencyOrder<Item>(items: readonly Item[], needs: (item: Item) => Item[]): Ordering<Item> {
  const order: Item[] = []
  const cycles: Item[][] = []
  const depths = new Map<Item, number | 'done'>()
  const trail: { item: Item; waiting: Item[] }[] = []
  let reportedDepth = 0
  const enter = (item: Item): void => {
    const depth = depths.get(item)
    if (depth === undefined) {
      depths.set(item, trail.length)
      trail.push({ item, waiting: needs(item).toReversed() })
    } else if (depth !== 'done' && depth >= reportedDepth) {
      cycles.push(trail.slice(depth).map((visit) => visit.item))
      reportedDepth = trail.length
    }
  }
  for (const item of items) {
    enter(item)
    for (let visit = trail.at(-1); visit; visit = trail.at(-1)) {
      if (visit.waiting.length > 0) {
        enter(visit.waiting.pop() as Item)
        continue
      }
      trail.pop()
      reportedDepth = Math.min(reportedDepth, trail.length)
      depths.set(visit.item, 'done')
      order.push(visit.item)
    }
  }
  return { order, cycles }
}

/** Groups items by their longest chain of needs. Each group keeps the given order. */
export function layersOf<Item>(items: readonly Item[], needs: (item: Item) => Item[]): Item[][] {
  const levels = new Map<Item, number>()
  for (const item of dependencyOrder(items, needs).order) {
    const deepest = needs(item).reduce((level, needed) => Math.max(level, levels.get(needed) ?? -1), -1)
    levels.set(item, deepest + 1)
  }
  const layers: Item[][] = []
  for (const item of items) {
    const level = levels.get(item) ?? 0
    layers[level] ??= []
    layers[level].push(item)
  }
  return layers
}

/**
 * The documented order: layers by the dependencies that the author declared, each in file order. A reference moves a
 * step only where it would otherwise run too late, so writes stay where their author expects them.
 */
export function orderSteps<Item extends { name: string; depends_on: string[] }>(
  steps: readonly Item[],
  declared: (step: Item) => string[],
): Ordering<Item> {
  const byName = new Map(steps.map((step) => [step.name, step]))
  const find = (names: string[]): Item[] => names.flatMap((name) => byName.get(name) ?? [])
  const layered = layersOf(steps, (step) => find(declared(step))).flat()
  return dependencyOrder(layered, (step) => find(step.depends_on))
}
