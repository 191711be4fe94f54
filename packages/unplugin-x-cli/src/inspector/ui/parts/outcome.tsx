import type { JSX } from 'preact'
import { useEffect, useMemo, useRef } from 'preact/hooks'
import type { CallRecord } from '../../protocol.js'
import { words } from '../state/language.js'
import { hrefOf } from '../state/place.js'
import { type Resource, useResource, withQuery } from '../state/server.js'
import { note, state } from '../state/store.js'
import { CallChanges } from './changes.js'
import { Copies } from './copies.js'
import { FormLink } from './form-link.js'
import { InnerCalls, Requests } from './requests.js'
import { Costed, Status, Text } from './text.js'

/** A form's latest call: as this page got it, or after a reload as the history has it. */
export function useCallOf(formId: string): Resource<CallRecord> & { isReady: boolean } {
  const id = state.forms[formId]?.callId
  const own = id === undefined ? undefined : state.replies[id]
  const kept = useResource<CallRecord>(id && !own ? withQuery('call', { id }) : undefined)
  const data = own ?? kept.data
  return { data, error: kept.error, isReady: !id || Boolean(data ?? kept.error) }
}

export function FormOutcome({
  call,
  skill,
  formId,
}: {
  call: Resource<CallRecord>
  skill: string
  formId: string
}): JSX.Element {
  return (
    <div class="result" aria-busy={formId in state.pending}>
      {call.error && <p class="empty">{call.error}</p>}
      {call.data && <Outcome key={call.data.id} call={call.data} skill={skill} hasForm />}
    </div>
  )
}

export function Outcome({ call, skill, hasForm }: { call: CallRecord; skill: string; hasForm?: boolean }): JSX.Element {
  const { id, error, remedy, requests, logs, reply, relates, mock, ms } = call
  const card = useRef<HTMLElement>(null)
  useEffect(() => {
    if (!hasForm || state.unseenCallId !== id) return
    note({ unseenCallId: undefined })
    card.current?.scrollIntoView({ block: 'nearest' })
  }, [id])
  // Each key that is typed draws the page again, and a run may have made a thousand calls.
  const [sent, made] = useMemo(
    () => [
      requests.length > 0 && <Requests requests={requests} />,
      call.calls.length > 0 && <InnerCalls calls={call.calls} leftOut={call.callsLeftOut} skill={skill} />,
    ],
    [call, words],
  )
  const links = (
    <div class="next">
      {relates.map((relate, at) => {
        const title = `${relate.label}\n${relate.desc}`
        const content = (
          <>
            {relate.label} <small>{relate.desc}</small>
          </>
        )
        if (!relate.isRetry)
          return (
            <FormLink key={at} skill={skill} link={relate} title={title}>
              {content}
            </FormLink>
          )
        return (
          hasForm && (
            <a
              key={at}
              title={title}
              href={hrefOf({ skill, tool: relate.tool })}
              onClick={(event) => returnToForm(event, call.blamed)}
            >
              {content}
            </a>
          )
        )
      })}
    </div>
  )
  return (
    <section ref={card} class="card outcome" aria-label={words.outcome}>
      <div class="heading" aria-live="polite">
        <h2>{words.reply}</h2> <Status {...call} /> <small>{ms.toLocaleString('en')} ms</small>
        <span class={`chip ${mock ? 'mock' : 'real'}`}>{mock ? words.onMock : words.onBackend}</span>
        {call.role !== undefined && <span class="chip">{call.role || words.noRole}</span>}
      </div>
      {error && <p class="failure">{[error.message, remedy].filter(Boolean).join(' ')}</p>}
      {error && links}
      <CallChanges call={call} skill={skill} hasForm={hasForm} />
      <div class="beside">
        {sent}
        <Costed subject="reply" views={reply} />
      </div>
      {!error && links}
      {logs.length > 0 && <h3>{words.logs}</h3>}
      {logs.length > 0 && <Text label={words.logs} text={logs.join('\n')} />}
      {made}
      {call.copies.length > 0 && <Copies copies={call.copies} />}
    </section>
  )
}

/** "Correct the arguments" is about what is typed there, so that stays. */
function returnToForm(event: Event, blamed?: string): void {
  event.preventDefault()
  const first = document.querySelector<HTMLElement>('form :is(input, textarea, select)')
  const field = document.getElementById(`argument-${blamed}`) ?? first
  field?.focus()
}
