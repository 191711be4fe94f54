// Whether something that a script did is a mistake, given what its replies and their schemas hold.

import { MASKED, SELECT_ARG } from '@x-cli/ir'
import { nearest } from '@x-cli/util'
import type { FieldUse, Observation } from '../../core/sandbox.js'
import type { Selection } from '../../reply/select.js'
import { listOf, quote } from '../../validate/messages.js'
import type { Place } from './places.js'

/** A note is for what may be sound. */
type Finding = { mistake: string } | { note: string } | undefined
type Observed<Kind> = Extract<Observation, { kind: Kind }>

const MAX_NAMED_FIELDS = 40
/** Scripts look for these in any reply, as they would after `fetch`. */
const ERROR_FIELDS = ['error', 'errors', 'detail']
/** A shorter word counts as the same only if it is. */
const MIN_STEM_LENGTH = 4

export function judgeObservation(observation: Observation, places: Place[]): Finding {
  if (observation.kind === 'mistake') return { mistake: observation.message }
  if (observation.kind === 'text') return judgeText(observation, places)
  if (observation.kind === 'scalar') return judgeScalar(observation, places)
  if (observation.kind === 'numeral') return judgeNumeral(observation, places)
  const place = places[observation.place]
  if (!place) return undefined
  if (observation.kind === 'field') return judgeField(observation.use, place)
  if (place.mayBeScalar) return undefined
  const [subject, fields] = [namePlace(place), listFields(place.isList ? place.each : place)]
  if (observation.kind === 'printed') return { note: `${subject} became the text "[object Object]".${fields}` }
  if (observation.kind === 'sought')
    return {
      mistake: `${subject} holds objects, so no text or number is found in it. Use .some() on a field.${fields}`,
    }
  const what = place.isList ? 'a list' : 'an object'
  return { mistake: `${subject} is ${what}, and cannot be compared with a text or a number.${fields}` }
}

const namePlace = ({ keys, source }: Place): string =>
  keys.length > 0 ? `${quote(keys.join('.'))} in the reply of ${source.name}` : `The reply of ${source.name}`

function listFields(place: Place | undefined): string {
  const names = [...(place?.seen.size ? place.seen : (place?.declared ?? []))]
  const more = names.length > MAX_NAMED_FIELDS ? ', …' : '.'
  return names.length > 0 ? ` The fields are ${names.slice(0, MAX_NAMED_FIELDS).join(', ')}${more}` : ''
}

function judgeField({ name, fallbacks }: FieldUse, place: Place): Finding {
  const { seen, declared, isDescribed, keys } = place
  const subject = namePlace(place)
  if (seen.has(name) || place.isMap) return undefined
  if (declared.has(name) && place.source.isSelectedByCaller) {
    const paths = [...place.source.selection.map(({ text }) => text), [...keys, name].join('.')]
    const select = JSON.stringify(paths.length > 1 ? paths : ['*', ...paths])
    const mistake = `${subject} lacks ${quote(name)}, since it was not selected. Give the call ${SELECT_ARG}: ${select}.`
    return place.isFieldOfRecord(name) ? { mistake } : undefined
  }
  if (declared.has(name)) {
    const isLeftOut = !isSelected([...keys, name], place.source.selection)
    return isLeftOut ? { mistake: `${subject} lacks ${quote(name)}, since ${SELECT_ARG} leaves it out.` } : undefined
  }
  const known = [...new Set([...seen, ...declared])]
  const meant = findRelated(name, known) ?? nearest(name, known)
  if (fallbacks.includes(meant ?? '')) return undefined
  // A free-form field, such as `metadata`, is used like a map.
  if (!meant && !isDescribed && place.isOpen && keys.length > 0) return undefined
  const remedy = meant ? ` Did you mean ${quote(meant)}?` : listFields(place)
  const message = `${subject} ${place.isList ? 'is a list, and ' : ''}has no field ${quote(name)}.${remedy}`
  const isErrorGuard = place.isRoot && ERROR_FIELDS.includes(name)
  const mayBeSound = !isDescribed || (!meant && (place.isOpen || fallbacks.length > 0 || isErrorGuard))
  return mayBeSound ? { note: message } : { mistake: message }
}

/** `archived` for `isArchived`, `created_at` for `created`, and `comments` for `comment_count`. */
function findRelated(name: string, known: string[]): string | undefined {
  const split = (text: string): string[] =>
    text
      .replace(/([a-z])([A-Z])/g, '$1_$2')
      .toLowerCase()
      .split(/[_-]/)
  const isSame = (one: string, other: string): boolean =>
    Math.min(one.length, other.length) < MIN_STEM_LENGTH
      ? one === other
      : one.startsWith(other) || other.startsWith(one)
  const holds = (outer: string, inner: string): boolean =>
    split(inner).every((word) => split(outer).some((other) => isSame(word, other)))
  const related = known.filter((other) => holds(name, other) || holds(other, name))
  return related.length === 1 ? related[0] : undefined
}

/** A path may begin at the reply or at an item, so it is enough that one names the field, or ends above it. */
const isSelected = (keys: string[], selection: Selection): boolean =>
  selection.length === 0 ||
  selection.some(({ segments }) => {
    const last = segments.at(-1) as string
    return segments.includes(keys.at(-1) as string) || last === '*' || keys.includes(last)
  })

/** A text or a number does not show where it came from, so its place is found by name, or among a list's items. */
function judgeScalar({ value, use }: Observed<'scalar'>, places: Place[]): Finding {
  const isHolder = ({ keys, scalars }: Place): boolean =>
    scalars.has(value) || (scalars.size === 0 && use.holders.includes(keys.at(-1) as string))
  const holders = places.filter((place) => place.mayBeScalar && isHolder(place))
  const [place] = holders
  if (!place || use.fallbacks.length > 0 || holders.some(({ mayBeObject }) => mayBeObject)) return undefined
  return { mistake: `${namePlace(place)} holds texts or numbers, which have no field ${quote(use.name)}.` }
}

function judgeNumeral({ use, texts }: Observed<'numeral'>, places: Place[]): Finding {
  const place = places.find(({ numerals }) => texts.some((text) => numerals.has(text)))
  if (!place) return undefined
  const effect = use === 'added' ? '+ joins them' : 'they are ordered by their letters'
  const message = `${namePlace(place)} holds numbers as text, so ${effect}. Use Number() on each.`
  // Two whole texts may be codes, as are an area's and a telephone's.
  return texts.length === 2 && !texts.join().includes('.') ? { note: message } : { mistake: message }
}

function judgeText({ text, others, variant }: Observed<'text'>, places: Place[]): Finding {
  if (places.length === 0) return undefined
  // A comparison with the empty text only asks whether there is a value.
  if (text !== '' && others.every((other) => other === MASKED))
    return { mistake: `A rule masks the value that is compared with ${quote(text)}, so it never matches.` }
  const enums = places.map((place) => ({ name: place.keys.at(-1) ?? 'the value', values: place.listEnum() }))
  const fitting = enums.filter(({ values }) => others.every((other) => values.includes(other)))
  if (fitting.some(({ values }) => values.includes(text))) return undefined
  const [field] = fitting
  if (field) return { note: `${quote(text)} matched nothing: ${field.name} is one of ${listOf(field.values)}.` }
  return variant ? { note: `${quote(text)} matched nothing, but ${quote(variant)} would.` } : undefined
}
