import { parseJson, stringifyJson } from '@x-cli/wire'
import { parse } from 'yaml'

export function parseYaml(text: string): unknown {
  const value = parse(text, { intAsBigInt: true, merge: true, logLevel: 'error' })
  // Through JSON, integers that fit become numbers again, and a value that contains itself is refused.
  return parseJson(stringifyJson(value))
}
