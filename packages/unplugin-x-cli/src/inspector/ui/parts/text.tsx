import type { JSX } from 'preact'
import type { CallRow, View } from '../../protocol.js'
import { words } from '../state/language.js'
import { hrefOf } from '../state/place.js'

export const costOf = ({ tokens, cutFrom }: View): string => words.tokens(tokens.toLocaleString('en'), Boolean(cutFrom))

export function Text({ label, text, cutFrom }: Omit<View, 'tokens'>): JSX.Element {
  return (
    <section class="text" aria-label={label}>
      <pre>{text}</pre>
      {cutFrom && (
        <small>{words.firstCharacters(text.length.toLocaleString('en'), cutFrom.toLocaleString('en'))}</small>
      )}
    </section>
  )
}

/** Texts for a `.beside` grid, each under its cost. */
export function Costed({ subject, views }: { subject: keyof typeof words.subjects; views: View[] }): JSX.Element {
  return (
    <>
      {views.map((view) => (
        <div key={view.label}>
          <h3>
            {view.label} <small>{costOf(view)}</small>
          </h3>
          <Text {...view} label={`${view.label} ${words.subjects[subject]}`} />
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
      <a href={hrefOf({ skill })}>{words.goToFirstTool}</a>
    </section>
  )
}
