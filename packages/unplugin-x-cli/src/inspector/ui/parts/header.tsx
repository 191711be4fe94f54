import type { JSX } from 'preact'
import type { Overview, SkillSummary } from '../../protocol.js'
import { words } from '../state/language.js'
import { hrefOf, PAGES } from '../state/place.js'
import { state } from '../state/store.js'
import { lastVisit } from '../state/visits.js'
import { RoleSelect } from './role-select.js'

export function Header({
  overview,
  skill,
  page,
}: {
  overview: Overview
  skill?: SkillSummary
  page: string
}): JSX.Element {
  const counts: Record<string, number | undefined> = { tools: skill?.tools.length, problems: overview.problems.length }
  const [health, healthText] = healthOf(overview)
  return (
    <header>
      <span class="logo">x-cli</span>
      {overview.skills.length > 1 ? (
        <select
          aria-label={words.skill}
          value={skill?.name}
          onChange={({ currentTarget }) => location.assign(hrefOfPage(page, currentTarget.value))}
        >
          {overview.skills.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      ) : (
        <span class="title" title={skill?.title}>
          {skill?.title}
        </span>
      )}
      <nav aria-label={words.pages}>
        {PAGES.map((name) => (
          <a key={name} href={hrefOfPage(name, skill?.name)} aria-current={name === page ? 'page' : undefined}>
            {words.pageNames[name]}{' '}
            {counts[name] !== undefined && <span class="count">{counts[name].toLocaleString('en')}</span>}
          </a>
        ))}
      </nav>
      {skill && (skill.roles.length > 0 || state.role !== undefined) && <RoleSelect skill={skill} />}
      <span class={`health ${health}`} role="status">
        {healthText}
      </span>
    </header>
  )
}

/** A page opens on the tool or file that it last showed. */
function hrefOfPage(page: string, skill: string | undefined): string {
  const { tool, file } = lastVisit((place) => place.page === page && place.skill === skill)?.place ?? {}
  return hrefOf({ page, skill, tool, file })
}

function healthOf({ ok, skills }: Overview): [string, string] {
  if (!state.isReachable) return ['bad', words.serverStopped]
  if (ok) return ['good', words.upToDate]
  return ['bad', skills.length > 0 ? words.showingLastGood : words.buildFailed]
}
