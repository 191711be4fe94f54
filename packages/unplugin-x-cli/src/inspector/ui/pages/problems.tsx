import type { Problem } from '@x-cli/compiler'
import type { JSX } from 'preact'
import { words } from '../state/language.js'

export function ProblemsPage({ problems }: { problems: Problem[] }): JSX.Element {
  return (
    <main class="problems">
      {problems.length === 0 && <p class="empty">{words.noProblems}</p>}
      {problems.map(({ severity, code, message, file, line, column, excerpt }, at) => (
        <article key={at} class={`card ${severity}`}>
          <h2>
            {words.severities[severity]} <span class="chip">{code}</span>{' '}
            <code>{[file, line, column].filter(Boolean).join(':')}</code>
          </h2>
          <p>{message}</p>
          {excerpt && (
            <pre>
              <small>{line}</small> {excerpt}
            </pre>
          )}
        </article>
      ))}
    </main>
  )
}
