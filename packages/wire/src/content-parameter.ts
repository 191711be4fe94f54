import type { HttpParam } from '@x-cli/ir'
import { queryTextAs, textAs } from './content.js'
import { formText } from './form.js'
import { essenceOf, FORM_TYPE, kindOf } from './media-type.js'
import { encodeStrictly } from './percent.js'
import type { Writers } from './writers.js'

/** The text of a parameter that has a media type in place of a style. Other values pass. */
export function writeContent(param: HttpParam | undefined, value: unknown, writers: Writers): unknown {
  if (!param?.content_type) return value
  const { name, location, content_type } = param
  if (location === 'query') return queryTextAs(name, value, content_type, writers)
  const text = textAs(value, content_type, writers)
  return location === 'header' && kindOf(content_type) === 'json' ? text.replace(/[^ -~]/g, escapeInJson) : text
}

/** The value of a `querystring` parameter, encoded. */
export function writeWholeQuery(
  { content_type = FORM_TYPE, encoding }: HttpParam,
  value: unknown,
  writers: Writers,
): string {
  return essenceOf(content_type) === FORM_TYPE
    ? formText(value, encoding, writers)
    : encodeStrictly(textAs(value, content_type, writers))
}

const escapeInJson = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`
