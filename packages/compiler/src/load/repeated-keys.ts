import { visit } from 'jsonc-parser'
import { linesOf } from '../problems/lines.js'
import type { Reporter, SourceFile } from '../problems/problem.js'
import { looksLikeJson } from './file-kinds.js'

/** A larger file comes from a program, which repeats no key, and is not worth the time. */
const MAX_CHECKED_CHARACTERS = 4 * 2 ** 20
const MAX_REPORTED = 20
/** A colon after a quote that is neither escaped nor the start of a string. */
const KEY_END = /:(?<=[^\s\\:,[{]"\s*:)/g

/** Of two equal keys, a JSON parser keeps the last and says nothing, which can lose a whole path. */
export function checkRepeatedKeys({ file, text, data }: SourceFile, reporter: Reporter): void {
  if (text.length > MAX_CHECKED_CHARACTERS || !looksLikeJson(file, text)) return
  if (keysWritten(text) <= keysKept(data)) return
  const lines = linesOf(text)
  for (const [key, offset] of repeatedKeys(text).slice(0, MAX_REPORTED)) {
    const message = `"${key}" is given again, so what it held above is lost. Merge the two.`
    reporter.warn('duplicate-key', message, { file, pointer: [], position: lines.positionAt(offset) })
  }
}

const keysWritten = (text: string): number => text.match(KEY_END)?.length ?? 0

function keysKept(value: unknown): number {
  let count = 0
  if (Array.isArray(value)) for (const item of value) count += keysKept(item)
  else if (typeof value === 'object') for (const key in value) count += 1 + keysKept(value[key as keyof object])
  return count
}

function repeatedKeys(text: string): [key: string, offset: number][] {
  const repeated: [string, number][] = []
  const open: Set<string>[] = []
  visit(text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(key, offset) {
      if (open.at(-1)?.has(key)) repeated.push([key, offset])
      open.at(-1)?.add(key)
    },
  })
  return repeated
}
