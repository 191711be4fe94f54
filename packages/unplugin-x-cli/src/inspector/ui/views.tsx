import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { View } from '../protocol.js'

export const costOf = ({ tokens, cutFrom }: View): string =>
  `${cutFrom ? 'about ' : ''}${tokens.toLocaleString('en')} tokens`

export function Text({ label, text, cutFrom }: Omit<View, 'tokens'>): JSX.Element {
  return (
    <section class="text" aria-label={label}>
      <pre>{text}</pre>
      {cutFrom && (
        <p class="empty">
          The first {text.length.toLocaleString('en')} of {cutFrom.toLocaleString('en')} characters.
        </p>
      )}
    </section>
  )
}

/** One tool in each format. */
export function Views({ views }: { views: View[] }): JSX.Element {
  const [label, setLabel] = useState<string>()
  const current = views.find((view) => view.label === label) ?? views[0]
  return (
    <section class="card">
      <h2>What the agent reads</h2>
      <div class="tabs">
        {views.map((view) => (
          <button key={view.label} type="button" aria-pressed={view === current} onClick={() => setLabel(view.label)}>
            {view.label} <small>{costOf(view)}</small>
          </button>
        ))}
      </div>
      {current && <Text {...current} />}
    </section>
  )
}
