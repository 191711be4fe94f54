import type { JSX } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { answerQuestion } from '../state/forms.js'
import { words } from '../state/language.js'
import type { State } from '../state/store.js'
import { Text } from './text.js'

/** Asks what the rule `confirm` has an agent's user asked. */
export function ConfirmDialog({
  question: { request, tools, plan, target, questionId },
}: {
  question: NonNullable<State['question']>
}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => {
    const opened = dialog.current
    opened?.showModal()
    // Closing gives the focus back.
    return () => opened?.close()
  }, [])
  const { action } = request
  // The second click of a double click on Send may land here.
  const answer = (agrees: boolean) => (event: MouseEvent) => event.detail > 1 || answerQuestion(agrees)
  return (
    <dialog ref={dialog} aria-labelledby="question" onCancel={() => answerQuestion(false)}>
      <h1 id="question">{words.allowTools(tools.join(', '))}</h1>
      <p>
        {questionId ? words.asksMidway : words.asksConsent('code' in action)} <b>{target}</b>
        {words.fullStop}
      </p>
      <Text label={words.toBeConfirmed} text={plan ?? ('code' in action ? action.code : action.arguments)} />
      <div class="actions">
        {/* The Enter that sent the form must not also agree. */}
        <button type="button" autofocus onClick={answer(false)}>
          {words.cancel}
        </button>
        <button type="button" class="primary" onClick={answer(true)}>
          {words.allow}
        </button>
      </div>
    </dialog>
  )
}
