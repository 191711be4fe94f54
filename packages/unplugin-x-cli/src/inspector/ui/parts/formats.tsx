import type { JSX } from 'preact'
import type { ToolDetail } from '../../protocol.js'
import { words } from '../state/language.js'
import { changeVisit, currentVisit } from '../state/visits.js'
import { Costed, costOf, Text } from './text.js'

/** One tool in each format. */
export function Formats({ formats }: Pick<ToolDetail, 'formats'>): JSX.Element {
  const current = formats.find(({ label }) => label === currentVisit().format) ?? formats[0]
  const [only, second] = current?.views ?? []
  return (
    <section class="card reads">
      <h2>{words.agentReads}</h2>
      <div class="tabs">
        {formats.map(({ label, views: [first, full] }) => (
          <button
            key={label}
            type="button"
            aria-pressed={label === current?.label}
            onClick={() => changeVisit({ format: label })}
          >
            {label}{' '}
            <small>
              {full ? `${first?.tokens.toLocaleString('en')} ${words.or} ${costOf(full)}` : first && costOf(first)}
            </small>
          </button>
        ))}
      </div>
      {only && !second && <Text {...only} />}
      {only && second && (
        <div class="beside">
          <Costed subject="description" views={[only, second]} />
        </div>
      )}
    </section>
  )
}
