import type { JSX } from 'preact'
import type { CallRow, View } from '../../protocol.js'
import { hrefOf } from '../state/place.js'

export const costOf = ({ tokens, cutFrom }: View): string =>
  `${cutFrom ? 'about ' : ''}${tokens.toLocaleString('en')} tokens`

export function Text({ label, text, cutFrom }: Omit<View, 'tokens'>): JSX.Element {
  return (
    <section class="text" aria-label={label}>
      <pre>{text}</pre>
      {cutFrom && (
        <small>
          The first {text.length.toLocaleString('en')} of {cutFrom.toLocaleString('en')} characters.
        </small>
      )}
    </section>
  )
}

/** Texts for a `.beside` grid, each under its cost. */
export function Costed({ subject, views }: { subject: string; views: View[] }): JSX.Element {
  return (
    <>
      {views.map((view) => (
        <div key={view.label}>
          <h3>
            {view.label} <small>{costOf(view)}</small>
          </h3>
          <Text {...view} label={`${view.label} ${subject}`} />
        </div>
      ))}
    </>
  )
}

export const Verb = ({ verb }: { verb: string }): JSX.Element => (
  <span class="verb" data-verb={verb}>
    {verb}
  </span>
)

export const Status = ({ outcome, failed }: Pick<CallRow, 'outcome' | 'failed'>): JSX.Element => (
  <span class={`health ${failed ? 'bad' : 'good'}`}>{outcome}</span>
)

export function Notice({ title, text, skill }: { title: string; text: string; skill: string }): JSX.Element {
  return (
    <section class="card notice" role="alert">
      <h1>{title}</h1>
      <p>{text}</p>
      <a href={hrefOf({ skill })}>Go to the first tool</a>
    </section>
  )
}
