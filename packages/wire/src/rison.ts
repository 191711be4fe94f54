// Rison: JSON's values in a form for URLs, which Superset and Kibana read.
import { ArgumentError, isBytes, isFields, textOf } from './values.js'

const BARE_WORD = /^[A-Za-z_][\w.-]*$/

export function risonOf(value: unknown): string {
  if (value === null || value === undefined) return '!n'
  if (typeof value === 'boolean') return value ? '!t' : '!f'
  if (Array.isArray(value)) return `!(${value.map(risonOf).join(',')})`
  if (isBytes(value)) throw new ArgumentError('holds a file, which Rison cannot carry')
  if (isFields(value)) {
    const fields = Object.entries(value).filter(([, field]) => field !== undefined)
    return `(${fields.map(([key, field]) => `${risonOf(key)}:${risonOf(field)}`).join(',')})`
  }
  const text = textOf(value)
  if (typeof value !== 'string' && !(value instanceof Date)) return text.toLowerCase().replace('+', '')
  return BARE_WORD.test(text) ? text : `'${text.replace(/['!]/g, '!$&')}'`
}
