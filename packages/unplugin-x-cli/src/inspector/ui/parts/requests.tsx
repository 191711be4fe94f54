import type { JSX } from 'preact'
import type { Exchange, InnerCall } from '../../protocol.js'
import { words } from '../state/language.js'
import { Copies } from './copies.js'
import { FormLink } from './form-link.js'
import { Status, Text } from './text.js'

/** What was really sent, in order. */
export function Requests({ requests }: { requests: Exchange[] }): JSX.Element {
  return (
    <section class="requests" aria-label={words.request}>
      {requests.map((request, at) => (
        <div key={at}>
          <h3>
            {request.cause ? words.causes[request.cause] : words.request}{' '}
            {requests.length > 1 && <Status {...request} />}
          </h3>
          <pre>{request.text}</pre>
        </div>
      ))}
    </section>
  )
}

export function InnerCalls({
  calls,
  leftOut,
  skill,
}: {
  calls: InnerCall[]
  leftOut: number
  skill: string
}): JSX.Element {
  return (
    <section class="calls" aria-label={words.callsMade}>
      <h3>
        {words.callsMade} <small>{(calls.length + leftOut).toLocaleString('en')}</small>
      </h3>
      {calls.map((call, at) => (
        <details key={at}>
          <summary title={`${call.name} ${call.arguments}`}>
            <Status {...call} /> <code>{call.name}</code> <small>{call.ms} ms</small>{' '}
            <code class="dim">{call.arguments}</code>
          </summary>
          {call.requests.length > 0 ? (
            <Requests requests={call.requests} />
          ) : (
            <Text label={words.arguments} text={call.arguments} />
          )}
          <h3>{words.reply}</h3>
          <Text label={words.reply} text={call.reply} />
          {call.reopen && (
            <FormLink class="button" skill={skill} link={call.reopen}>
              {words.reopen}
            </FormLink>
          )}
          {call.copies.length > 0 && <Copies copies={call.copies} />}
        </details>
      ))}
      {leftOut > 0 && <small>{words.notListed(leftOut.toLocaleString('en'))}</small>}
    </section>
  )
}
