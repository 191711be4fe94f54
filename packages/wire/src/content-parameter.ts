import type { HttpParam } from '@x-cli/ir'
import { queryTextAs, textAs } from './content.js'
import { formText } from './form.js'
import { essenceOf, FORM_TYPE, kindOf } from './media-type.js'
import { encodeStrictly } from './percent.js'

export type WriteContent = (param: HttpParam | undefined, value: unknown) => unknown

/** The text of a parameter that has a media type in place of a style. A whole query comes encoded. Other values pass. */
export const writeContent: WriteContent = (param, value) => {
  if (param?.location === 'querystring') return writeWholeQuery(param, value)
  if (!param?.content_type) return value
  const { name, location, content_type } = param
  if (location === 'query') return queryTextAs(name, value, content_type)
  const text = textAs(value, content_type)
  return location === 'header' && kindOf(content_type) === 'json' ? text.replace(/[^ -~]/g, escapeInJson) : text
}

function writeWholeQuery({ content_type = FORM_TYPE, encoding }: HttpParam, value: unknown): string {
  return essenceOf(content_type) === FORM_TYPE ? formText(value, encoding) : encodeStrictly(textAs(value, content_type))
}

const escapeInJson = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`
