import type { Romanise, ShortNames, Tool } from '@x-cli/ir'
import { aliasesOf, deriveShortArguments, deriveShortNames } from '@x-cli/ir'
import { romaniserFor } from './romanise.js'

const romaniserOf = (tools: Tool[]): Promise<Romanise> =>
  romaniserFor(
    tools.flatMap((tool) => [
      ...(tool.kind === 'endpoint' ? [tool.operation_id ?? '', tool.path] : [tool.id]),
      ...aliasesOf(tool).map(([, name]) => name),
    ]),
  )

/** The short names that these tools have among themselves. */
export const proposeShortNames = async (tools: Tool[]): Promise<Map<Tool, ShortNames>> =>
  deriveShortNames(tools, await romaniserOf(tools))

/** A tool that already has a `short_name` keeps it, and no other gets that name. */
export async function assignShortNames(tools: Tool[]): Promise<void> {
  const romanise = await romaniserOf(tools)
  for (const [tool, names] of deriveShortNames(tools, romanise)) Object.assign(tool, names)
  for (const tool of tools) {
    const short_args = deriveShortArguments(tool, romanise)
    if (short_args) tool.short_args = short_args
  }
}
