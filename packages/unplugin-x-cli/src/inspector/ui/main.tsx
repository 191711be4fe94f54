import { type JSX, render } from 'preact'
import type { Overview } from '../protocol.js'
import { useApi, useRevision } from './api.js'
import { FilesPage } from './files-page.js'
import { hrefOf, usePlace } from './place.js'
import { ProblemsPage } from './problems-page.js'
import { ToolsPage } from './tools-page.js'

function App(): JSX.Element {
  const { revision, connected } = useRevision()
  const { data: overview, error } = useApi<Overview>('overview', revision)
  const place = usePlace()
  if (!overview) return <p class="empty">{error ?? 'Loading…'}</p>

  const skill = overview.skills.find(({ name }) => name === place.skill) ?? overview.skills[0]
  const page = skill ? (place.page ?? 'tools') : 'problems'
  const counts = { tools: skill?.tools.length, files: undefined, problems: overview.problems.length }
  const [health, healthText] = healthOf(overview, connected)
  return (
    <>
      <header>
        <span class="logo">x-cli</span>
        {overview.skills.length > 1 ? (
          <select
            aria-label="Skill"
            value={skill?.name}
            onChange={({ currentTarget }) => location.assign(hrefOf({ page, skill: currentTarget.value }))}
          >
            {overview.skills.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        ) : (
          <span class="title">{skill?.title}</span>
        )}
        <nav aria-label="Pages">
          {Object.entries(counts).map(([name, count]) => (
            <a
              key={name}
              href={hrefOf({ page: name, skill: place.skill })}
              aria-current={name === page ? 'page' : undefined}
            >
              {name} {count !== undefined && <span class="count">{count.toLocaleString('en')}</span>}
            </a>
          ))}
        </nav>
        <span class={`health ${health}`} role="status">
          {healthText}
        </span>
      </header>
      {page === 'problems' && <ProblemsPage problems={overview.problems} />}
      {skill && page === 'files' && <FilesPage skill={skill.name} place={place} revision={revision} />}
      {skill && page === 'tools' && <ToolsPage skill={skill} place={place} revision={revision} />}
    </>
  )
}

function healthOf({ ok, skills }: Overview, connected: boolean): [string, string] {
  if (!connected) return ['bad', 'The server has stopped']
  if (ok) return ['good', 'Up to date']
  return ['bad', skills.length > 0 ? 'Build failed: showing the last good output' : 'Build failed']
}

render(<App />, document.body)
