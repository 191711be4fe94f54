import type { JSX } from 'preact'
import type { ApiConnection, SkillSummary } from '../../protocol.js'
import { changeConnection, chooseMock, connectionsOf } from '../state/connections.js'
import { state } from '../state/store.js'

/** Where calls go. It is on every page, and never scrolls away. */
export function BackendBar({ skill }: { skill: SkillSummary }): JSX.Element {
  const choice = (mock: boolean, label: string): JSX.Element => (
    <button type="button" aria-pressed={state.mock === mock} onClick={() => chooseMock(mock)}>
      {label}
    </button>
  )
  return (
    <section class={`backend ${state.mock ? 'mock' : 'real'}`} aria-label="Backend">
      <div class="switch">
        {choice(false, 'Real backend')}
        {choice(true, 'Mock')}
      </div>
      {state.mock ? (
        <p>Calls from this page get made-up replies, and reach no server.</p>
      ) : (
        <div class="apis">
          {connectionsOf(skill).map((api) => (
            <ApiSettings key={api.name} skill={skill} api={api} />
          ))}
        </div>
      )}
    </section>
  )
}

function ApiSettings({ skill, api }: { skill: SkillSummary; api: ApiConnection }): JSX.Element {
  const { name, baseUrl, isTyped, credential } = api
  const named = (label: string): string => (name ? `${label} of ${name}` : label)
  return (
    <div class="api">
      {name && <code title={name}>{name}</code>}
      <label>
        <span>Base URL</span>
        <input
          aria-label={named('Base URL')}
          autocomplete="off"
          spellcheck={false}
          title={baseUrl}
          value={baseUrl}
          onInput={({ currentTarget }) => changeConnection(skill, name, { baseUrl: currentTarget.value })}
        />
      </label>
      <button
        type="button"
        class="quiet"
        aria-label={name ? `Reset ${name}` : 'Reset'}
        title="Follow the document again"
        disabled={!isTyped}
        onClick={() => changeConnection(skill, name, { baseUrl: undefined })}
      >
        Reset
      </button>
      <label>
        <span>Token</span>
        <input
          type="password"
          aria-label={named('Token or API key')}
          autocomplete="new-password"
          placeholder="As configured"
          value={credential}
          onInput={({ currentTarget }) => changeConnection(skill, name, { credential: currentTarget.value })}
        />
      </label>
    </div>
  )
}
