// Past runs, for a person to read.

import { CallError } from '@x-cli/ir'
import {
  countBy,
  formatCounts,
  formatFields,
  formatRecord,
  formatValue,
  type Journal,
  type JournalWrite,
} from '@x-cli/runtime'
import { InputError } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import type { ServeFlags } from '../flags.js'
import { withClient } from './client.js'

const NO_RUNS = 'No run of yours has written to this backend in the last seven days.'
const UNCUT = Number.POSITIVE_INFINITY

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

function renderWrite(write: JournalWrite): string {
  const { tool, before, after, reason, verdict } = write
  const heading = `${tool} ${formatRecord(write, UNCUT)}`.trimEnd() + describeState(write)
  const lines = [
    ...(before && !after ? [`was: ${formatValue(before, UNCUT)}`] : formatFields(write, 'en', UNCUT)),
    ...(reason && verdict !== 'failed' && !write.created ? [`Cannot be undone. ${reason}`] : []),
  ]
  return [heading, ...lines.map((line) => `  ${line}`)].join('\n')
}
