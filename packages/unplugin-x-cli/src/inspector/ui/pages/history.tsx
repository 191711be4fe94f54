import type { JSX } from 'preact'
import type { CallRecord, CallRow } from '../../protocol.js'
import { FormLink } from '../parts/form-link.js'
import { Outcome } from '../parts/outcome.js'
import { Pane } from '../parts/pane.js'
import { type Choice, Picker } from '../parts/picker.js'
import { Notice, Status, Verb } from '../parts/text.js'
import { words } from '../state/language.js'
import { hrefOf } from '../state/place.js'
import { useResource, withQuery } from '../state/server.js'
import { currentVisit } from '../state/visits.js'

const aboutOf = ({ time, caller, mock }: CallRow): string =>
  [new Date(time).toLocaleTimeString('en-GB'), words.callers[caller], mock && words.onMock].filter(Boolean).join(' · ')

const textOf = (row: CallRow): string =>
  `${row.verb} ${row.label} ${row.record}\n${row.tools.join(', ')}\n${row.outcome} · ${aboutOf(row)}`

export function HistoryPage({ skill }: { skill: string }): JSX.Element {
  const { place, query } = currentVisit()
  const { data: rows, error } = useResource<CallRow[]>(withQuery('history', { skill }), 'history')
  // Until one is chosen, the page follows the newest.
  const id = place.call ?? rows?.[0]?.id
  const { data: call, error: lost } = useResource<CallRecord>(id && withQuery('call', { id }))
  const choiceOf = (row: CallRow): Choice => ({
    href: hrefOf({ page: 'history', skill, call: row.id }),
    title: textOf(row),
    content: (
      <>
        <Verb verb={row.verb} /> <code>{row.label}</code>
        <small>
          <Status {...row} /> {row.record && <b>{row.record}</b>} {aboutOf(row)}
        </small>
      </>
    ),
  })
  return (
    <div class="split">
      <Picker
        label={words.filterCalls}
        items={(rows ?? []).filter((row) => textOf(row).toLowerCase().includes(query.trim().toLowerCase()))}
        choiceOf={choiceOf}
        isCurrent={(row) => row.id === id}
        isLoading={!rows && !error}
        error={error}
        empty={rows?.length ? undefined : words.noCalls}
      />
      <Pane isReady={call !== undefined}>
        {lost && <Notice title={words.callNotShown} text={lost} skill={skill} />}
        {call && (
          <>
            <h1>
              <Verb verb={call.verb} /> <code>{call.label}</code>
            </h1>
            <p class="lead">
              {aboutOf(call)}{' '}
              {call.reopen && (
                <FormLink class="button" skill={skill} link={call.reopen}>
                  {words.reopen}
                </FormLink>
              )}
            </p>
            {call.reopen?.values.code && !call.reopen.tool && <pre class="card">{call.reopen.values.code.text}</pre>}
            <Outcome key={call.id} call={call} skill={skill} />
          </>
        )}
      </Pane>
    </div>
  )
}
