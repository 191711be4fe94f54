import type { Command } from 'commander'
import { buildOnce } from './build-once.js'
import { addSourceFlags, optionsOfFlags, type SourceFlags } from './source-flags.js'

export function defineParseCommand(program: Command): void {
  addSourceFlags(program.command('parse').description('print the IR as JSON'))
    .addHelpText('after', '\nFor a config file with several skills, it prints a list.')
    .action(async (openapi: string | undefined, flags: SourceFlags) => {
      const output = await buildOnce(optionsOfFlags(openapi, flags, { formats: [] }))
      const irs = output?.skills.map(({ ir }) => ir)
      if (irs) printJson(irs.length === 1 ? irs[0] : irs)
    })
}

export function defineParseCliSpecCommand(program: Command): void {
  program
    .command('parse-cli-spec')
    .description('check CliSpec files, and print their tools as JSON')
    .argument('<file...>', 'CliSpec files, or globs')
    .option('--strict', 'turn warnings into errors')
    .action(async (cliTools: string[], { strict }: { strict?: boolean }) => {
      const output = await buildOnce({ config: false, cliTools, strict, formats: [] })
      if (output) printJson({ tools: output.skills.flatMap(({ ir }) => ir.cli_tools) })
    })
}

function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`)
}
