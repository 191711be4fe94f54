import type { ComponentChildren, JSX } from 'preact'
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks'
import { words } from '../state/language.js'
import { state } from '../state/store.js'
import { changeVisit, currentVisit } from '../state/visits.js'
import { useScrollOfVisit } from './pane.js'

const PAGE_SIZE = 200

export interface Choice {
  href: string
  group?: string
  /** The whole of what the row may cut. */
  title: string
  content: ComponentChildren
}

interface Props<Item> {
  label: string
  items: Item[]
  choiceOf(item: Item): Choice
  isCurrent(item: Item): boolean
  /** The items for this query have not all come. */
  isLoading: boolean
  error?: string
  empty?: string
}

/** A search box over a list of links. `/` goes to the box, arrows move through the list, Enter opens. */
export function Picker<Item>(props: Props<Item>): JSX.Element {
  const { label, items, choiceOf, isCurrent, isLoading, error, empty = words.nothingMatches } = props
  const { query, rows = PAGE_SIZE } = currentVisit()
  const box = useRef<HTMLInputElement>(null)
  const list = useRef<HTMLUListElement>(null)
  /** A key that was pressed in the box, and waits for the results of what was typed. */
  const waitingKey = useRef<string | undefined>(undefined)
  const links = (): HTMLElement[] => [...(list.current?.querySelectorAll('a') ?? [])]
  const currentAt = items.findIndex(isCurrent)
  const shown = Math.max(rows, Math.ceil((currentAt + 1) / PAGE_SIZE) * PAGE_SIZE)
  const noteScroll = useScrollOfVisit(list, 'list', !isLoading)

  useLayoutEffect(() => {
    // After a link from elsewhere, the row may be out of sight.
    if (!currentVisit().isReturn) links()[currentAt]?.scrollIntoView({ block: 'nearest' })
  }, [state.visitId, items.length > 0])

  function leaveBox(): void {
    const key = waitingKey.current
    if (!key || isLoading) return
    waitingKey.current = undefined
    links()[0]?.focus()
    if (key === 'Enter') links()[0]?.click()
  }
  useLayoutEffect(leaveBox)

  useEffect(() => {
    const onSlash = (event: KeyboardEvent): void => {
      if (event.key !== '/' || (event.target as Element).matches('input, textarea, select')) return
      event.preventDefault()
      box.current?.focus()
      box.current?.select()
    }
    addEventListener('keydown', onSlash)
    return () => removeEventListener('keydown', onSlash)
  }, [])

  function onKeyDown(event: KeyboardEvent): void {
    const { key, target, isComposing } = event
    if (isComposing) return
    const step = key === 'ArrowDown' ? 1 : key === 'ArrowUp' ? -1 : 0
    if (step !== 0) event.preventDefault()
    if (target === box.current) {
      waitingKey.current = key === 'Enter' || key === 'ArrowDown' ? key : undefined
      if (waitingKey.current) event.preventDefault()
      leaveBox()
    } else if (step !== 0) {
      const stops = [box.current, ...links()]
      stops[stops.indexOf(target as HTMLElement) + step]?.focus()
    }
  }

  function onScroll({
    currentTarget: { scrollHeight, scrollTop, clientHeight },
  }: {
    currentTarget: HTMLElement
  }): void {
    noteScroll()
    if (shown < items.length && scrollHeight - scrollTop < 3 * clientHeight) changeVisit({ rows: shown + PAGE_SIZE })
  }

  function onInput(text: string): void {
    waitingKey.current = undefined
    list.current?.scrollTo(0, 0)
    changeVisit({ query: text, rows: undefined, scroll: { ...currentVisit().scroll, list: 0 } })
  }

  const choices = items.slice(0, shown).map(choiceOf)
  return (
    <aside aria-label={label} onKeyDown={onKeyDown}>
      <input
        ref={box}
        type="search"
        aria-label={label}
        placeholder={`${label}  ( / )`}
        value={query}
        onInput={({ currentTarget }) => onInput(currentTarget.value)}
      />
      {error && <p class="failure">{error}</p>}
      <ul ref={list} aria-busy={isLoading} onScroll={onScroll}>
        {choices.map(({ href, group, title, content }, at) => (
          <li key={href}>
            {group !== choices[at - 1]?.group && <h2>{group}</h2>}
            {/* One link is a tab stop, so that Tab leaves a list of thousands at once. */}
            <a
              class="choice"
              href={href}
              title={title}
              aria-current={at === currentAt || undefined}
              tabIndex={at === Math.max(currentAt, 0) ? 0 : -1}
            >
              {content}
            </a>
          </li>
        ))}
        {items.length === 0 && !error && <li class="empty">{isLoading ? words.loading : empty}</li>}
      </ul>
    </aside>
  )
}
