import type { JSX } from 'preact'
import type { CallRecord } from '../../protocol.js'
import { followUp } from '../state/forms.js'
import { words } from '../state/language.js'
import { state } from '../state/store.js'
import { currentVisit } from '../state/visits.js'
import { ChangeTableView } from './change-table.js'

/** What a call would write, wrote or undid, with the button for the next step. */
export function CallChanges({
  call,
  skill,
  hasForm,
}: {
  call: CallRecord
  skill: string
  hasForm?: boolean
}): JSX.Element {
  const { table, notApplied, undone, next } = call.changes
  const { formId } = currentVisit()
  const isPending = formId in state.pending
  const failure = !hasForm && state.forms[formId]?.failure
  return (
    <>
      {notApplied && <Findings title={words.notApplied} columns={words.notAppliedColumns} rows={notApplied} />}
      {undone && <h3>{words.undone(undone.restored)}</h3>}
      {undone && undone.skipped.length > 0 && (
        <Findings title={words.notUndone} columns={words.notUndoneColumns} rows={undone.skipped} />
      )}
      {table && (
        <>
          <h3>
            {table.isWritten ? words.written : words.plan} {!table.isWritten && <small>{words.nothingWritten}</small>}
          </h3>
          <ChangeTableView table={table} />
        </>
      )}
      {table && next && (
        <div class="actions follow-up">
          <button
            type="button"
            class={next.kind === 'apply' ? 'primary' : undefined}
            aria-disabled={isPending}
            // The second click of a double click may land on the button of the next step.
            onClick={(event) => event.detail > 1 || followUp(formId, skill, call.id, next.target)}
          >
            {next.kind === 'apply' ? words.apply(table.rows.length) : words.undo}
          </button>
          <small class={call.mock ? 'mock' : 'real'}>{next.target}</small>
        </div>
      )}
      {failure && (
        <p class="failure" role="alert">
          {failure}
        </p>
      )}
    </>
  )
}

function Findings({ title, columns, rows }: { title: string; columns: string[]; rows: string[][] }): JSX.Element {
  return (
    <section class="findings warning" aria-label={title}>
      <b>
        {title} ({rows.length})
      </b>
      <div>
        <table>
          <thead>
            <tr>
              {columns.map((name) => (
                <th key={name}>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, at) => (
                  <td key={at}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  )
}
