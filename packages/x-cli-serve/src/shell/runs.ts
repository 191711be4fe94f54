// Past runs, for a person to read.

import { CallError } from '@x-cli/ir'
import { countBy, formatCounts, type Journal, type JournalWrite } from '@x-cli/runtime'
import { InputError } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import type { ServeFlags } from '../flags.js'
import { withClient } from './client.js'

const NO_RUNS = 'No run of yours has written to this backend in the last seven days.'

export function runs(flags: ServeFlags & { json?: true }, id: string | undefined): Promise<void> {
  return withClient(flags, async ({ catalogue }) => {
    const journals = await catalogue.runs(id).catch((error) => {
      throw error instanceof CallError ? new InputError(error.message) : error
    })
    if (flags.json) return console.log(stringifyJson(id === undefined ? journals : journals[0]))
    if (journals.length === 0) console.error(NO_RUNS)
    for (const journal of journals) {
      console.log(summarizeRun(journal))
      if (id !== undefined) for (const write of journal.writes) console.log(renderWrite(write))
    }
  })
}

const describeState = ({ verdict, undo }: JournalWrite): string =>
  undo === 'done' ? ' (undone)' : { done: '', failed: ' (failed)', unknown: ' (in doubt)' }[verdict]

function summarizeRun({ id, tool, started_at, writes }: Journal): string {
  const summary = formatCounts(countBy(writes, (write) => write.tool + describeState(write)))
  return [id, started_at.replace(/\.\d+/, ''), tool, summary].join('  ')
}

/** Values are written as JSON, so that no record's text can act on the terminal. */
function renderWrite(write: JournalWrite): string {
  const { tool, label, before, after, reason, verdict } = write
  const { body, ...address } = write.arguments
  const picked = after || body === undefined ? address : write.arguments
  const about = [Object.keys(picked).length > 0 && stringifyJson(picked), label && stringifyJson(label)].filter(Boolean)
  const fields = Object.entries(after ?? {}).map(([name, value]) => {
    const old = before?.[name] === undefined ? '' : `${stringifyJson(before[name])} → `
    return `${stringifyJson(name).slice(1, -1)}: ${old}${stringifyJson(value)}`
  })
  const lines = [
    ...fields,
    ...(before && !after ? [`was: ${stringifyJson(before)}`] : []),
    ...(reason && verdict !== 'failed' && !write.created ? [`Cannot be undone. ${reason}`] : []),
  ]
  return [`${[tool, ...about].join(' ')}${describeState(write)}`, ...lines.map((line) => `  ${line}`)].join('\n')
}
