// The API as a tree of named resources, such as `repos/issues`, for a caller who chooses where a search cannot.
import { type Ir, shortNameOf, type Tool, wordsOf } from '@x-cli/ir'
import { INTENTS } from '../search/vocabulary.js'
import { locateIn, type Operation, withoutApi } from './place.js'

export interface ResourceNode {
  /** The steps from the root, joined by slashes. */
  name: string
  step: string
  operations: Operation[]
  parts: Map<string, ResourceNode>
  /** How many operations it has, with those of its parts. */
  size: number
}

/** No more operations are listed for one name. */
export const MAX_OPENED = 30

const createNode = (name: string, step: string): ResourceNode => ({
  name,
  step,
  operations: [],
  parts: new Map(),
  size: 0,
})

function enterPart(node: ResourceNode, step: string): ResourceNode {
  const part = node.parts.get(step) ?? createNode(node.name ? `${node.name}/${step}` : step, step)
  node.parts.set(step, part)
  part.size++
  return part
}

export function buildTree(ir: Ir, tools: Tool[]): ResourceNode {
  const places = tools.map(locateIn(ir))
  const [first = []] = places.map(({ steps }) => steps)
  // A step that every path goes through, as Gmail's `gmail/users`, says nothing.
  const start = first.findIndex((step, at) => places.some(({ steps }) => steps[at] !== step || steps.length === at + 1))
  const root = { ...createNode('', ''), size: tools.length }
  for (const place of places) place.steps.slice(Math.max(0, start)).reduce(enterPart, root).operations.push(place)
  splitByNames(ir, root)
  return root
}

/** The verb of a tool's name, wherever it stands, and its other words. AWS puts the HTTP method first: `POST_TagQueue`. */
function splitName(ir: Ir, tool: Tool): { verb: string; nouns: string[] } {
  const words = wordsOf(
    /^(?:GET|POST)_(.*)/.exec(tool.operation_id ?? '')?.[1] ?? withoutApi(tool, shortNameOf(ir, tool)),
  )
  const verbAt = INTENTS.has(words[0] ?? '') || !INTENTS.has(words.at(-1) ?? '') ? 0 : words.length - 1
  return { verb: words[verbAt] ?? tool.tool_name, nouns: words.toSpliced(verbAt, 1) }
}

/** AWS and MCP servers have all their operations in one place, so the words of their names stand for a path. */
function splitByNames(ir: Ir, node: ResourceNode, wordAt = 0): void {
  const isRoot = node.name === ''
  const filled = new Set<ResourceNode>()
  for (const operation of isRoot || node.operations.length > MAX_OPENED ? node.operations.splice(0) : []) {
    const { verb, nouns } = splitName(ir, operation.tool)
    const step = nouns[wordAt] ?? (isRoot ? verb : undefined)
    const part = step ? enterPart(node, step) : node
    part.operations.push(step ? { tool: operation.tool, action: verb } : operation)
    filled.add(part)
  }
  for (const part of node.parts.values()) splitByNames(ir, part, filled.has(part) ? wordAt + 1 : 0)
}

/** A node and all below it, the nearest first. */
export function listNodes(root: ResourceNode): ResourceNode[] {
  const nodes = [root]
  for (const { parts } of nodes) nodes.push(...parts.values())
  return nodes
}

export const bySize = (a: ResourceNode, b: ResourceNode): number => b.size - a.size
