// Reads what a program printed as the form that its tool declares.

import { isUtf8 } from 'node:buffer'
import { type CallError, type CliTool, jsonTypeOf, ownTypes, type Schema } from '@x-cli/ir'
import { parseJson } from '@x-cli/wire'

/** An archive of text files is valid UTF-8, but is padded with more NULs than separate the fields of `git log -z`. */
const PADDING = Buffer.alloc(16)

export const isBinary = (bytes: Buffer): boolean => !isUtf8(bytes) || bytes.includes(PADDING)

/** `unexpected` makes the error for output of another form. Its message never quotes the output, which a rule may mask. */
export async function parseOutput(
  { format, output: schema }: CliTool,
  stdout: string,
  unexpected: (fault: string) => CallError,
): Promise<unknown> {
  const text = stdout.replace(/\r?\n$/, '')
  if (format === 'text') return text
  const lines = (): string[] => (stdout === '' ? [] : text.split(/\r?\n/))
  if (format === 'lines') return lines()
  const parse = format === 'yaml' ? (await import('./yaml.js')).parseYaml : parseJson
  const read = (part: string, expected: Schema | null | undefined, subject: string): unknown => {
    let value: unknown
    try {
      value = parse(part)
    } catch {
      throw unexpected(`${subject} is not ${format === 'yaml' ? 'YAML' : 'JSON'}`)
    }
    const types = ownTypes(expected ?? {})
    const type = jsonTypeOf(value)
    if (types.length === 0 || types.includes(type) || (type === 'integer' && types.includes('number'))) return value
    throw unexpected(`${subject} is of the type ${type}, and not ${types.join(' or ')}`)
  }
  if (format === 'jsonl')
    return lines().flatMap((line, at) =>
      line.trim() ? [read(line, schema?.items, `line ${at + 1} of its output`)] : [],
    )
  // `sqlite3 -json` prints nothing where there are no rows.
  if (text.trim() === '') return schema?.type === 'array' ? [] : null
  return read(text, schema, 'its output')
}
