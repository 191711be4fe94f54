// Keeps a visit for each entry of the browser's history.
import { hrefOf, type Place, placeInUrl, valuesIn } from './place.js'
import { note, state, update, type Visit, withLatest } from './store.js'

const MAX_VISITS = 200

export const currentVisit = (): Visit => state.visits[state.visitId] as Visit

export const lastVisit = (fits: (place: Place) => boolean): Visit | undefined =>
  Object.values(state.visits).findLast(({ place }) => fits(place))

export const nameForm = ({ page, skill, tool }: Place): string => JSON.stringify([page, skill, tool])

const withChange = (change: Partial<Visit>): { visits: Record<string, Visit> } => ({
  visits: { ...state.visits, [state.visitId]: { ...currentVisit(), ...change } },
})

export const changeVisit = (change: Partial<Visit>): void => update(withChange(change))

export const noteScroll = (area: keyof Visit['scroll'], top: number): void =>
  note(withChange({ scroll: { ...currentVisit().scroll, [area]: top } }))

/** Follows the URL. An entry that was seen before is as it was left. */
export function arrive(): void {
  const place = placeInUrl()
  const known = state.visits[history.state?.visitId]
  const isKnown = known !== undefined && hrefOf(known.place) === hrefOf(place)
  const visitId: string = isKnown ? history.state.visitId : crypto.randomUUID()
  const visit = isKnown ? { ...known, isReturn: true } : newVisit(place)
  history.replaceState({ visitId }, '')
  const visits = withLatest(state.visits, visitId, visit, MAX_VISITS)
  const inUse = new Set(Object.values(visits).map(({ formId }) => formId))
  const forms = Object.fromEntries(Object.entries(state.forms).filter(([id, { draftOf }]) => inUse.has(id) || draftOf))
  forms[visit.formId] ??= { values: place.fill === undefined ? undefined : valuesIn(place.fill) }
  update({ visitId, visits, forms, question: undefined })
}

/** Puts in the URL what it left open, such as the first tool, so that a rebuild cannot move the user. */
export function settleAt(place: Place): void {
  history.replaceState(null, '', hrefOf(place))
  arrive()
}

/** The list is as on the last visit to the page, and the form as on the last visit to the tool. */
function newVisit(place: Place): Visit {
  const isSamePage = ({ page, skill }: Place): boolean => page === place.page && skill === place.skill
  const { query = '', showsAnswer = false, format, rows, scroll } = lastVisit(isSamePage) ?? {}
  const isSameForm = (other: Place): boolean => nameForm(other) === nameForm(place)
  const draftId = state.forms[place.form ?? '']?.draftOf === nameForm(place) && place.form
  const formId = draftId || (place.fill === undefined && lastVisit(isSameForm)?.formId) || crypto.randomUUID()
  return { place, query, showsAnswer, format, rows, scroll: { list: scroll?.list }, formId }
}
