import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { SkillSummary, ToolDetail, ToolRow } from '../protocol.js'
import { useApi, withQuery } from './api.js'
import { CallForm } from './call-form.js'
import { Graph } from './graph.js'
import { Picker } from './picker.js'
import { hrefOf, type Place } from './place.js'
import { Views } from './views.js'

interface Props {
  skill: SkillSummary
  place: Place
  revision: number
}

export function ToolsPage({ skill, place, revision }: Props): JSX.Element {
  const [query, setQuery] = useState('')
  const ranked = useApi<string[]>(
    query.trim() ? withQuery('search', { skill: skill.name, query }) : undefined,
    revision,
  )
  const id = place.tool ?? skill.tools[0]?.id
  const detail = useApi<ToolDetail>(id && withQuery('tool', { skill: skill.name, id }), revision)
  const choices = matching(skill.tools, query.trim().toLowerCase(), ranked.data ?? []).map((tool) => ({
    href: hrefOf({ skill: place.skill, tool: tool.id }),
    group: tool.group,
    current: tool.id === id,
    content: (
      <>
        <Verb tool={tool} /> <code>{tool.label}</code> <small>{tool.summary}</small>
      </>
    ),
  }))
  const tool = detail.data
  return (
    <div class="split">
      <Picker label="Search tools" query={query} onQuery={setQuery} choices={choices} />
      <main>
        {detail.error && <p class="empty">{detail.error}</p>}
        {tool && (
          <>
            <h1>
              <Verb tool={tool} /> <code>{tool.label}</code>
            </h1>
            <p class="lead">
              {tool.summary} <code class="chip">{tool.toolName}</code>{' '}
              {tool.readOnly && <span class="chip">read-only</span>}
            </p>
            {tool.graph && <Graph graph={tool.graph} skill={place.skill} />}
            <div class="columns">
              <Views views={tool.views} />
              <CallForm key={`${skill.name} ${tool.id} ${place.fill}`} skill={skill} tool={tool} place={place} />
            </div>
          </>
        )}
      </main>
    </div>
  )
}

const Verb = ({ tool }: { tool: ToolRow }): JSX.Element => (
  <span class="verb" data-verb={tool.verb}>
    {tool.verb}
  </span>
)

/** What the agent's own search returns, in its order; then whatever else holds the text. */
function matching(tools: ToolRow[], text: string, ranked: string[]): ToolRow[] {
  if (!text) return tools
  const found = ranked.flatMap((id) => tools.find((tool) => tool.id === id) ?? [])
  const others = tools.filter(
    (tool) => !found.includes(tool) && `${tool.id} ${tool.label} ${tool.summary}`.toLowerCase().includes(text),
  )
  return [
    ...found.map((tool) => ({ ...tool, group: 'What the agent finds' })),
    ...others.map((tool) => ({ ...tool, group: 'Other matches' })),
  ]
}
