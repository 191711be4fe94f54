import type { JSX } from 'preact'
import type { Graph, ToolRow } from '../../protocol.js'
import { words } from '../state/language.js'
import { hrefOf } from '../state/place.js'
import { Verb } from './text.js'

const BOX = { width: 190, height: 72 }
const GAP = { across: 36, down: 16 }
/** Room above the boxes, for arrows that pass over a layer. */
const TOP = 26
/** A graph shrinks this far to fit, and then scrolls. */
const MIN_SCALE = 0.75

/** A workflow's steps, a column for each layer. */
export function StepGraph({ graph, skill }: { graph: Graph; skill: string }): JSX.Element {
  const tallest = Math.max(...graph.layers.map((layer) => layer.length))
  const corners = new Map(
    graph.layers.flatMap((layer, column) =>
      layer.map(
        (name, row) =>
          [
            name,
            {
              x: 1 + column * (BOX.width + GAP.across),
              y: TOP + (row + (tallest - layer.length) / 2) * (BOX.height + GAP.down),
            },
          ] as const,
      ),
    ),
  )
  const width = graph.layers.length * (BOX.width + GAP.across) - GAP.across + 2
  const height = TOP + tallest * (BOX.height + GAP.down)
  const cornerOf = (name: string): Point => corners.get(name) ?? { x: 0, y: 0 }
  return (
    <section class="card graph">
      <h2>
        {words.steps} ({graph.nodes.length})
      </h2>
      <svg viewBox={`0 0 ${width} ${height}`} style={{ minWidth: `${width * MIN_SCALE}px`, maxWidth: `${width}px` }}>
        <title>{words.stepsInOrder}</title>
        <marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto">
          <path d="M0 0L8 4L0 8z" />
        </marker>
        {graph.edges.map(({ from, to, kind }) => (
          <path
            key={`${from}\n${to}`}
            class={`edge ${kind}`}
            d={curve(cornerOf(from), cornerOf(to))}
            marker-end="url(#arrow)"
          />
        ))}
        {graph.nodes.map((node) => (
          <foreignObject key={node.name} {...cornerOf(node.name)} {...BOX}>
            <Step node={node} tool={graph.tools[node.target]} skill={skill} />
          </foreignObject>
        ))}
      </svg>
      <ul class="legend" aria-label={words.legend}>
        <li class="dependency">{words.needsStep}</li>
        <li class="order">{words.waitsTurn}</li>
        {Object.entries(words.marks)
          .filter(([mark]) => graph.nodes.some(({ marks }) => marks.includes(mark)))
          .map(([mark, meaning]) => (
            <li key={mark}>
              <span class="chip">{mark}</span> {meaning}
            </li>
          ))}
        <li>{words.runTogether}</li>
      </ul>
    </section>
  )
}

function Step({ node, tool, skill }: { node: Graph['nodes'][number]; tool?: ToolRow; skill: string }): JSX.Element {
  const { name, target, marks } = node
  const route = tool && `${tool.verb} ${tool.label}`
  return (
    <a
      href={hrefOf({ skill, tool: target })}
      title={[name, ...marks, tool?.shortName ?? target, route, tool?.summary].filter(Boolean).join('\n')}
    >
      <span>
        <b>{name}</b>
        {marks.map((mark) => (
          <span key={mark} class="chip">
            {mark}
          </span>
        ))}
      </span>
      <code>
        {tool && <Verb verb={tool.verb} />} {tool?.label ?? target}
      </code>
    </a>
  )
}

interface Point {
  x: number
  y: number
}

function curve(from: Point, to: Point): string {
  if (to.x - from.x > BOX.width + GAP.across) {
    const [start, end] = [from.x + BOX.width / 2, to.x + BOX.width / 2]
    return `M${start} ${from.y}C${start + 20} ${-TOP / 5} ${end - 20} ${-TOP / 5} ${end} ${to.y}`
  }
  const [start, end, middle] = [from.y + BOX.height / 2, to.y + BOX.height / 2, to.x - GAP.across / 2]
  return `M${from.x + BOX.width} ${start}C${middle} ${start} ${middle} ${end} ${to.x} ${end}`
}
