import { count, formatProblems, isError, type Problem } from '@x-cli/compiler'
import type { Command } from 'commander'
import { buildOnce } from './build-once.js'
import { clearProgress } from './report.js'
import { addSourceFlags, optionsOfFlags, type SourceFlags } from './source-flags.js'

interface LintFlags extends SourceFlags {
  all?: boolean
  json?: boolean
}

export function defineLintCommand(program: Command): void {
  addSourceFlags(
    program.command('lint').description("check the documents by Redocly's rules, and for what agents need"),
  )
    .option('--all', 'show every problem, and not only the first of each kind')
    .option('--json', 'print every problem as JSON')
    .addHelpText('after', '\nExits 1 if there is an error. With --strict, a warning is one.')
    .action(async (openapi: string | undefined, flags: LintFlags) => {
      await buildOnce(optionsOfFlags(openapi, flags, { formats: [], lint: true }), (problems, root) => {
        clearProgress()
        const text = flags.json ? JSON.stringify({ problems }, null, 2) : renderReport(problems, root, flags)
        process.stdout.write(`${text}\n`)
      })
    })
}

function renderReport(problems: Problem[], root: string, { all }: LintFlags): string {
  if (problems.length === 0) return 'No problems.'
  const errors = problems.filter(isError).length
  const color = process.stdout.isTTY && process.stdout.hasColors()
  const totals = `${count(errors, 'error')}, ${count(problems.length - errors, 'warning')}.`
  return `${formatProblems(problems, { root, color, shownOfAKind: all ? Infinity : 3 })}\n\n${totals}`
}
