import type { ComponentChildren, JSX, RefObject } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { state, type Visit } from '../state/store.js'
import { currentVisit, noteScroll } from '../state/visits.js'

/** Scrolls an element to where this visit left it, once all is drawn. Gives the handler that notes where that is. */
export function useScrollOfVisit(
  element: RefObject<HTMLElement | null>,
  area: keyof Visit['scroll'],
  isReady: boolean,
): () => void {
  useLayoutEffect(() => {
    if (element.current) element.current.scrollTop = currentVisit().scroll[area] ?? 0
  }, [state.visitId, isReady])
  return () => {
    if (isReady && element.current) noteScroll(area, element.current.scrollTop)
  }
}

export function Pane({ isReady, children }: { isReady: boolean; children: ComponentChildren }): JSX.Element {
  const main = useRef<HTMLElement>(null)
  const onScroll = useScrollOfVisit(main, 'main', isReady)
  useLayoutEffect(() => {
    // The link that was followed has gone, and the focus with it.
    if (document.activeElement === document.body && history.length > 1) main.current?.focus({ preventScroll: true })
  }, [state.visitId, isReady])
  return (
    <main ref={main} tabIndex={-1} onScroll={onScroll}>
      {children}
    </main>
  )
}
