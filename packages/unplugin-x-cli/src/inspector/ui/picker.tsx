import type { ComponentChildren, JSX } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'

const PAGE_SIZE = 200

export interface Choice {
  href: string
  group?: string
  current: boolean
  content: ComponentChildren
}

interface Props {
  label: string
  query: string
  onQuery(query: string): void
  choices: Choice[]
}

/** A search box over a list of links. `/` goes to the box, arrows move through the list, Enter opens. */
export function Picker({ label, query, onQuery, choices }: Props): JSX.Element {
  const root = useRef<HTMLElement>(null)
  const [shown, setShown] = useState(PAGE_SIZE)
  const stops = (): HTMLElement[] => [...(root.current?.querySelectorAll<HTMLElement>('input, a') ?? [])]
  const showMore = (): void => setShown((count) => (count < choices.length ? count + PAGE_SIZE : count))

  useEffect(() => {
    const onSlash = (event: KeyboardEvent): void => {
      if (event.key !== '/' || (event.target as Element).matches('input, textarea, select')) return
      event.preventDefault()
      stops()[0]?.focus()
    }
    addEventListener('keydown', onSlash)
    return () => removeEventListener('keydown', onSlash)
  }, [])

  function onKeyDown(event: KeyboardEvent): void {
    const all = stops()
    const at = all.indexOf(event.target as HTMLElement)
    if (event.key === 'Enter' && at === 0 && !event.isComposing) all[1]?.click()
    if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return
    event.preventDefault()
    all[at + (event.key === 'ArrowDown' ? 1 : -1)]?.focus()
  }

  // One link is a tab stop, so that Tab leaves a list of thousands at once.
  const tabStop = Math.max(
    choices.slice(0, shown).findIndex(({ current }) => current),
    0,
  )
  return (
    <aside ref={root} aria-label={label} onKeyDown={onKeyDown}>
      <input
        type="search"
        aria-label={label}
        placeholder={`${label}  ( / )`}
        value={query}
        onInput={({ currentTarget }) => {
          setShown(PAGE_SIZE)
          onQuery(currentTarget.value)
        }}
      />
      <ul
        onScroll={({ currentTarget: list }) => list.scrollHeight - list.scrollTop < 3 * list.clientHeight && showMore()}
      >
        {choices.slice(0, shown).map(({ href, group, current, content }, at) => (
          <li key={href}>
            {group !== choices[at - 1]?.group && <h2>{group}</h2>}
            <a class="choice" href={href} aria-current={current || undefined} tabIndex={at === tabStop ? 0 : -1}>
              {content}
            </a>
          </li>
        ))}
        {choices.length === 0 && <li class="empty">Nothing matches.</li>}
      </ul>
    </aside>
  )
}
