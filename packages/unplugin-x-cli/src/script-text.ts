// Calls and values as the text of a script.
import { type Ir, shortNameOf, type Tool } from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'

const IDENTIFIER = /^[\p{L}_$][\p{L}\p{Nd}_$]*$/u

/** Stands in a value for an expression. */
export class Code {
  readonly text: string
  constructor(text: string) {
    this.text = text
  }
}

export const renderMembers = (keys: string[]): string =>
  keys.map((key) => (IDENTIFIER.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`)).join('')

const renderKey = (key: string): string =>
  key === '__proto__' ? `["${key}"]` : IDENTIFIER.test(key) ? key : JSON.stringify(key)

/** As JavaScript, in which the digits of JSON would be rounded. */
export function renderLiteral(value: unknown): string {
  if (value instanceof Code) return value.text
  if (typeof value === 'bigint') return `${value}n`
  if (value instanceof Number) return JSON.stringify(String(value))
  if (Array.isArray(value)) return `[${value.map(renderLiteral).join(', ')}]`
  if (!isRecord(value)) return stringifyJson(value)
  const members = Object.entries(value).map(([key, inner]) => `${renderKey(key)}: ${renderLiteral(inner)}`)
  return members.length > 0 ? `{ ${members.join(', ')} }` : '{}'
}

export function renderCall(ir: Ir, tool: Tool, args: unknown): string {
  const name = shortNameOf(ir, tool)
  const keys = tool.api && name.startsWith(`${tool.api}.`) ? [tool.api, name.slice(tool.api.length + 1)] : [name]
  return `await api${renderMembers(keys)}(${renderLiteral(args)})`
}
