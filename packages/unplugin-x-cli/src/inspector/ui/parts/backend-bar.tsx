import type { JSX } from 'preact'
import type { ApiConnection, SkillSummary } from '../../protocol.js'
import { changeConnection, chooseMock, connectionsOf } from '../state/connections.js'
import { words } from '../state/language.js'
import { state } from '../state/store.js'

/** Where calls go. It is on every page, and never scrolls away. */
export function BackendBar({ skill }: { skill: SkillSummary }): JSX.Element {
  const choice = (mock: boolean, label: string): JSX.Element => (
    <button type="button" aria-pressed={state.mock === mock} onClick={() => chooseMock(mock)}>
      {label}
    </button>
  )
  return (
    <section class={`backend ${state.mock ? 'mock' : 'real'}`} aria-label={words.backend}>
      <div class="switch">
        {choice(false, words.realBackend)}
        {choice(true, words.mock)}
      </div>
      {state.mock ? (
        <p>{words.aboutMock}</p>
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
  const named = (label: string): string => (name ? words.ofApi(label, name) : label)
  return (
    <div class="api">
      {name && <code title={name}>{name}</code>}
      <label>
        <span>{words.baseUrl}</span>
        <input
          aria-label={named(words.baseUrl)}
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
        aria-label={name ? `${words.reset} ${name}` : words.reset}
        title={words.followDocument}
        disabled={!isTyped}
        onClick={() => changeConnection(skill, name, { baseUrl: undefined })}
      >
        {words.reset}
      </button>
      <label>
        <span>{words.token}</span>
        <input
          type="password"
          aria-label={named(words.tokenOrKey)}
          autocomplete="new-password"
          placeholder={words.asConfigured}
          value={credential}
          onInput={({ currentTarget }) => changeConnection(skill, name, { credential: currentTarget.value })}
        />
      </label>
    </div>
  )
}
