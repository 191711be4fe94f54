// The plain form of `ir.json` is ordinary JSON, in which every second line is one bulky value: a named schema, a tool's
// relations, or an endpoint's parameters, say. So a process that makes one call need parse only the lines that it uses.
import { ifPossible, isRecord } from '@x-cli/util'
import type { Endpoint, Ir } from './model.js'

const BULKY_FIELDS = ['description', 'params', 'request_body', 'responses']

type Holder = Record<string, unknown>

function objectText(record: object, textOf: (value: never, key: string) => string): string {
  const members = Object.entries(record).filter(([, value]) => value !== undefined)
  return `{${members.map(([key, value]) => `${JSON.stringify(key)}:${textOf(value as never, key)}`).join(',')}}`
}

const onOwnLine = (value: unknown): string => `\n${JSON.stringify(value)}\n`

function endpointText({ description, params, request_body, responses, ...rest }: Endpoint): string {
  const bulky = objectText({ description, params, request_body, responses }, onOwnLine)
  return `${JSON.stringify(rest).slice(0, -1)},${bulky.slice(1)}`
}

export const irInLines = (ir: Ir): string =>
  objectText(ir, (value, key) => {
    if (key === 'endpoints') return objectText(value, endpointText)
    return key === 'schemas' || key === 'relates' ? objectText(value, onOwnLine) : JSON.stringify(value)
  })

/**
 * What `irInLines` wrote, with each bulky value parsed when it is first read. Undefined if the lines are laid out in any
 * other way, as after a formatter.
 */
export function parseLazily(lines: string[], parse: (text: string) => unknown): Holder | undefined {
  if (lines.length < 3) return undefined
  // Each bulky value gives way to the number of its line.
  const data = ifPossible(() => parse(lines.map((line, at) => (at % 2 && at < lines.length - 1 ? at : line)).join(' ')))
  if (!isRecord(data) || !isRecord(data.endpoints) || !isRecord(data.schemas) || !isRecord(data.relates))
    return undefined

  let deferred = 0
  function defer(holder: Holder, keys: string[]): void {
    for (const key of keys) {
      const at = holder[key]
      if (typeof at !== 'number') continue
      deferred++
      let value: unknown
      Object.defineProperty(holder, key, { get: () => (value ??= parse(lines[at] as string)) })
    }
  }
  for (const endpoint of Object.values(data.endpoints)) if (isRecord(endpoint)) defer(endpoint, BULKY_FIELDS)
  for (const holder of [data.schemas, data.relates]) defer(holder, Object.keys(holder))
  return deferred === Math.floor((lines.length - 1) / 2) ? data : undefined
}
