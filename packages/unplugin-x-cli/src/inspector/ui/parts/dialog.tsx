import type { ComponentChildren, JSX } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { words } from '../state/language.js'

interface Props {
  title: string
  onAnswer(agrees: boolean): void
  children: ComponentChildren
}

export function Dialog({ title, onAnswer, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => {
    const opened = dialog.current
    opened?.showModal()
    // Closing gives the focus back.
    return () => opened?.close()
  }, [])
  // The second click of a double click on Send may land here.
  const answer = (agrees: boolean) => (event: MouseEvent) => event.detail > 1 || onAnswer(agrees)
  return (
    <dialog ref={dialog} aria-labelledby="question" onCancel={() => onAnswer(false)}>
      <h1 id="question">{title}</h1>
      {children}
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
