import type { ComponentChildren, JSX } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import type { Action, SkillSummary } from '../../protocol.js'
import { submit } from '../state/forms.js'
import { words } from '../state/language.js'
import { state } from '../state/store.js'
import { Drafts } from './form-link.js'

interface Props {
  title: string
  /** The button's words, at rest and during a call. */
  labels: [string, string]
  formId: string
  skill: SkillSummary
  /** Where a real call goes. */
  target: string
  actionOf(): Action
  /** It may write, so it can be planned. */
  hasPlan: boolean
  children: ComponentChildren
}

/** One press makes one call: a double click, a held key and a press during a call add none. */
export function SendForm({ title, labels, formId, skill, target, actionOf, hasPlan, children }: Props): JSX.Element {
  const form = useRef<HTMLFormElement>(null)
  const alert = useRef<HTMLParagraphElement>(null)
  const pending = state.pending[formId]
  const where = state.mock ? words.toMock : target
  const failure = state.forms[formId]?.failure

  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const element = event.target as Element
      // There, Enter leads to another form.
      const leadsAway = element.matches('[type=search], a:not(.choice[aria-current])')
      if (event.key !== 'Enter' || event.isComposing || leadsAway) return
      const isShortcut = event.ctrlKey || event.metaKey
      if (isShortcut || (event.repeat && !element.matches('textarea'))) event.preventDefault()
      if (isShortcut && !event.repeat) form.current?.requestSubmit()
    }
    addEventListener('keydown', onKeyDown)
    return () => removeEventListener('keydown', onKeyDown)
  }, [])
  useLayoutEffect(() => void alert.current?.scrollIntoView({ block: 'nearest' }), [failure])

  function onSubmit(event: Event): void {
    event.preventDefault()
    submit(formId, skill, where, actionOf)
  }
  return (
    <section class="card call">
      <h2>{title}</h2>
      <Drafts />
      <form ref={form} onSubmit={onSubmit}>
        {children}
        <div class="actions">
          <button
            type="submit"
            class="primary"
            title="Ctrl+Enter"
            aria-disabled={pending !== undefined}
            onClick={(event) => event.detail > 1 && event.preventDefault()}
          >
            {labels[pending ? 1 : 0]}
          </button>
          {hasPlan && (
            <button
              type="button"
              title={words.aboutPlan}
              aria-disabled={pending !== undefined}
              onClick={() => submit(formId, skill, where, actionOf, true)}
            >
              {words.makePlan}
            </button>
          )}
          <small class={state.mock ? 'mock' : 'real'}>{where}</small>
          {pending && (
            <button type="button" onClick={() => pending.abort()}>
              {words.stop}
            </button>
          )}
        </div>
      </form>
      {failure && (
        <p ref={alert} class="failure" role="alert">
          {failure}
        </p>
      )}
    </section>
  )
}
