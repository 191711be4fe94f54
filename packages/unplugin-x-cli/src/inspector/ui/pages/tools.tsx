import type { JSX } from 'preact'
import { useMemo } from 'preact/hooks'
import type { SkillSummary, ToolDetail, ToolRow, View } from '../../protocol.js'
import { CallForm } from '../parts/call-form.js'
import { Formats } from '../parts/formats.js'
import { StepGraph } from '../parts/graph.js'
import { FormOutcome, useCallOf } from '../parts/outcome.js'
import { Pane } from '../parts/pane.js'
import { type Choice, Picker } from '../parts/picker.js'
import { Rules } from '../parts/rules.js'
import { Costed, costOf, Notice, Verb } from '../parts/text.js'
import { words } from '../state/language.js'
import { hrefOf } from '../state/place.js'
import { useResource, withRole } from '../state/server.js'
import { changeVisit, currentVisit } from '../state/visits.js'

export function ToolsPage({ skill }: { skill: SkillSummary }): JSX.Element {
  const { place, formId, query: typed } = currentVisit()
  const query = typed.trim()
  const ranked = useResource<string[]>(query ? withRole('search', { skill: skill.name, query }) : undefined)
  const { data: tool, error } = useResource<ToolDetail>(
    place.tool && withRole('tool', { skill: skill.name, id: place.tool }),
  )
  const call = useCallOf(formId)
  const rows = useMemo(() => matching(skill.tools, query.toLowerCase(), ranked.data ?? []), [skill, query, ranked.data])
  const choiceOf = ({ id, group, verb, label, summary }: ToolRow): Choice => ({
    href: hrefOf({ skill: skill.name, tool: id }),
    group,
    title: `${verb} ${label}\n${summary}`,
    content: (
      <>
        <Verb verb={verb} /> <code>{label}</code> <small>{summary}</small>
      </>
    ),
  })
  return (
    <div class="split">
      <Picker
        label={words.searchTools}
        items={rows}
        choiceOf={choiceOf}
        isCurrent={({ id }) => id === place.tool}
        isLoading={query !== '' && !ranked.data && !ranked.error}
        error={ranked.error}
      />
      <Pane isReady={tool !== undefined && call.isReady}>
        {query && !ranked.error && <SearchAnswer skill={skill.name} query={query} />}
        {error && <Notice title={words.toolNotShown} text={error} skill={skill.name} />}
        {!tool && !error && <p class="empty">{place.tool ? words.loading : words.noTools}</p>}
        {tool && (
          <>
            <Heading tool={tool} />
            {tool.rules.length > 0 && <Rules rules={tool.rules} />}
            {tool.graph && <StepGraph graph={tool.graph} skill={skill.name} />}
            {tool.workflowOnly ? (
              <p class="empty">{words.workflowOnly}</p>
            ) : (
              <div key={formId} class="workbench">
                <CallForm skill={skill} tool={tool} formId={formId} />
                <FormOutcome call={call} skill={skill.name} formId={formId} />
                <Formats formats={tool.formats} />
              </div>
            )}
          </>
        )}
      </Pane>
    </div>
  )
}

function Heading({ tool }: { tool: ToolDetail }): JSX.Element {
  return (
    <>
      <h1>
        <Verb verb={tool.verb} /> <code>{tool.label}</code>
      </h1>
      <p class="lead">
        {tool.summary} <code class="chip">{tool.shortName}</code>{' '}
        {tool.readOnly && <span class="chip">{words.readOnly}</span>}
      </p>
    </>
  )
}

function SearchAnswer({ skill, query }: { skill: string; query: string }): JSX.Element {
  const { data: views = [] } = useResource<View[]>(withRole('search-answer', { skill, query }))
  return (
    <details
      class="card answer"
      open={currentVisit().showsAnswer}
      onToggle={({ currentTarget }) => changeVisit({ showsAnswer: currentTarget.open })}
    >
      <summary>
        {words.searchAnswer} <small>{views.map((view) => `${view.label} ${costOf(view)}`).join(' · ')}</small>
      </summary>
      <div class="beside">
        <Costed subject="search" views={views} />
      </div>
    </details>
  )
}

/** What the agent's own search returns, in its order; then whatever else holds the text. */
function matching(tools: ToolRow[], text: string, ranked: string[]): ToolRow[] {
  if (!text) return tools
  const found = ranked.flatMap((id) => tools.find((tool) => tool.id === id) ?? [])
  const holdsText = ({ id, shortName, label, summary }: ToolRow): boolean =>
    `${id} ${shortName} ${label} ${summary}`.toLowerCase().includes(text)
  return [
    ...found.map((tool) => ({ ...tool, group: words.agentFinds })),
    ...tools
      .filter((tool) => !found.includes(tool) && holdsText(tool))
      .map((tool) => ({ ...tool, group: words.otherMatches })),
  ]
}
