import { fittedInputSchema, type Ir, toolDescription, toolsOf } from '@x-cli/ir'
import { listFirst } from '@x-cli/util'
import type { Reporter } from '../problems/problem.js'
import { encodeTexts, separate } from './encode.js'

const TOOLS_NAMED = 5
const JSON_CHARS_IN_A_TOKEN = 4.4

/** `{"tools": [...]}` with a line for each tool, so that a diff shows which ones changed. */
export const toolListFile = (tools: string[]): Buffer =>
  encodeTexts(['{"tools":[\n', ...separate(tools, ',\n'), '\n]}\n'])

/** An object's JSON with one more field, whose JSON is already known. */
export const withJsonField = (object: object, key: string, json: string): string =>
  `${JSON.stringify(object).slice(0, -1)},"${key}":${json}}`

/** Roughly what it costs a model to be shown every tool. */
export function toolListTokens(ir: Ir): number {
  let chars = 0
  for (const tool of toolsOf(ir)) {
    chars += tool.tool_name.length + toolDescription(ir, tool).length + fittedInputSchema(ir, tool).json.length
  }
  return Number((chars / JSON_CHARS_IN_A_TOKEN).toPrecision(2))
}

const warned = new WeakSet<Ir>()

/** Warns once, however many formats list the tools. */
export function warnOfShortenedSchemas(ir: Ir, reporter: Reporter): void {
  const names = toolsOf(ir).flatMap((tool) => (fittedInputSchema(ir, tool).shortened ? [tool.tool_name] : []))
  if (names.length === 0 || warned.has(ir)) return
  warned.add(ir)
  reporter.warn(
    'tool-schema-shortened',
    `Too large to show whole, so deep descriptions or fields are left out: ${firstFew(names)}. ` +
      'Calls are still validated against the whole schema.',
  )
}

export const firstFew = (names: string[]): string => listFirst(names, TOOLS_NAMED)
