import type { WorkflowGraph } from '@x-cli/ir'
import type { JSX } from 'preact'
import { hrefOf } from './place.js'

const BOX = { width: 210, height: 52 }
const GAP = { across: 48, down: 16 }
/** Room above the boxes, for arrows that pass over a layer. */
const TOP = 26

/** A workflow's steps, a column for each layer. A dashed arrow is order alone. */
export function Graph({ graph, skill }: { graph: WorkflowGraph; skill: string | undefined }): JSX.Element {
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
  const cornerOf = (name: string): Point => corners.get(name) ?? { x: 0, y: 0 }
  return (
    <section class="card graph">
      <h2>Steps</h2>
      <svg width={graph.layers.length * (BOX.width + GAP.across)} height={TOP + tallest * (BOX.height + GAP.down)}>
        <title>The workflow's steps, in order</title>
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
        {graph.nodes.map(({ name, target, marks }) => (
          <foreignObject key={name} {...cornerOf(name)} {...BOX}>
            <a href={hrefOf({ skill, tool: target })} title={target}>
              <b>
                {name} <small>{marks.join(', ')}</small>
              </b>
              <code>{target}</code>
            </a>
          </foreignObject>
        ))}
      </svg>
    </section>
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
