import type { JSX } from 'preact'
import { answerQuestion } from '../state/forms.js'
import { words } from '../state/language.js'
import type { State } from '../state/store.js'
import { ChangeTableView } from './change-table.js'
import { Dialog } from './dialog.js'
import { Text } from './text.js'

/** Asks what the rule `confirm` has an agent's user asked. */
export function ConfirmDialog({
  question: { request, confirm, plan, target, questionId, written },
}: {
  question: NonNullable<State['question']>
}): JSX.Element {
  const { action } = request
  return (
    <Dialog title={words.allowTools(confirm.join(', '))} onAnswer={answerQuestion}>
      <p>
        {questionId ? words.asksMidway : words.asksConsent('code' in action && !request.follows)} <b>{target}</b>
        {words.fullStop}
      </p>
      {written !== undefined && <p class="warning">{words.goesOn(written)}</p>}
      {typeof plan === 'object' ? (
        <ChangeTableView table={plan} />
      ) : (
        <Text label={words.toBeConfirmed} text={plan ?? ('code' in action ? action.code : action.arguments)} />
      )}
    </Dialog>
  )
}
