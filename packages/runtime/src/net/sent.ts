// Tells an observer of each request that a call really sent.
import { MASKED } from '@x-cli/ir'
import { mapValues, percentDecode } from '@x-cli/util'
import { FIXED, REDACTED, Secrets } from '../core/secrets.js'
import type { Outgoing } from '../core/transport.js'
import type { SentRequest } from '../core/types.js'
import { faultOf } from './faults.js'
import { type Grant, withoutQueryCredentials } from './placement.js'
import { previewOf } from './preview.js'
import type { OnSend } from './redirects.js'

/** The call's request once more, with a marker in place of each value that may not be shown. */
export interface Concealed {
  request: Outgoing
  /** Its body before it was written. */
  body: unknown
  /** What the markers stand for. */
  values: string[]
}

/** For a request in which a marker has no place, as in that of a file. The call must not fail for being observed. */
export const withheld = (request: Outgoing, values: string[]): Concealed => ({
  request: {
    ...request,
    target: withoutValues(request.target, values),
    headers: mapValues(request.headers, (text) => withoutValues(text, values)),
    body: REDACTED,
  },
  body: REDACTED,
  values,
})

export function reportingTo(
  onRequest: (request: SentRequest) => void,
  first: Outgoing,
  concealed: Concealed,
  secrets: Secrets,
): OnSend {
  let lastGrant: Grant | undefined
  return (request, grant, placements, reply) => {
    const cause = request !== first ? 'redirect' : lastGrant && (grant === lastGrant ? 'retry' : 'renewal')
    lastGrant = grant
    const shown: Outgoing = {
      ...request,
      target: request === first ? concealed.request.target : withoutValues(request.target, concealed.values),
      // A multipart body gets a new boundary each time that it is written.
      headers: mapValues(request.headers, (text, name) =>
        name === 'content-type' ? text : (concealed.request.headers[name] ?? text),
      ),
      body: request.body === undefined ? undefined : concealed.request.body,
    }
    const preview = request.foreign
      ? previewOf(withoutQueryCredentials(shown, placements), concealed.body, [], secrets)
      : previewOf(shown, concealed.body, placements, secrets)
    const sent = { ...preview, url: withPlainMarkers(preview.url), cause } as const
    reply.then(
      ({ status }) => onRequest({ ...sent, status }),
      (error) => onRequest({ ...sent, error: faultOf(error, request.origin, secrets).code }),
    )
  }
}

/** A redirect's address may repeat a value anywhere. */
export const withoutValues = (target: string, values: string[]): string =>
  new Secrets(values)
    .redact(target)
    .replace(/[^/?&=]+/g, (word) => (values.includes(percentDecode(word)) ? REDACTED : word))

const withPlainMarkers = (url: string): string =>
  [FIXED, MASKED].reduce((text, marker) => text.replaceAll(encodeURIComponent(marker), marker), url)
