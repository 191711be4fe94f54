import { foldName, singular, type Tool } from '@x-cli/ir'
import { bySize, listNodes, MAX_OPENED, type ResourceNode } from './tree.js'

export const foldStep = (step: string): string => singular(foldName(step))

/** The resources whose names end with these steps. A name is often in several places, as `comments` is on GitHub. */
export function findResources(root: ResourceNode, name: string): ResourceNode[] {
  const steps = name.split('/').filter((step) => step !== '' && !step.startsWith('{'))
  const wanted = steps.map(foldStep)
  const endsAlike = ({ name }: ResourceNode): boolean => {
    const own = name.split('/')
    // The steps that all paths share are no part of a name, but a caller may give them.
    return own.slice(-wanted.length).every((step, at, { length }) => foldStep(step) === wanted.at(at - length))
  }
  const found = listNodes(root).filter((node) => foldStep(node.step) === wanted.at(-1) && endsAlike(node))
  const whole = found.filter((node) => node.name.split('/').length >= wanted.length)
  const sorted = (whole.length > 0 ? whole : found).sort(bySize)
  const exact = sorted.find((node) => node.name === steps.join('/'))
  if (!exact) return sorted
  return exact === sorted[0] || name.includes('/') ? [exact] : [...new Set([exact, ...sorted])]
}

const listTools = (nodes: ResourceNode[]): Tool[] =>
  nodes.flatMap(({ operations }) => operations.map(({ tool }) => tool))

/** Each resource's own operations, then those of its parts that fit. `unlisted` are the resources that have more. */
export function openResources(
  resources: ResourceNode[],
  room = MAX_OPENED,
): { tools: Tool[]; unlisted: ResourceNode[] } {
  const tools = new Set<Tool>()
  const addWhole = (more: Tool[]): void => {
    if (new Set([...tools, ...more]).size <= room) for (const tool of more) tools.add(tool)
  }
  for (const tool of listTools(resources.slice(0, 1)).slice(0, room)) tools.add(tool)
  for (const node of resources) addWhole(listTools([node]))
  for (const node of resources) addWhole(listTools(listNodes(node)))
  for (const { parts } of resources) addWhole(listTools([...parts.values()].filter(({ size }) => size === 1)))
  const unlisted = resources.filter((node) => listTools(listNodes(node)).some((tool) => !tools.has(tool)))
  return { tools: [...tools], unlisted }
}
