import type { ComponentChildren, JSX } from 'preact'
import type { FormLink as Link } from '../../protocol.js'
import { words } from '../state/language.js'
import { hrefOf, hrefOfForm } from '../state/place.js'
import { state } from '../state/store.js'
import { arrive, currentVisit, nameForm } from '../state/visits.js'

const MAX_PREVIEW_CHARS = 80

interface Props {
  skill: string
  link: Link
  class?: string
  title?: string
  children: ComponentChildren
}

/** Opens a new form with the link's values. */
export function FormLink({ skill, link, ...rest }: Props): JSX.Element {
  const href = hrefOfForm(skill, link)
  function onClick(event: MouseEvent): void {
    // A browser does nothing for a link to the address that it is at.
    if (href !== location.hash || event.ctrlKey || event.metaKey || event.shiftKey) return
    event.preventDefault()
    history.pushState(null, '', href)
    arrive()
  }
  return <a {...rest} href={href} onClick={onClick} />
}

/** Links to what was typed for this tool and never sent, where a link has opened a new form since. */
export function Drafts(): JSX.Element {
  const { place, formId } = currentVisit()
  const { page, skill, tool } = place
  const drafts = Object.entries(state.forms).filter(([id, { draftOf }]) => id !== formId && draftOf === nameForm(place))
  return (
    <>
      {drafts.map(([form, { values = {} }]) => {
        const texts = Object.values(values).map(({ text }) => text)
        return (
          <p key={form} class="draft">
            <a href={hrefOf({ page, skill, tool, form })}>{words.backToDraft}</a>{' '}
            <code class="dim">{texts.join(' ').slice(0, MAX_PREVIEW_CHARS)}</code>
          </p>
        )
      })}
    </>
  )
}
