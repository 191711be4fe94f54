import { type Endpoint, groupSteps, type PathStep, stepNoun } from '@x-cli/ir'

/** A node in the tree of an API's paths. */
export interface PathNode {
  parent: PathNode | undefined
  step: PathStep
  /** The number of steps from the root. */
  depth: number
  children: Map<string, PathNode>
  endpoints: Endpoint[]
  /** The number of operations here and below. */
  size: number
  /** What the path last spoke of. */
  noun: string
  /** Whether its step only says what is done, as in `/users/search`. */
  isVerb: boolean
  /** The nodes of the ids on the way here, outermost first, this one included. */
  ids: PathNode[]
}

export interface PathTree {
  all: PathNode[]
  of(endpoint: Endpoint): PathNode
}

export function pathTreeOf(endpoints: Endpoint[]): PathTree {
  const root = newNode(undefined, { key: '', isId: false })
  const all = [root]
  const stepsOf = groupSteps(endpoints)
  const nodes = new Map<Endpoint, PathNode>()
  for (const endpoint of endpoints) {
    let node = root
    for (const step of stepsOf(endpoint)) {
      const known = node.children.get(step.key)
      node = known ?? newNode(node, step)
      if (!known) all.push(node)
      node.size++
    }
    node.endpoints.push(endpoint)
    nodes.set(endpoint, node)
  }
  return { all, of: (endpoint) => nodes.get(endpoint) ?? root }
}

function newNode(parent: PathNode | undefined, step: PathStep): PathNode {
  const named = stepNoun(step)
  const node: PathNode = {
    parent,
    step,
    depth: parent ? parent.depth + 1 : 0,
    children: new Map(),
    endpoints: [],
    size: 0,
    noun: named || (parent?.noun ?? ''),
    isVerb: !step.param && !named && parent !== undefined,
    ids: parent?.ids ?? [],
  }
  if (step.isId) node.ids = [...node.ids, node]
  parent?.children.set(step.key, node)
  return node
}

/** The collection that an id picks from: `/repos` for `/repos/{owner}/{repo}`. */
export function collectionOf(node: PathNode): PathNode {
  return node.step.param && node.parent ? collectionOf(node.parent) : node
}

/** The entity within which an id has its meaning: the repository, for an issue. */
export const scopeOf = (node: PathNode): PathNode | undefined => collectionOf(node).ids.at(-1)

/** Whether the path of `node` runs through `outer`. */
export function isWithin(node: PathNode, outer: PathNode): boolean {
  let current: PathNode | undefined = node
  while (current && current.depth > outer.depth) current = current.parent
  return current === outer
}

/** How many steps the paths of two nodes have in common. */
export function sharedDepth(one: PathNode, other: PathNode): number {
  return isWithin(other, one) || !one.parent ? one.depth : sharedDepth(one.parent, other)
}

/** How many of a target's ids the path to a node does not give. */
export function idsMissing(node: PathNode, target: PathNode): number {
  let shared = 0
  while (shared < target.ids.length && target.ids[shared] === node.ids[shared]) shared++
  return target.ids.length - shared
}

/** The most that is kept under one word at one node, which keeps a look-up's cost apart from the API's size. */
const MAX_NEARBY = 8

/** Values filed under a word, to be found from a node: those that share the most of its path come first. */
export class NearbyIndex<Value, Word = string> {
  readonly #filed = new Map<Word, Map<PathNode, Value[]>>()

  add(word: Word, at: PathNode, value: Value): void {
    const byNode = this.#filed.get(word) ?? new Map<PathNode, Value[]>()
    this.#filed.set(word, byNode)
    for (let node: PathNode | undefined = at; node; node = node.parent) {
      const values = byNode.get(node)
      if (!values) byNode.set(node, [value])
      else if (values.length < MAX_NEARBY) values.push(value)
    }
  }

  /** Adds to `found` each entity with the number of steps that it shares. */
  find(word: Word, from: PathNode, found = new Map<Value, number>()): Map<Value, number> {
    const byNode = this.#filed.get(word)
    for (let node: PathNode | undefined = from; byNode && node; node = node.parent) {
      const values = byNode.get(node)
      if (values) for (const value of values) if (!found.has(value)) found.set(value, node.depth)
    }
    return found
  }
}
