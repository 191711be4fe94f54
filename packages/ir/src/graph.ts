import { layersOf } from './step-order.js'
import type { Step, Workflow } from './workflow.js'

export interface WorkflowGraph {
  nodes: GraphNode[]
  edges: GraphEdge[]
  /** Step names. The steps of one layer may run together. */
  layers: string[][]
}

interface GraphNode extends Pick<Step, 'name' | 'kind' | 'target'> {
  /** Of `when`, `for_each` and `retry`, those that the step has. */
  marks: string[]
}

interface GraphEdge {
  from: string
  to: string
  /** `order` where a step only waits its turn. */
  kind: 'dependency' | 'order'
}

export function workflowGraph({ steps }: Workflow): WorkflowGraph {
  const incoming = incomingEdges(steps)
  const sourcesOf = (name: string): string[] => (incoming.get(name) ?? []).map(({ from }) => from)
  return {
    nodes: steps.map((step) => ({ name: step.name, kind: step.kind, target: step.target, marks: marksOf(step) })),
    edges: [...incoming.values()].flat(),
    layers: layersOf([...incoming.keys()], sourcesOf),
  }
}

function marksOf({ when, for_each, on_failure }: Step): string[] {
  const retry = on_failure?.some(({ type }) => type === 'retry')
  return Object.entries({ when, for_each, retry }).flatMap(([mark, has]) => (has ? [mark] : []))
}

function incomingEdges(steps: Step[]): Map<string, GraphEdge[]> {
  const incoming = new Map<string, GraphEdge[]>()
  let lastAlone: string[] = []
  /** The concurrent steps since then, and whether another of them depends on each. */
  const batch = new Map<string, boolean>()
  for (const { name, depends_on, concurrent } of steps) {
    const batchDependencies = depends_on.filter((needed) => batch.has(needed))
    let awaited = batchDependencies.length > 0 ? [] : lastAlone
    if (concurrent) {
      for (const needed of batchDependencies) batch.set(needed, true)
      batch.set(name, false)
    } else {
      if (batch.size > 0) awaited = [...batch.keys()].filter((member) => !batch.get(member))
      batch.clear()
      lastAlone = [name]
    }
    const declared = new Set(depends_on)
    const sources = [...new Set([...depends_on, ...awaited])]
    incoming.set(
      name,
      sources.map((from) => ({ from, to: name, kind: declared.has(from) ? 'dependency' : 'order' })),
    )
  }
  return incoming
}

const SHAPES = { endpoint: ['[', ']'], tool: ['[', ']'], cli: ['[/', '/]'], workflow: ['[[', ']]'] } as const

/** The text of a Mermaid flowchart, without a fence. A dotted arrow is order alone. */
export function workflowMermaid(workflow: Workflow): string {
  const { nodes, edges } = workflowGraph(workflow)
  const ids = new Map(nodes.map(({ name }, index) => [name, `s${index + 1}`]))
  const boxes = nodes.map(({ name, kind, target, marks }) => {
    const label = [name, target, marks.join(', ')].filter(Boolean).map(escapeLabel).join('<br>')
    return `${ids.get(name)}${SHAPES[kind][0]}"${label}"${SHAPES[kind][1]}`
  })
  const arrows = edges.map(
    ({ from, to, kind }) => `${ids.get(from)} ${kind === 'order' ? '-.->' : '-->'} ${ids.get(to)}`,
  )
  return ['flowchart TD', ...boxes, ...arrows].join('\n  ')
}

/** Labels are read as Markdown and HTML, so all marks but the harmless become entity codes. */
const escapeLabel = (text: string): string =>
  text.replace(/[^\p{L}\p{M}\p{N} ,._-]|_(?=_)|(?<![\p{L}\p{N}])_/gu, (mark) => `#${mark.codePointAt(0)};`)
