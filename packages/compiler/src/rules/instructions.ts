import path from 'node:path'
import { estimateTokens } from '@x-cli/ir'
import { withCommas } from '@x-cli/util'
import type { Project } from '../load/inputs.js'
import { readText } from '../load/read.js'
import { reportFailure } from '../problems/problem.js'

const MAX_TOKENS = 2000

/** The team's own guide. It is never cut: half a guide could say the opposite of the whole. */
export function readInstructions(written: string, { root, inputs, reporter }: Project): string | undefined {
  const file = path.resolve(root, written)
  inputs.files.add(file)
  try {
    const text = readText(file).replace(/\r\n?/g, '\n').trim()
    const tokens = estimateTokens(text)
    const where = { file, pointer: [], position: { line: 1, column: 1 } }
    if (text === '') reporter.warn('empty-instructions', 'The instructions are empty.', where)
    if (tokens > MAX_TOKENS) {
      const message = `Agents read these instructions in every conversation, at about ${withCommas(tokens)} tokens, and some hosts cut them. Keep them under ${withCommas(MAX_TOKENS)}.`
      reporter.warn('long-instructions', message, where)
    }
    return text || undefined
  } catch (error) {
    reportFailure(error, reporter)
    return undefined
  }
}
