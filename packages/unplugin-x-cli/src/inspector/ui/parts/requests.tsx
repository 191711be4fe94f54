import type { JSX } from 'preact'
import type { Exchange, InnerCall } from '../../protocol.js'
import { Status, Text } from './text.js'

const CAUSES = { retry: 'Retry', redirect: 'Redirect', renewal: 'Again, with renewed credentials' }

/** What was really sent, in order. */
export function Requests({ requests }: { requests: Exchange[] }): JSX.Element {
  return (
    <section aria-label="Request">
      {requests.map((request, at) => (
        <div key={at}>
          <h3>
            {request.cause ? CAUSES[request.cause] : 'Request'} {requests.length > 1 && <Status {...request} />}
          </h3>
          <pre>{request.text}</pre>
        </div>
      ))}
    </section>
  )
}

export function InnerCalls({ calls, leftOut }: { calls: InnerCall[]; leftOut: number }): JSX.Element {
  return (
    <section class="calls" aria-label="Calls made">
      <h3>
        Calls made <small>{(calls.length + leftOut).toLocaleString('en')}</small>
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
            <Text label="Arguments" text={call.arguments} />
          )}
        </details>
      ))}
      {leftOut > 0 && <small>{leftOut.toLocaleString('en')} more are not listed.</small>}
    </section>
  )
}
