import { InputError } from '@x-cli/util'
import type { Command } from 'commander'
import { openUserFile } from '../setup/user-file.js'
import { say } from './report.js'

interface ImportFlags {
  out: string
  helpWith?: string
}

export function defineImportCliCommand(program: Command): void {
  program
    .command('import-cli')
    .description("write a CliSpec from a program's own help")
    .argument('<program>', 'a name on the PATH, or a path')
    .argument('[subcommand...]', 'those to import, a nested one in quotes (default: all that the help lists)')
    .requiredOption('-o, --out <file>', 'the YAML file to write, or to add to')
    .option('--help-with <words>', 'the words that print its help (default: --help, and -h for git)')
    .addHelpText('after', '\nIt runs the program, to print its help. A second run keeps your edits and deletions.')
    .action(importCli)
}

const splitWords = (text: string): string[] => text.split(/\s+/).filter(Boolean)

async function importCli(command: string, subcommands: string[], { out, helpWith }: ImportFlags): Promise<void> {
  const named = subcommands.map(splitWords)
  const help = helpWith === undefined ? undefined : splitWords(helpWith)
  if (!/\.ya?ml$/i.test(out)) throw new InputError('--out must end in .yaml or .yml, since the file holds comments.')
  if (help?.length === 0) throw new InputError('--help-with needs a word. Without one, the program would do its work.')
  const invalid = named.find((words) => words.length === 0 || words.some((word) => word.startsWith('-')))
  if (invalid) throw new InputError(`"${invalid.join(' ')}" is not a subcommand.`)
  const [{ explore }, { mergeDrafts }, { runHelp }] = await Promise.all([
    import('../import-cli/explore.js'),
    import('../import-cli/merge.js'),
    import('../import-cli/run-help.js'),
  ])
  const found = await explore((argv) => runHelp(command, argv), named, help)
  const file = openUserFile(out)
  const { text, notes } = mergeDrafts(out, file.text, command, found.drafts)
  if (text !== file.text) file.save(text)
  const verdict =
    text === file.text ? `${out} needs nothing added.` : `Wrote ${out}. Read and trim it before you use it.`
  say([...notes, ...found.notes, verdict].join('\n'))
}
