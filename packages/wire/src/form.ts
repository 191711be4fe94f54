import type { Serialization } from '@x-cli/ir'
import { queryTextAs } from './content.js'
import { kindOf } from './media-type.js'
import { encodeQuery } from './percent.js'
import { queryPieces } from './styles.js'
import { ArgumentError, fieldOf, givenEntries, holdsBytes, isFields, isGiven } from './values.js'
import type { Writers } from './writers.js'

type Encoding = Record<string, Serialization> | undefined

/** A field that sets any of these is written by style, whatever its content type. */
export function styleOf({ content_type: _ignored, ...how }: Serialization): Serialization | undefined {
  return (how.style ?? how.explode ?? how.allow_reserved ?? how.dotted) === undefined ? undefined : how
}

/** What a field with no style sends: each item of an array apart, unless the field is declared as JSON. */
export function itemsOfField(value: unknown, contentType: string | undefined): unknown[] {
  if (!Array.isArray(value)) return [value]
  const isOneDocument = contentType !== undefined && kindOf(contentType) === 'json' && !holdsBytes(value)
  return isOneDocument ? [value] : value.filter(isGiven)
}

/** An `application/x-www-form-urlencoded` text. A string is taken to be one already. */
export function formText(value: unknown, encoding: Encoding, writers: Writers): string {
  if (typeof value === 'string') return encodeQuery(value)
  if (!isFields(value)) throw new ArgumentError('must be an object of form fields')
  return givenEntries(value)
    .flatMap(([name, field]) => fieldPieces(name, field, fieldOf(encoding, name) ?? {}, writers))
    .join('&')
}

function fieldPieces(name: string, value: unknown, how: Serialization, writers: Writers): string[] {
  const style = styleOf(how)
  if (style) return queryPieces(name, value, style)
  const content_type = how.content_type ?? 'text/plain'
  return itemsOfField(value, how.content_type).flatMap((item) =>
    queryPieces(name, queryTextAs(name, item, content_type, writers), { content_type }),
  )
}
