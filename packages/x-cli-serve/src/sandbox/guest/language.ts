// Changes to the language's own objects, against slips that would otherwise give a wrong result with no error.

import { parseJson } from '@x-cli/wire'

const OF_A_RESULT = ['length', 'map', 'filter', 'find', 'forEach', 'reduce', 'slice', 'some', 'every', 'sort', 'id']

export function guardLanguage(): void {
  const forgotten = (): never => {
    throw new TypeError('This is a promise: await it first, as in (await api.name(args)).length')
  }
  for (const key of [...OF_A_RESULT, Symbol.toPrimitive])
    Object.defineProperty(Promise.prototype, key, { get: forgotten })

  const { parse, rawJSON } = JSON as typeof JSON & { rawJSON(text: string): unknown }
  Object.defineProperty(BigInt.prototype, 'toJSON', {
    value(this: bigint) {
      return rawJSON(String(this))
    },
  })
  // `parseJson` itself calls JSON.parse.
  const keepingDigits: typeof parse = (text, reviver) => {
    if (reviver) return parse(text, reviver)
    JSON.parse = parse
    try {
      return parseJson(String(text))
    } finally {
      JSON.parse = keepingDigits
    }
  }
  JSON.parse = keepingDigits
}
