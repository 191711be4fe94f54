import type { JSX } from 'preact'
import { useLayoutEffect, useMemo } from 'preact/hooks'
import type { Overview, SkillSummary } from '../protocol.js'
import { FilesPage } from './pages/files.js'
import { HistoryPage } from './pages/history.js'
import { JobsPage } from './pages/jobs.js'
import { ProblemsPage } from './pages/problems.js'
import { ScriptPage } from './pages/script.js'
import { ToolsPage } from './pages/tools.js'
import { BackendBar } from './parts/backend-bar.js'
import { ConfirmDialog } from './parts/confirm-dialog.js'
import { Header } from './parts/header.js'
import { narrowToRole } from './parts/role-select.js'
import { Notice } from './parts/text.js'
import { setLanguage, words } from './state/language.js'
import { PAGES, type Place, valuesIn } from './state/place.js'
import { Unreachable, useResource } from './state/server.js'
import { state } from './state/store.js'
import { currentVisit, settleAt } from './state/visits.js'

export function App(): JSX.Element {
  const { data: overview, error } = useResource<Overview>(state.revisions && 'overview')
  const { place } = currentVisit()
  const named = overview?.skills.find(({ name }) => name === place.skill)
  const whole = named ?? overview?.skills[0]
  const skill = useMemo(() => whole && narrowToRole(whole, state.role), [whole, state.role])
  if (skill) setLanguage(skill.lang)
  const settled = skill && completed(place, skill)
  useLayoutEffect(() => {
    if (settled) settleAt(settled)
  })
  if (!overview || settled) {
    return <p class="empty">{error ?? (state.isReachable ? words.loading : new Unreachable().message)}</p>
  }

  const fault = faultOfLink(place, overview)
  const page = skill ? place.page : 'problems'
  return (
    <>
      <Header overview={overview} skill={skill} page={page} />
      {skill && <BackendBar skill={skill} />}
      {skill && fault ? (
        <main>
          <Notice title={words.badLink} text={fault} skill={skill.name} />
        </main>
      ) : (
        <Page page={page} skill={skill} overview={overview} />
      )}
      {state.question && <ConfirmDialog question={state.question} />}
    </>
  )
}

function Page({ page, skill, overview }: { page: string; skill?: SkillSummary; overview: Overview }): JSX.Element {
  if (!skill || page === 'problems') return <ProblemsPage problems={overview.problems} />
  if (page === 'script') return <ScriptPage skill={skill} />
  if (page === 'jobs') return <JobsPage skill={skill} />
  if (page === 'history') return <HistoryPage skill={skill.name} />
  return page === 'files' ? <FilesPage skill={skill.name} /> : <ToolsPage skill={skill} />
}

/** Undefined where the place already says all. */
function completed(place: Place, { name, tools }: SkillSummary): Place | undefined {
  const skill = place.skill ?? name
  const listed = tools.find(({ id, shortName }) => place.tool === undefined || [id, shortName].includes(place.tool))
  const isKnownId = tools.some(({ id }) => id === place.tool)
  const tool = place.page === 'tools' && skill === name && !isKnownId ? (listed?.id ?? place.tool) : place.tool
  return skill === place.skill && tool === place.tool ? undefined : { ...place, skill, tool }
}

function faultOfLink({ page, skill, fill }: Place, { skills }: Overview): string | undefined {
  const names = skills.map(({ name }) => name)
  if (!names.includes(skill ?? '')) return words.noSkill(skill ?? '', names.join(', '))
  if (!Object.hasOwn(words.pageNames, page)) return words.noPage(page, PAGES.join(', '))
  const isDamaged = fill !== undefined && !valuesIn(fill)
  return isDamaged ? words.damagedLink : undefined
}
