import { type CliTool, type CliWord, END_OF_OPTIONS, referToInput } from './cli-tool.js'
import { declaredSchema, type Inputs } from './inputs.js'

/** The command line of a tool that has no template: its flags, then its positionals. */
export function arrangeArgv(
  tool: Inputs & Pick<CliTool, 'flags'>,
  positionals: string[],
  doubleDash = false,
): CliWord[] {
  const { required = [] } = declaredSchema(tool)
  const optional = positionals.filter((name) => !required.includes(name))
  const operands = positionals.map((name): CliWord => {
    // A program counts its optional words from the left, so one that follows a gap would be taken for the missing one.
    const needs = optional[optional.indexOf(name) - 1]
    return { value: { ref: referToInput(name) }, ...(needs !== undefined && { needs }) }
  })
  const flags = tool.flags.map(({ name }) => ({ flag: name }))
  if (!doubleDash || operands.length === 0) return [...flags, ...operands]
  return [...flags, { group: [END_OF_OPTIONS, ...operands.map((word) => ({ group: [word] }))] }]
}
