// A query or a form has no null and no empty list. Left out, `ids: []` would select every record, or clear nothing.
import type { HttpOperation, HttpParam, PartsEncoding, Serialization } from '@x-cli/ir'
import { styleOf } from './form.js'
import { essenceOf, FORM_TYPE, kindOf } from './media-type.js'
import { isNested } from './styles.js'
import { ArgumentError, fieldOf, holdsBytes, isFields, isGiven } from './values.js'

/** These shape a reply or take rows out of it, so an empty one is as good as none. WordPress's `include` picks rows. */
const NO_FILTER = /^\W*(?:expand|embed|fields|select|sort(?:_?by)?|order(?:_?by|ing))(?:\W|$)|^exclude|not_?in\W*$/i

type Replace = (name: string, empty: unknown) => unknown

const isEmptyList = (value: unknown): boolean => Array.isArray(value) && !value.some(isGiven)

const holdsNothing = (value: unknown): boolean =>
  !isGiven(value) || ((isFields(value) || Array.isArray(value)) && Object.values(value).every(holdsNothing))

/** A value in which `replace` has seen each null and empty list of which its style would send nothing. */
function mapUnsent(name: string, value: unknown, how: Serialization, replace: Replace): unknown {
  if (value === null) return replace(name, value)
  const { style = 'form', explode = style === 'form' || style === 'cookie' } = how
  if (how.content_type || !(explode || isNested(how))) return value
  if (isEmptyList(value)) return replace(name, value)
  if (Array.isArray(value) && isNested(how)) return value.map((item) => mapUnsent(name, item, how, replace))
  if (!isFields(value)) return value
  const inner = isNested(how) ? how : {}
  const isSpread = (field: unknown): boolean => isNested(how) || !isFields(field)
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => [key, isSpread(field) ? mapUnsent(key, field, inner, replace) : field]),
  )
}

/** A filter for none of some values selects no row, while a backend takes a missing filter for every row. */
export function refuseEmptyParameter(
  { method }: HttpOperation,
  param: HttpParam | undefined,
  name: string,
  value: unknown,
): void {
  // django-filter and Rails take `ids=` for no filter too.
  if (method === 'DELETE' && !param?.content_type && holdsNothing(value)) {
    throw new ArgumentError('is empty, and the backend may take that for "delete all". Give an item')
  }
  const isForm = param?.location === 'querystring' && essenceOf(param.content_type ?? FORM_TYPE) === FORM_TYPE
  const isRead = /^(?:GET|HEAD)$/.test(method)
  const refuse: Replace = (key, empty) => {
    const isOptional = !(param?.required && empty === value)
    if (empty === null || (isRead && isOptional && (NO_FILTER.test(name) || NO_FILTER.test(key)))) return empty
    const fault = empty === value ? 'is an empty list' : 'holds an empty list'
    throw new ArgumentError(
      `${fault}, which cannot be sent, and the backend may take its absence for "all". Give an item${isOptional ? ', or leave it out' : ''}`,
    )
  }
  if (isRead && !param?.content_type && !NO_FILTER.test(name) && isEmptyList(value)) refuse(name, value)
  mapUnsent(name, value, isForm ? {} : (param ?? {}), refuse)
}

/** A form's fields, in which an empty value clears its field where the form can say so, and is refused where not. */
export function withEmptyFields(value: unknown, { encoding }: PartsEncoding, { method, path }: HttpOperation): unknown {
  if (!isFields(value)) return value
  const isToRecord = /\}(?:\.\w+)?\/?$/.test(path)
  const hasFile = holdsBytes(value)
  // A new record has nothing to clear, and an upload by PUT replaces the whole record.
  const isNew = method === 'POST' && !isToRecord && (hasFile || /s(?:\.\w+)?\/?$/.test(path))
  const isWhole = isNew || (method === 'PUT' && hasFile)
  const changes = !isWhole && (method === 'PUT' || method === 'PATCH' || isToRecord)
  const unsent: string[] = []
  const fields = Object.entries(value).map(([name, field]) => {
    const how = fieldOf(encoding, name) ?? {}
    const isJson = how.content_type !== undefined && kindOf(how.content_type) === 'json'
    const style = styleOf(how) ?? (isJson || isFields(field) ? { content_type: 'application/json' } : {})
    const replace: Replace = (key, empty) => {
      // A bare `ids` picks the records of a bulk action, whatever its path.
      if (empty === null ? !changes : isWhole && key !== 'ids') return empty
      // Stripe, whose forms are nested in this style, clears a field that is sent empty.
      if (style.style === 'deepObject' && changes && !hasFile) return ''
      return unsent.push(name)
    }
    return [name, mapUnsent(name, field, style, replace)]
  })
  if (unsent.length === 0) return Object.fromEntries(fields)
  const remedy = hasFile
    ? 'Do that in a call with no file'
    : 'Leave that out, or give "" if the backend takes it for empty'
  throw new ArgumentError(
    `goes as a form, which has no null and no empty list, so it cannot clear ${[...new Set(unsent)].join(', ')}. ${remedy}`,
  )
}
